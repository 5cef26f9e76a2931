package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"dialogeval/internal/report"
	"dialogeval/internal/report/page"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

// edition is the page and the dialogs of a run, as they are with one set of false alarms.
type edition struct {
	stamp, lang string
	page        *page.Page
	index       *index
}

// stampOf changes when the figures do: with a false alarm, or with a run that was scored again.
func stampOf(runs []*store.Run, options report.Options) string {
	var stamp strings.Builder
	fmt.Fprintln(&stamp, runs[0].Manifest.Finished.UnixNano())
	if options.Marks == nil {
		return stamp.String()
	}
	for _, mark := range options.Marks.Marks() {
		if mark.Verdict == review.FalseAlarm {
			fmt.Fprintln(&stamp, mark.FindingID, mark.SessionKey, mark.Message)
		}
	}
	return stamp.String()
}

func newEdition(ctx context.Context, runs []*store.Run, options report.Options, onRead func(dialogs int)) (*edition, error) {
	s, err := summary.Compute(ctx, runs, options.Options)
	if err != nil {
		return nil, err
	}
	if err := s.CutTail(ctx, runs[0].Dir, func(store.Message) error { return nil }); err != nil {
		return nil, err
	}
	x, err := newIndex(runs[0].Dir)
	if err != nil {
		return nil, err
	}
	kinds := s.Kinds()
	p, err := page.New(ctx, s, page.Options{Lang: options.Lang, FixTable: report.FixTable, OnEntry: func(e *summary.Entry) error {
		if onRead != nil && len(x.ranks)%1000 == 0 {
			onRead(len(x.ranks))
		}
		return x.add(e, kinds)
	}})
	if err == nil {
		err = x.finish()
	}
	if err != nil {
		return nil, errors.Join(err, x.close())
	}
	return &edition{stampOf(runs, options), cmp.Or(options.Lang, page.Languages[0]), p, x}, nil
}
