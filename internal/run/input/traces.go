package input

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"dialogeval/internal/run/input/trace"
	"dialogeval/pipeline/dialog"
)

// maxTraceBytes is above a record's limit, since each span may repeat the history.
const maxTraceBytes = 4 * maxRecordBytes

// joinTraces makes turns of the spans of each trace, and hands them on to be joined into dialogs.
func (r *reader) joinTraces() error {
	var held []piece
	size := 0
	flush := func() error {
		pieces, tooLarge := held, size > maxTraceBytes
		switch held, size = nil, 0; {
		case pieces == nil:
			return nil
		case tooLarge:
			return r.rejectPiece(sessionOf(pieces), errors.New("the trace is larger than 256 MiB"))
		}
		return r.joinTrace(pieces)
	}
	err := r.traces.each(func(e entry) error {
		var p piece
		if err := cmp.Or(r.ctx.Err(), json.Unmarshal(e.value, &p)); err != nil {
			return err
		}
		if held != nil && held[0].Trace != p.Trace {
			if err := flush(); err != nil {
				return err
			}
		}
		if held == nil && p.Kind != kindSpan {
			return r.passOn(p)
		}
		if size += len(e.value); size <= maxTraceBytes {
			held = append(held, p)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// passOn takes a turn or a gap to its dialog.
func (r *reader) passOn(p piece) error {
	if p.Trace = ""; p.Problem != "" {
		return r.rejectPiece(p, errors.New(p.Problem))
	} else if p.Dialog.ID == "" {
		return nil
	}
	return r.spool(p)
}

func (r *reader) rejectPiece(p piece, cause error) error {
	if err := r.spoolGap(gap(p.Dialog.ID, "")); err != nil {
		return err
	}
	return r.emit(Record{File: p.File, Number: p.Number, Err: cause})
}

// sessionOf gathers what a trace's pieces say of its dialog. Those nearest its root come first, and only they give meta.
func sessionOf(pieces []piece) piece {
	isInner := func(p piece) bool {
		return p.Kind == kindGap || p.Kind == kindSpan && (p.Span == nil || p.Span.Parent != "")
	}
	rank := func(p piece) int {
		switch {
		case p.Kind == kindTurn:
			return 0
		case isInner(p):
			return 2
		}
		return 1
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return rank(a) - rank(b) })
	first := pieces[0]
	s := piece{Kind: kindTurn, Shape: first.Shape, File: first.File, Number: first.Number, Seq: first.Seq, Source: first.Trace, Order: first.Order, Ratings: map[string]string{}}
	d := &s.Dialog
	for _, p := range pieces {
		if p.Span != nil {
			d.ID, d.Tools = cmp.Or(d.ID, p.Span.Session), append(d.Tools, p.Span.Tools...)
		} else if p.Dialog.ID != p.Trace {
			d.ID = cmp.Or(d.ID, p.Dialog.ID)
		}
		if !isInner(p) || rank(first) == 2 {
			d.Meta = withDefaults(d.Meta, p.Dialog.Meta)
		}
		d.Solved, d.GaveUp, d.Incomplete = cmp.Or(d.Solved, p.Dialog.Solved), d.GaveUp || p.Dialog.GaveUp, d.Incomplete || p.Dialog.Incomplete
		d.Tools, s.Extra = append(d.Tools, p.Dialog.Tools...), withDefaults(s.Extra, p.Extra)
		s.OutcomeUnknown, s.Problem = s.OutcomeUnknown || p.OutcomeUnknown, cmp.Or(s.Problem, p.Problem)
		maps.Copy(s.Ratings, p.Ratings)
	}
	slices.Sort(d.Tools)
	d.ID, d.Tools = cmp.Or(d.ID, first.Trace), slices.Compact(d.Tools)
	maps.DeleteFunc(s.Extra, func(_, value string) bool { return value == "" })
	return s
}

var errNoContent = errors.New("the trace has model calls without their messages")

func (r *reader) joinTrace(pieces []piece) error {
	session := sessionOf(pieces)
	var spans []trace.Span
	for _, p := range pieces {
		if p.Span != nil {
			spans = append(spans, *p.Span)
		} else if p.Kind == kindTurn {
			spans = append(spans, rootOf(p))
		}
	}
	turns := trace.Turns(spans)
	switch {
	case len(turns) > 0:
	case session.Problem != "" && slices.ContainsFunc(spans, func(s trace.Span) bool { return s.Kind == trace.Model || s.Root || s.Unread || s.Parent == "" }):
		return r.rejectPiece(session, errors.New(session.Problem))
	case slices.ContainsFunc(spans, func(s trace.Span) bool { return s.Kind == trace.Model }):
		r.silent = session.File
		return r.rejectPiece(session, errNoContent)
	case spans != nil:
		r.silent = session.File
	}
	for i, turn := range turns {
		p := session
		p.Problem, p.Started, p.Time, p.Cues = "", turn.Start, turn.End, turn.Cues
		if turn.Session != "" && turn.Session != p.Source {
			p.Dialog.ID = turn.Session
		}
		if turn.Unread {
			if err := r.rejectPiece(p, errNoText); err != nil {
				return err
			}
			continue
		}
		if turn.Session == "" && p.Dialog.ID == p.Source && len(turn.History) == 0 {
			continue // tools that ran for no customer
		}
		rows := slices.Concat(turn.History, turn.Rows)
		if reply := lastIndex(rows, func(m dialog.Message) bool { return m.Role == dialog.Bot }); i == len(turns)-1 && reply >= 0 {
			rows[reply].Feedback = cmp.Or(rows[reply].Feedback, p.Ratings["feedback"])
		}
		// Only what a span listed can repeat an earlier turn, and its reply never does.
		repeated := lastIndex(turn.History, func(m dialog.Message) bool { return m.Role == dialog.System }) + 1
		if turn.Listed {
			repeated = len(turn.History) + max(0, lastIndex(turn.Rows, func(m dialog.Message) bool { return m.Role == dialog.Bot }))
		}
		p.History, p.Dialog.Messages = rows[:repeated], rows[repeated:]
		if err := r.spool(p); err != nil {
			return err
		}
	}
	return nil
}

// rootOf makes a span of a trace's own record.
func rootOf(p piece) trace.Span {
	rows := slices.DeleteFunc(slices.Concat(p.History, p.Dialog.Messages), isMissingReply)
	asked := lastIndex(rows, isUser) + 1
	s := trace.Span{ID: p.Trace, Root: true, Start: p.Time, Input: rows[:asked], Output: rows[asked:], Session: p.Dialog.ID}
	if s.Listed = slices.ContainsFunc(p.History, isUser); s.Session == p.Trace {
		s.Session = ""
	}
	return s
}

// withoutHelpers drops the turns that are a router's or a title's own trace.
func withoutHelpers(members []member) []member {
	if !slices.ContainsFunc(members, func(m member) bool { return m.Cues > 0 }) {
		return members
	}
	turns := make([]trace.Turn, len(members))
	for i, m := range members {
		var rows []dialog.Message
		for j, message := range m.history {
			if j == 0 || j >= len(m.history)-trace.RecentMessages {
				rows = append(rows, *message)
			}
		}
		rows = append(rows, m.Dialog.Messages...)
		asked := lastIndex(rows, isUser) + 1
		turns[i] = trace.Turn{History: rows[:asked], Rows: rows[asked:], Cues: m.Cues}
	}
	var kept []member
	for i, helper := range trace.Helpers(turns) {
		if !helper {
			kept = append(kept, members[i])
		}
	}
	return kept
}
