// Package page writes report.html: one file that holds its data, styles and
// scripts. The scripts put text from logs into text nodes only, and the page's
// content security policy forbids every request and every other script.
package page

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"

	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
)

const (
	// MaxBytes bounds the file, whatever the size of the run.
	MaxBytes = 4_800_000
	// maxMarkBytes is the part of it that marks may take.
	maxMarkBytes = 1_500_000
	// countBytes is room for the counts that are known only once the dialogs are chosen.
	countBytes = 1000
)

// Languages lists those of the page, the default first. Each has a file of words.
var Languages = []string{"en", "zh"}

// The page's own files, in the order in which they are joined.
var (
	styles  = []string{"overview.css", "topics.css", "cases.css"}
	scripts = []string{
		"casebook.js", "marks.js", "links.js", "overview.js", "charts.js", "pictures.js", "tables.js", "drivers.js", "topics.js",
		"chat.js", "verdicts.js", "card.js", "finder.js", "cases.js", "keys.js", "main.js",
	}
)

// Options are what the page needs beside the summary.
type Options struct {
	// Lang is the language in which the page opens.
	Lang string
	// FixTable gives the fix list in a language: a header, and a row for each of the summary's fixes.
	FixTable func(s *summary.Summary, lang string) [][]string
	// Review holds the marks that the page starts with.
	Review review.Set
	// OnEntry, if set, sees each dialog of the runs.
	OnEntry func(*summary.Entry) error
}

// Page is a report that is ready to be written.
type Page struct {
	content data
}

// data is what the scripts read.
type data struct {
	overview
	casebook
	// CaseCounts counts the listed cases of the runs by type, whether or not the page holds them.
	CaseCounts   map[string]int `json:"case_counts"`
	Marks        []review.Mark  `json:"marks"`
	MarksLeftOut int            `json:"marks_left_out"`
	Served       *Served        `json:"served"`
}

// Served is what a page knows of the server that it comes from.
type Served struct {
	// CaseCounts counts the cases that the server lists, by type.
	CaseCounts map[string]int `json:"case_counts"`
	// Simcheck says that the server has the simulator check too.
	Simcheck bool `json:"simcheck"`
}

// New makes the page of a summary whose tail has been cut.
func New(ctx context.Context, s *summary.Summary, options Options) (*Page, error) {
	options.Lang = cmp.Or(options.Lang, Languages[0])
	marks := options.Review.Marks()
	chooser := newChooser(s, marks)
	err := s.EachEntry(ctx, func(e *summary.Entry) error {
		if chooser.offer(e); options.OnEntry != nil {
			return options.OnEntry(e)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	content := data{overview: newOverview(s, options), CaseCounts: chooser.caseCounts, Marks: fitting(marks, chooser.marked)}
	content.MarksLeftOut = len(marks) - len(content.Marks)
	frame := joined(slices.Concat([]string{"page.html", "base.css", "dom.js", "frame.js"}, styles, scripts)...)
	content.casebook = chooser.fill(MaxBytes - len(frame) - encodedSize(content) - countBytes)
	return &Page{content}, nil
}

// fitting keeps as many marks as have room, those on these runs' dialogs first.
func fitting(marks []review.Mark, here map[string]bool) []review.Mark {
	kept, room := []review.Mark{}, maxMarkBytes
	for _, own := range []bool{true, false} {
		for _, mark := range marks {
			if size := encodedSize(mark); here[mark.SessionKey] == own && size <= room {
				kept, room = append(kept, mark), room-size
			}
		}
	}
	return kept
}

// Write writes the page as the file to send.
func (p *Page) Write(w io.Writer) error { return p.content.write(w) }

// Serve writes the page for a server that has every dialog, and saves the marks.
func (p *Page) Serve(w io.Writer, server Served, marks review.Set) error {
	content := p.content
	content.Served, content.Marks, content.MarksLeftOut = &server, append([]review.Mark{}, marks.Marks()...), 0
	return content.write(w)
}

func (d data) write(w io.Writer) error {
	return Document{Lang: d.Lang, Served: d.Served != nil, Data: d, Style: joined(styles...), Script: joined(scripts...)}.Write(w)
}

// encodedSize counts a separator too. A value that cannot be encoded fails later, in Write.
func encodedSize(value any) int {
	encoded, _ := json.Marshal(value)
	return len(encoded) + 1
}

// clip keeps at most limit code points.
func clip(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

func first[T any](list []T, limit int) []T { return append([]T{}, list[:min(len(list), limit)]...) }
