package run

import (
	"errors"
	"slices"

	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
)

// maxWarnings bounds the reasons that are told apart, since one may name a word of the log.
const maxWarnings = 50

// warnings counts the reader's warnings by reason, in the order of their first coming.
type warnings []store.Warning

func (w *warnings) add(file string, number int, reason string) {
	has := func(old store.Warning) bool { return old.Reason == reason }
	if len(*w) >= maxWarnings && !slices.ContainsFunc(*w, has) {
		reason = "warnings of further kinds"
	}
	if at := slices.IndexFunc(*w, has); at >= 0 {
		(*w)[at].Count++
	} else {
		*w = append(*w, store.Warning{Rejection: store.Rejection{File: file, Record: number, Reason: reason}, Count: 1})
	}
}

func (w warnings) masked(m masker) []store.Warning {
	var list []store.Warning
	for _, warning := range w {
		warning.Rejection = m.rejection(input.Record{File: warning.File, Number: warning.Record, Err: errors.New(warning.Reason)})
		list = append(list, warning)
	}
	return list
}
