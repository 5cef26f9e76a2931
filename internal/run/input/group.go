package input

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

// spool keeps a piece for the stage that joins it. Of one trace, the spans sort first.
func (r *reader) spool(p piece) error {
	value, err := json.Marshal(p)
	if err != nil {
		return err
	}
	switch {
	case p.Kind == kindSpan:
		r.link(Link{Key: "trace " + p.Trace})
		return r.traces.add(p.Trace+"\x00a", value)
	case p.Trace != "":
		r.link(Link{Key: "trace " + p.Trace, Weak: true})
		return r.traces.add(p.Trace+"\x00b", value)
	}
	key := p.Dialog.ID + "\x00rows"
	if p.Kind == kindReply {
		key = p.Dialog.ID + "\x00replies"
	}
	r.link(Link{Key: key, Weak: p.Kind == kindGap})
	return r.dialogs.add(key, value)
}

// joinDialogs emits the dialogs whose pieces went to the sorter.
func (r *reader) joinDialogs() error {
	var (
		g   *group
		key string
		// loners counts the dialogs of one row under a guessed id; others, the rest.
		loners, others int
		loneFile       string
	)
	flush := func() error {
		if g == nil || len(g.members) == 0 {
			return nil
		}
		if len(g.members) == 1 && g.members[0].GuessedID {
			loners, loneFile = loners+1, g.members[0].File
		} else {
			others++
		}
		return r.emitGroup(g)
	}
	err := r.dialogs.each(func(e entry) error {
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
		return fmt.Errorf(`%s: no two rows share an "id", so it names messages and not dialogs; map the dialog's as input.fields.id`, loneFile)
	} else if err == nil && !r.spoke && r.silent != "" {
		return fmt.Errorf("%s: no span holds messages; turn on the recording of message content in the instrumentation", r.silent)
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
	config  config.Input
	members []member
	// incomplete is set by a gap.
	incomplete bool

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
	source, failure     string
	time                int64
}

func keyOf(m *dialog.Message) messageKey {
	var calls strings.Builder
	for _, call := range m.ToolCalls {
		calls.WriteString(call.ID + "\x00" + call.Name + "\x00" + call.Arguments + "\x00")
	}
	return messageKey{m.Role, m.Text, m.ToolCallID, calls.String(), m.SourceID, m.Error, m.Time.UnixMicro()}
}

func (g *group) add(p piece) {
	if p.Kind == kindGap || g.overflows() {
		g.incomplete = true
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

const unsureRole = `the role "agent" has no bot beside it, and was read as the bot; if it is a person, map it under input.roles as {agent: agent}`

// settleRoles takes "agent" for a person only where a bot also speaks. It says whether it took it for the bot.
func (g *group) settleRoles() (guessed bool) {
	messages := slices.Collect(maps.Values(g.shared))
	for _, m := range g.members {
		for i := range m.Dialog.Messages {
			messages = append(messages, &m.Dialog.Messages[i])
		}
	}
	role := dialog.Bot
	if slices.ContainsFunc(messages, func(m *dialog.Message) bool { return m.Role == dialog.Bot && m.ToolCalls == nil }) {
		role = dialog.Agent
	}
	for _, m := range messages {
		if m.Role == roleUnsure {
			m.Role, guessed = role, role == dialog.Bot
		}
	}
	return guessed
}

// dialogs joins the pieces.
func (g *group) dialogs() []Record {
	var records []Record
	switch first := g.members[0]; {
	case g.overflows():
		return []Record{{File: first.File, Number: first.Number, Err: errTooLong}}
	case first.Kind == kindReply:
		records = g.joinReplies()
	case first.Kind != kindWhole:
		records = g.joinRows()
	default:
		records = []Record{recordOf(g.members)}
		records[0].Dialog.Messages = first.Dialog.Messages
	}
	for i := range records {
		records[i].Dialog.Incomplete = records[i].Dialog.Incomplete || g.incomplete
	}
	return records
}

// recordOf gathers what the pieces say of their dialog: the first value of each meta key, the last outcome and rating,
// and the extra fields on which they agree.
func recordOf(members []member) Record {
	first := members[0]
	r := Record{File: first.File, Number: first.Number, Shape: first.Shape, Dialog: dialog.Dialog{ID: first.Dialog.ID}}
	d, extra, ratings := &r.Dialog, map[string]string{}, map[string]string{}
	var tools []string
	for _, m := range members {
		d.Meta = withDefaults(d.Meta, m.Dialog.Meta)
		d.Solved, d.GaveUp, d.Incomplete = cmp.Or(m.Dialog.Solved, d.Solved), d.GaveUp || m.Dialog.GaveUp, d.Incomplete || m.Dialog.Incomplete
		r.OutcomeUnknown, tools = r.OutcomeUnknown || m.OutcomeUnknown, append(tools, m.Dialog.Tools...)
		for key, value := range m.Extra {
			if old, seen := extra[key]; !seen {
				extra[key] = value
			} else if old != value && !slices.Contains(lexicon.AlwaysKept, fold(key)) {
				extra[key] = ""
			}
		}
		if last := lastIndex(m.Dialog.Messages, func(m dialog.Message) bool { return m.Feedback != "" }); last >= 0 && m.Ratings == nil {
			ratings["feedback"] = m.Dialog.Messages[last].Feedback
		}
		maps.Copy(ratings, m.Ratings)
	}
	maps.Copy(extra, ratings)
	if maps.DeleteFunc(extra, func(key, value string) bool { return value == "" || d.Meta[key] != "" }); len(extra) > 0 {
		r.Extra = extra
	}
	slices.Sort(tools)
	d.Tools, r.OutcomeUnknown = slices.Compact(tools), r.OutcomeUnknown && d.Solved == nil
	return r
}

// withDefaults fills what values lacks. It stays nil with nothing to add.
func withDefaults(values, defaults map[string]string) map[string]string {
	for key, value := range defaults {
		if values == nil {
			values = map[string]string{}
		}
		values[key] = cmp.Or(values[key], value)
	}
	return values
}
