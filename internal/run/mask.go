package run

import (
	"maps"
	"slices"
	"unicode/utf8"

	"dialogeval/internal/run/input"
	"dialogeval/internal/run/mask"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// masker readies whatever came from a log to be stored. No text changes its number of code points, so spans hold.
type masker struct {
	// rules is nil with --no-mask, and then hides nothing.
	rules *mask.Masker
	// wholeID applies every rule to a session's id, and not just those for labels.
	wholeID bool
}

func (j Job) masker() (masker, error) {
	if j.NoMask {
		return masker{}, nil
	}
	rules, err := mask.New(j.Config.Mask)
	return masker{rules, j.Config.Mask.SessionID}, err
}

// valid replaces each byte that is not UTF-8: one such string makes a Parquet file unreadable.
func valid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return string([]rune(s))
}

// text masks a message about a log, which may name its file.
func (m masker) text(s string) string { return m.rules.Label(m.rules.Text(valid(s))) }

func (m masker) path(s string) string { return m.rules.Label(valid(s)) }

func (m masker) inputs(inputs []store.Input) {
	for i := range inputs {
		inputs[i].Path = m.path(inputs[i].Path)
	}
}

func (m masker) rejection(record input.Record) store.Rejection {
	// A parser's message may quote the value that it could not read.
	return store.Rejection{File: m.path(record.File), Record: record.Number, Reason: m.text(record.Err.Error())}
}

// maskedError is an error whose message has been masked.
type maskedError struct {
	error
	message string
}

func (e maskedError) Error() string { return e.message }
func (e maskedError) Unwrap() error { return e.error }

func (m masker) failure(err error) error { return maskedError{err, m.text(err.Error())} }

// keyInID is how much of its session_key a masked id ends with, so that it still names one dialog.
const keyInID = 8

func (m masker) sessionID(scope *mask.Scope, s *store.Session) string {
	logged := valid(s.SessionID)
	id := logged
	if m.wholeID {
		id = scope.Text(id)
	}
	if id = scope.Label(id); id != logged {
		return id + "#" + s.SessionKey[:keyInID]
	}
	return id
}

// dialog masks the rows of a dialog in place, by what the whole of the original shows to be personal.
func (m masker) dialog(original dialog.Dialog, d *store.Dialog) {
	scope := m.rules.Dialog(original)
	hide := func(texts ...*string) {
		for _, text := range texts {
			*text = scope.Text(valid(*text))
		}
	}
	id := m.sessionID(scope, &d.Session)
	d.Session.SessionID, d.Session.Source = id, m.path(d.Session.Source)
	clear(d.Session.Meta)
	for _, name := range slices.Sorted(maps.Keys(original.Meta)) {
		d.Session.Meta[scope.Text(valid(name))] = scope.Field(valid(name), valid(original.Meta[name]))
	}
	for i := range d.Messages {
		row := &d.Messages[i]
		row.SessionID, row.ToolCallID, row.SourceID = id, valid(row.ToolCallID), scope.Label(valid(row.SourceID))
		hide(&row.Text, &row.Feedback, &row.Error, &row.Intent, &row.ExpectedIntent)
		for j := range row.ToolCalls {
			call := &row.ToolCalls[j]
			call.ID, call.Name = valid(call.ID), valid(call.Name)
			hide(&call.Arguments)
		}
	}
	for i := range d.Findings {
		d.Findings[i].SessionID = id
		hide(&d.Findings[i].Explanation)
	}
}
