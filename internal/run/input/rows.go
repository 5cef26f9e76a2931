package input

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"dialogeval/pipeline/dialog"
)

// readRow reads a record that is one message.
func (p *parser) readRow(o object) ([]piece, error) {
	id, guessed := p.session, false
	if !o.has(id...) && p.config.Fields.ID == "" && o.has("id") {
		id, guessed = field{"id"}, true
	}
	if !o.has(id...) && hasUnknownText(o) {
		return nil, shapeError{"the message has no dialog id under a known name", o}
	}
	row, err := p.header(o, id, kindRow)
	if err != nil {
		return nil, err
	}
	if row.Dialog.ID == "" && o.has(id...) {
		return nil, errors.New("the dialog's id is empty")
	}
	if row.Dialog.Messages, err = p.readMessage(o); err != nil {
		return nil, err
	}
	if row.GuessedID = guessed; !guessed {
		row.Source = o.label("messageid", "msgid", "id")
	}
	err = p.readPlace(o, &row)
	return []piece{row}, err
}

// readPlace reads where a piece stands in its dialog.
func (p *parser) readPlace(o object, into *piece) (err error) {
	if err := cmp.Or(needMapped(o, "time", p.config.Fields.Time), needMapped(o, "order", p.config.Fields.Order)); err != nil {
		return err
	}
	if into.Time, err = p.timeOf(o); err == nil {
		into.Order, err = numberIn(o, "the sequence number", p.order)
	}
	return err
}

// joinRows makes dialogs of rows and turns.
func (g *group) joinRows() []Record {
	var records []Record
	for _, members := range g.split(inTimeOrder(withoutDuplicates(g.members))) {
		if !slices.ContainsFunc(members, func(m member) bool { return m.Order == nil }) {
			slices.SortStableFunc(members, func(a, b member) int { return cmp.Compare(*a.Order, *b.Order) })
		}
		record := recordOf(members)
		var t thread
		for _, m := range members {
			t.add(m)
		}
		if record.Dialog.Messages = t.messages; len(t.messages) == 0 {
			record = Record{File: record.File, Number: record.Number, Err: errNoMessages}
		}
		records = append(records, record)
	}
	return records
}

// recordOf gathers what the pieces say of their dialog: the first value of each meta key, and the last outcome.
func recordOf(members []member) Record {
	first := members[0]
	d := dialog.Dialog{ID: first.Dialog.ID}
	for _, m := range members {
		for key, value := range m.Dialog.Meta {
			if d.Meta == nil {
				d.Meta = map[string]string{}
			}
			d.Meta[key] = cmp.Or(d.Meta[key], value)
		}
		d.Solved, d.GaveUp = cmp.Or(m.Dialog.Solved, d.Solved), d.GaveUp || m.Dialog.GaveUp
	}
	return Record{File: first.File, Number: first.Number, Dialog: d}
}

// withoutDuplicates drops a row that was exported twice. A user can say the same thing twice, so the
// rows must agree in something that tells two messages apart: an id, a sequence number, or a time to the second.
func withoutDuplicates(members []member) []member {
	type identity struct {
		first, last messageKey
		source      string
		time        int64
		order       float64
	}
	toTheSecond := slices.ContainsFunc(members, func(m member) bool { return m.Time.Second() != 0 || m.Time.Nanosecond() != 0 })
	seenIn := map[identity]string{}
	return slices.DeleteFunc(members, func(m member) bool {
		id := identity{source: m.Source, time: m.Time.UnixMicro()}
		if n := len(m.history); n > 0 {
			id.first = keyOf(m.history[n-1])
		}
		if n := len(m.Dialog.Messages); n > 0 {
			id.last = keyOf(&m.Dialog.Messages[n-1])
		}
		if m.Order != nil {
			id.order = *m.Order
		}
		file, seen := seenIn[id]
		if !seen {
			seenIn[id] = m.File
		}
		return seen && (m.Source != "" || m.Order != nil || !m.Time.IsZero() && (toTheSecond || file != m.File))
	})
}

// inTimeOrder sorts by time, then by sequence number, then as the log has them.
func inTimeOrder(members []member) []member {
	// A row without a time stays beside its neighbour.
	var last time.Time
	if i := slices.IndexFunc(members, func(m member) bool { return !m.Time.IsZero() }); i >= 0 {
		last = members[i].Time
	}
	for i := range members {
		if members[i].Time.IsZero() {
			members[i].Time = last
		}
		last = members[i].Time
	}
	if last.IsZero() {
		return members
	}
	// An export that puts the newest first has its ties the wrong way round too.
	for start, end := 0, 1; end <= len(members); end++ {
		if end < len(members) && members[end].File == members[start].File {
			continue
		}
		file := members[start:end]
		if file[0].Time.After(file[len(file)-1].Time) && slices.IsSortedFunc(file, func(a, b member) int { return b.Time.Compare(a.Time) }) {
			slices.Reverse(file)
		}
		start = end
	}
	slices.SortStableFunc(members, func(a, b member) int {
		if order := a.Time.Compare(b.Time); order != 0 || a.Order == nil || b.Order == nil {
			return order
		}
		return cmp.Compare(*a.Order, *b.Order)
	})
	return members
}

// split parts the dialogs that share an id: where the numbering starts again, or after a long silence.
func (g *group) split(members []member) [][]member {
	var dialogs [][]member
	start, moved := 0, false
	for i := 1; i < len(members); i++ {
		first, m := members[start], members[i]
		numbered := first.Order != nil && m.Order != nil
		again := numbered && moved && *m.Order == *first.Order && *m.Order <= 1 && (!m.Time.IsZero() || speaker(m) == speaker(first))
		if again || g.config.SplitAfter > 0 && m.Time.Sub(members[i-1].Time) > g.config.SplitAfter {
			dialogs, start, moved = append(dialogs, members[start:i]), i, false
		} else if numbered && *m.Order > *first.Order {
			moved = true
		}
	}
	return append(dialogs, members[start:])
}

func speaker(m member) dialog.Role {
	if len(m.Dialog.Messages) == 0 {
		return ""
	}
	return m.Dialog.Messages[0].Role
}
