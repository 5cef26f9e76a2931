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
	if !o.has(id...) && len(p.config.Fields.ID) == 0 && p.platform == "" && o.has("id") {
		id, guessed = field{"id"}, true
	}
	if !o.has(id...) && p.platform == "" && !isBare(o) {
		return nil, shapeError{"the message has no dialog id under a known name", o}
	}
	row, err := p.header(o, id, kindRow)
	if err != nil {
		return nil, err
	}
	if !p.skips(o) {
		if row.Dialog.Messages, err = p.readMessage(o); err != nil {
			return nil, err
		}
	}
	switch unnamed := row.Dialog.ID == "" && o.has(id...); {
	case len(row.Dialog.Messages) == 0 && (row.Dialog.ID == "" || p.skips(o) && row.Ratings == nil):
		return nil, nil
	case unnamed:
		return nil, errors.New("the dialog's id is empty")
	case len(row.Dialog.Messages) == 0: // it may still tell how the dialog ended
		row.Time, _ = p.timeOf(o)
		return []piece{row}, nil
	}
	// What belongs to a trace is shared by several messages, and so tells none apart.
	first := row.Dialog.Messages[0]
	if row.GuessedID, row.Time = guessed, first.Time; guessed {
		for i := range row.Dialog.Messages {
			row.Dialog.Messages[i].SourceID = ""
		}
	} else if first.SourceID != o.label("traceid") {
		row.Source = first.SourceID
	}
	err = p.readOrder(o, &row)
	return []piece{row}, err
}

// isBare says whether a message has no field that could be its dialog's id.
func isBare(o object) bool {
	for name, value := range o.folded {
		if value != nil && !slices.Contains(lexicon.BareMessage, name) {
			return false
		}
	}
	return true
}

// readPlace reads where a piece stands in its dialog.
func (p *parser) readPlace(o object, into *piece) (err error) {
	if into.Time, err = p.optionalTime(p.timeOf(o)); err != nil {
		return err
	}
	return p.readOrder(o, into)
}

func (p *parser) readOrder(o object, into *piece) error {
	into.Order = p.numberIn(o, "the sequence number", p.order, largeNumber)
	return cmp.Or(needMapped(o, "time", p.mapped.Time), needMapped(o, "order", p.mapped.Order))
}

// joinRows makes dialogs of rows and turns.
func (g *group) joinRows() []Record {
	slices.SortStableFunc(g.members, func(a, b member) int { return a.Seq - b.Seq })
	var records []Record
	for _, members := range g.split(withoutHelpers(inTimeOrder(withoutDuplicates(g.members)))) {
		record := recordOf(members)
		members = slices.DeleteFunc(members, func(m member) bool { return len(m.history)+len(m.Dialog.Messages) == 0 })
		if !slices.ContainsFunc(members, func(m member) bool { return m.Order == nil }) {
			slices.SortStableFunc(members, func(a, b member) int { return cmp.Compare(*a.Order, *b.Order) })
		}
		var t thread
		for _, m := range members {
			t.add(m)
		}
		if record.Dialog.Messages = t.messages; len(t.messages) > 0 {
			records = append(records, record)
		}
	}
	return records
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
	toTheSecond := slices.ContainsFunc(members, func(m member) bool { return hasSeconds(m.Time) })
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
		return seen && len(m.history)+len(m.Dialog.Messages) > 0 && (m.Source != "" || m.Order != nil || !m.Time.IsZero() && (toTheSecond || file != m.File))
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
		if again || g.beginsAnew(m, m.Time.Sub(members[i-1].Time)) {
			dialogs, start, moved = append(dialogs, members[start:i]), i, false
		} else if numbered && *m.Order > *first.Order {
			moved = true
		}
	}
	return append(dialogs, members[start:])
}

const (
	defaultSplitAfter = 24 * time.Hour
	// slowestPerson is how long a ticket may wait for a person's answer.
	slowestPerson = 14 * 24 * time.Hour
)

// beginsAnew says whether a row after such a silence opens another dialog. One that repeats earlier replies does not.
func (g *group) beginsAnew(m member, silence time.Duration) bool {
	limit := defaultSplitAfter
	if g.config.SplitAfter != nil {
		limit = *g.config.SplitAfter
	} else if speaker(m) == dialog.Agent {
		limit = slowestPerson
	}
	return limit > 0 && silence > limit && len(m.history)+len(m.Dialog.Messages) > 0 &&
		!slices.ContainsFunc(m.history, func(old *dialog.Message) bool { return old.Role == dialog.Bot && isSpoken(old) })
}

func speaker(m member) dialog.Role {
	if len(m.Dialog.Messages) == 0 {
		return ""
	}
	return m.Dialog.Messages[0].Role
}
