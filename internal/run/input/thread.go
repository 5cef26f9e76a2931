package input

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"dialogeval/pipeline/dialog"
)

// thread builds a dialog from pieces in order, and counts once what their histories repeat.
type thread struct {
	messages []dialog.Message
	prompts  map[string]bool
	// trace is that of the last piece, and its messages begin at traceStart.
	trace      string
	traceStart int
}

func (t *thread) add(m member) {
	sameTrace := len(m.history) > 0 && m.Source != "" && m.Source == t.trace
	if !sameTrace {
		t.trace, t.traceStart = m.Source, len(t.messages)
	}
	history := slices.DeleteFunc(slices.Clone(m.history), func(m *dialog.Message) bool { return m.Role == dialog.System })
	fresh, continues := t.align(history)
	for _, message := range m.history {
		if message.Role == dialog.System && !t.prompts[message.Text] {
			if t.prompts == nil {
				t.prompts = map[string]bool{}
			}
			t.prompts[message.Text] = true
			t.messages = append(t.messages, *message)
		}
	}

	// A second call in one turn repeats the user's message.
	var known []dialog.Message
	if sameTrace && !continues {
		known = t.messages[max(lastIndex(t.messages, isUser), t.traceStart):]
	}
	for _, message := range fresh {
		if !slices.ContainsFunc(known, func(old dialog.Message) bool { return alike(&old, message) }) {
			t.put(m, *message, cmp.Or(m.Started, m.Time))
		}
	}
	for _, message := range m.Dialog.Messages {
		if message.Role == dialog.User {
			t.put(m, message, cmp.Or(m.Started, m.Time))
		} else {
			t.put(m, message, m.Time)
		}
	}
}

// put appends a message. One that is part of a turn takes the turn's time and id for want of its own.
func (t *thread) put(m member, message dialog.Message, at time.Time) {
	if m.Kind == kindTurn {
		message.Time, message.SourceID = cmp.Or(message.Time, at), cmp.Or(message.SourceID, m.Source)
		if n := len(t.messages); n > 0 {
			// A tool's own trace repeats the call that a model made, and a late answer fills the place of a missing one.
			if last := &t.messages[n-1]; len(message.ToolCalls) == 1 && message.ToolCalls[0].ID != "" && slices.Contains(last.ToolCalls, message.ToolCalls[0]) {
				return
			} else if message.Role == dialog.Bot && isMissingReply(*last) {
				t.messages = t.messages[:n-1]
				t.traceStart = min(t.traceStart, n-1)
			}
		}
	}
	t.messages = append(t.messages, message)
}

func isUser(m dialog.Message) bool { return m.Role == dialog.User }

func isMissingReply(m dialog.Message) bool {
	return m.Role == dialog.Bot && m.Text+m.Error == "" && m.ToolCalls == nil && !m.Media
}

// align gives the part of a history that is new. continues says that the history went on from the thread's end.
func (t *thread) align(history []*dialog.Message) (fresh []*dialog.Message, continues bool) {
	if from := t.overlap(history); from >= 0 {
		return t.weave(from, history), true
	}
	// The history was edited, or a reply was written again: only what follows its last reply can be new.
	asked := lastIndex(history, func(m *dialog.Message) bool { return m.Role == dialog.User })
	last := lastIndex(history[:max(asked, 0)], func(m *dialog.Message) bool { return isSpoken(m) && m.Role != dialog.User })
	if last < 0 {
		return history, false
	}
	first := history[slices.IndexFunc(history, isSpoken)]
	if !slices.ContainsFunc(t.messages, func(old dialog.Message) bool { return alike(&old, first) || alike(&old, history[last]) }) {
		return history, false
	}
	return history[last+1:], false
}

// overlap finds the earliest place from which all that the thread says is how the history begins, or -1.
func (t *thread) overlap(history []*dialog.Message) int {
	var said []*dialog.Message
	for _, m := range history {
		if isSpoken(m) {
			said = append(said, m)
		}
	}
	var places []int
	for i := len(t.messages) - 1; i >= 0 && len(places) < len(said); i-- {
		if isSpoken(&t.messages[i]) {
			places = append(places, i)
		}
	}
	slices.Reverse(places)
	for ; len(places) > 0; places = places[1:] {
		if slices.EqualFunc(places, said[:len(places)], func(i int, m *dialog.Message) bool { return alike(&t.messages[i], m) }) {
			return places[0]
		}
	}
	return -1
}

// weave passes over what the thread has from that place on, and puts in the calls and results that only the history holds.
func (t *thread) weave(from int, history []*dialog.Message) (fresh []*dialog.Message) {
	history = history[slices.IndexFunc(history, isSpoken):]
	for i := from; i < len(t.messages) && len(history) > 0; i++ {
		switch {
		case alike(&t.messages[i], history[0]):
			history = history[1:]
		case isSpoken(&t.messages[i]):
			t.messages = slices.Insert(t.messages, i, *history[0])
			history = history[1:]
		}
	}
	return history
}

func isSpoken(m *dialog.Message) bool {
	return m.Text != "" && m.Role != dialog.Tool && m.Role != dialog.System
}

// alike allows for what changes when an application puts a model's output into the next input.
func alike(a, b *dialog.Message) bool {
	switch {
	case a.Role != b.Role || isSpoken(a) != isSpoken(b):
		return false
	case isSpoken(a):
		return strings.TrimSpace(a.Text) == strings.TrimSpace(b.Text)
	case a.ToolCallID != "" || b.ToolCallID != "":
		return a.ToolCallID == b.ToolCallID
	}
	return a.Text == b.Text && slices.EqualFunc(a.ToolCalls, b.ToolCalls, func(x, y dialog.ToolCall) bool { return x.ID == y.ID && x.Name == y.Name })
}
