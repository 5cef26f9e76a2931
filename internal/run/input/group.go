package input

import (
	"encoding/json"
	"fmt"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

func (r *reader) spool(p piece) error {
	value, err := json.Marshal(p)
	if err != nil {
		return err
	}
	family := "\x00rows"
	if p.Kind == kindReply {
		family = "\x00replies"
	}
	return r.sorter.add(p.Dialog.ID+family, value)
}

// joinSorted emits the dialogs whose pieces went to the sorter.
func (r *reader) joinSorted() error {
	var (
		g   *group
		key string
		// loners counts the dialogs of one row under a guessed id; others, the rest.
		loners, others int
	)
	flush := func() error {
		if g == nil {
			return nil
		}
		if len(g.members) == 1 && g.members[0].GuessedID {
			loners++
		} else {
			others++
		}
		return r.emitGroup(g)
	}
	err := r.sorter.each(func(e entry) error {
		if g == nil || e.key != key {
			if err := flush(); err != nil {
				return err
			}
			g, key = newGroup(r.options.Config), e.key
		}
		var p piece
		if err := json.Unmarshal(e.value, &p); err != nil {
			return err
		}
		g.add(p)
		return r.ctx.Err()
	})
	if err == nil {
		err = flush()
	}
	if err == nil && loners > 1 && others == 0 {
		return fmt.Errorf(`%s: no two rows share an "id", so it names messages and not dialogs; map the dialog's as input.fields.id`, g.members[0].File)
	}
	return err
}

// member is a piece whose history is shared with the other pieces of its group.
type member struct {
	piece
	history []*dialog.Message
}

// group holds the pieces that have one id.
type group struct {
	config   config.Input
	members  []member
	rawBytes int64

	// shared keeps each repeated message once, or a long dialog would take the square of its size.
	shared          map[messageKey]*dialog.Message
	messages, bytes int
}

func newGroup(c config.Input) *group {
	return &group{config: c, shared: map[messageKey]*dialog.Message{}}
}

// messageKey is what makes two logged messages the same.
type messageKey struct {
	role                dialog.Role
	text, callID, calls string
	time                int64
}

func keyOf(m *dialog.Message) messageKey {
	var calls strings.Builder
	for _, call := range m.ToolCalls {
		calls.WriteString(call.ID + "\x00" + call.Name + "\x00" + call.Arguments + "\x00")
	}
	return messageKey{m.Role, m.Text, m.ToolCallID, calls.String(), m.Time.UnixMicro()}
}

func (g *group) add(p piece) {
	g.rawBytes += p.Bytes
	if g.overflows() {
		return
	}
	m := member{piece: p, history: make([]*dialog.Message, len(p.History))}
	m.History = nil
	for i, message := range p.History {
		key := keyOf(&message)
		if g.shared[key] == nil {
			g.shared[key] = new(message)
			g.count(message)
		}
		m.history[i] = g.shared[key]
	}
	for _, message := range p.Dialog.Messages {
		g.count(message)
	}
	g.members = append(g.members, m)
}

func (g *group) count(m dialog.Message) {
	g.messages++
	g.bytes += len(m.Text)
}

func (g *group) overflows() bool {
	return max(g.messages, len(g.members)) > maxMessages || g.bytes > maxRecordBytes
}

// dialogs joins the pieces. It gives at least one record.
func (g *group) dialogs() []Record {
	first := g.members[0]
	switch {
	case g.overflows():
		return []Record{{File: first.File, Number: first.Number, Err: errTooLong}}
	case first.Kind == kindReply:
		return g.joinReplies()
	case first.Kind != kindWhole:
		return g.joinRows()
	}
	return []Record{{File: first.File, Number: first.Number, Dialog: first.Dialog}}
}
