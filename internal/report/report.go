// Package report writes the views of runs: the tail, the histogram, the fix list,
// summary.json and the text for a terminal. All render from one summary.
package report

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/display"
	"dialogeval/internal/report/page"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

// Options shape a report. The zero value works.
type Options struct {
	summary.Options
	// Lang is the language of the files that people read: "en", the default, or "zh".
	Lang string
}

func (o Options) page() page.Options {
	return page.Options{Lang: o.Lang, Review: *cmp.Or(o.Marks, &review.Set{}), FixTable: FixTable}
}

// Write summarises runs, and writes each view into dir, whole or not at all.
func Write(ctx context.Context, dir string, runs []*store.Run, options Options) (*summary.Summary, error) {
	s, err := summary.Compute(ctx, runs, options.Options)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	views := []struct {
		file string
		fill func(io.Writer) error
	}{
		// The tail comes first, since cutting it completes the summary.
		{store.WorstFile, func(w io.Writer) error { return writeWorst(ctx, w, s, dir) }},
		{store.TopicsFile, func(w io.Writer) error { return writeTopics(ctx, w, s) }},
		{store.HistogramFile, func(w io.Writer) error { return writeHistogram(w, s) }},
		{store.FixesMarkdownFile, func(w io.Writer) error { return writeFixesMarkdown(w, s, options.Lang) }},
		{store.FixesCSVFile, func(w io.Writer) error { return writeFixesCSV(w, s, options.Lang) }},
		{store.ReportFile, func(w io.Writer) error {
			p, err := page.New(ctx, s, options.page())
			if err != nil {
				return err
			}
			return p.Write(w)
		}},
	}
	for _, view := range views {
		if err := atomicfile.Write(filepath.Join(dir, view.file), view.fill); err != nil {
			return nil, err
		}
	}
	return s, store.WriteJSON(filepath.Join(dir, store.SummaryFile), s)
}

func writeWorst(ctx context.Context, w io.Writer, s *summary.Summary, dir string) error {
	writer := store.NewWriter[store.Message](w)
	err := s.CutTail(ctx, dir, func(row store.Message) error {
		_, err := writer.Write([]store.Message{row})
		return err
	})
	return errors.Join(err, writer.Close())
}

// Files says where the views went.
func Files(dir string) string {
	files := []string{store.ReportFile, store.HistogramFile, store.WorstFile, store.TopicsFile, store.FixesMarkdownFile, store.FixesCSVFile, store.SummaryFile}
	return "\nIn " + display.Line(dir) + ": " + strings.Join(files, ", ") + "\n"
}
