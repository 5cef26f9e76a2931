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
	rules     *mask.Masker
	sessionID bool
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

func (m masker) text(s string) string { return m.rules.Text(valid(s)) }

func (m masker) rejection(record input.Record) store.Rejection {
	// A parser's message may quote the value that it could not read.
	return store.Rejection{File: valid(record.File), Record: record.Number, Reason: m.text(record.Err.Error())}
}

// maskedError is an error whose message has been masked.
type maskedError struct {
	error
	message string
}

func (e maskedError) Error() string { return e.message }
func (e maskedError) Unwrap() error { return e.error }

func (m masker) failure(err error) error { return maskedError{err, m.text(err.Error())} }

// dialog masks the rows of a dialog in place, by what the whole of the original shows to be personal.
func (m masker) dialog(original dialog.Dialog, d *store.Dialog) {
	scope := m.rules.Dialog(original)
	hide := func(texts ...*string) {
		for _, text := range texts {
			*text = scope.Text(valid(*text))
		}
	}
	id := valid(d.Session.SessionID)
	if m.sessionID {
		hide(&id)
	}
	d.Session.SessionID, d.Session.Source = id, valid(d.Session.Source)
	clear(d.Session.Meta)
	for _, name := range slices.Sorted(maps.Keys(original.Meta)) {
		value := original.Meta[name]
		hide(&name, &value)
		d.Session.Meta[name] = value
	}
	for i := range d.Messages {
		row := &d.Messages[i]
		row.SessionID, row.ToolCallID = id, valid(row.ToolCallID)
		hide(&row.Text, &row.Error, &row.Intent, &row.ExpectedIntent)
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
