// Package link ties each value, name and question of a reply to the rest of its dialog, with no model.
// It measures, and decides nothing: what it finds are features for the fitted checks, and a few proofs.
package link

import (
	"iter"
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

// Features are measurements by name. One that is absent is 0.
type Features map[string]float64

// Flag sets a feature to 1 if it holds.
func (f Features) Flag(name string, holds bool) {
	if holds {
		f[name] = 1
	}
}

// Raise keeps the highest value that a feature is given.
func (f Features) Raise(name string, value float64) { f[name] = max(f[name], value) }

// Count sets a feature to a whole number.
func (f Features) Count(name string, n int) { f[name] = float64(n) }

// Dialog is a dialog as statements.
type Dialog struct {
	dialog.Dialog
	// Calls are its tool calls, in their order.
	Calls []tool.Call
	// CallsLogged is set where the config says that the log shows every call.
	CallsLogged bool
	// onlyPassages is set if it has results, and each is several sentences of prose.
	hasResults, onlyPassages bool
	messages                 []*message
	// settlements hold the money that its calls moved.
	settlements []*settlement
	// misstatedPayments are by message, since a later call can prove a quote wrong.
	misstatedPayments map[int][]Proof
}

// Read extracts the statements of d. The texts are those of its user and bot messages, by index.
func Read(d dialog.Dialog, texts []lang.Text) *Dialog {
	read := &Dialog{Dialog: d, Calls: tool.Calls(d), misstatedPayments: map[int][]Proof{}}
	for i, m := range d.Messages {
		read.messages = append(read.messages, readMessage(i, m, texts[i]))
		if m.Role == dialog.Tool {
			read.hasResults, read.onlyPassages = true, (read.onlyPassages || !read.hasResults) && read.messages[i].isPassage() && len(read.messages[i].statements) > 1
		}
	}
	for _, call := range read.Calls {
		arguments := readArguments(call, read.messages[call.Message])
		if call.Result >= 0 {
			read.messages[call.Result].answers(call, arguments)
		}
	}
	read.settle()
	read.provePayments()
	return read
}

// Reply is a reply with all that came before it. It is valid until the next one is given.
type Reply struct {
	// Index is that of the message.
	Index int
	*Dialog
	*memory
	said *message
}

// Replies gives each bot message with text that follows a user's, and is not mere history.
func (d *Dialog) Replies() iter.Seq[Reply] {
	return func(yield func(Reply) bool) {
		known := newMemory(d)
		for i, m := range d.messages {
			known.prepare(m)
			if m.isReply() && len(known.turn) > 0 && !d.Messages[i].Context && !yield(Reply{i, d, known, m}) {
				return
			}
			known.remember(m)
		}
	}
}

// says tells whether any of the reply's sentences has one of the cues.
func (r Reply) says(cues ...string) bool {
	return slices.ContainsFunc(recent(r.said.statements, mostRecent), func(s *statement) bool {
		return slices.ContainsFunc(cues, func(cue string) bool { return s.cues[cue] })
	})
}

// recent is the last n of a list.
func recent[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

func share(part, whole int) float64 { return float64(part) / float64(max(1, whole)) }
