package run

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"regexp"
	"strconv"

	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
)

// outcome is what became of one record: a dialog's rows, or a rejection.
type outcome struct {
	*store.Dialog
	Rejected *store.Rejection `json:"rejected,omitempty"`
}

// streamLine is what Stream writes for one line that it read.
type streamLine struct {
	FormatVersion int `json:"format_version"`
	outcome
	// Results and Links answer a bundle.
	Results  []outcome       `json:"results,omitempty"`
	Links    []link          `json:"links,omitempty"`
	Warnings []store.Warning `json:"warnings,omitempty"`
}

// request is a line that has been read: one record, or those that a bundle gave.
type request struct {
	records  []input.Record
	bundle   bool
	links    map[input.Link]bool
	warnings warnings
}

// origin is the prefix by which a caller that has split a file up says where a line came from.
var origin = regexp.MustCompile(`^([^\t{\[][^\t]*):(\d{1,18})\t`)

// Stream reads one dialog a line from Stdin and writes exactly one line for each, in order.
// It keeps nothing, so duplicates are the caller's to drop. The manifest describes what was written.
func (j Job) Stream(ctx context.Context, out io.Writer) (store.Manifest, error) {
	m, err := j.manifest()
	if err != nil {
		return m, err
	}
	masker, err := j.masker()
	if err != nil {
		return m, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	requests, readErr := produce(ctx, func(send func(*request) bool) error { return j.readLines(ctx, send) })
	batches := gather(ctx, requests, j.Config.Run.WindowMessages)

	buffered := bufio.NewWriter(out)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for batch := range receive(ctx, batches) {
		var entries []entry
		for _, r := range batch {
			for _, record := range r.records {
				if record.Err == nil {
					entries = append(entries, newEntry(record))
				} else {
					m.Counts.Rejected++
				}
			}
		}
		rows, err := j.score(ctx, entries, masker)
		if err != nil {
			return m, err
		}
		m.Counts = m.Counts.Plus(store.Count(rows))
		for _, r := range batch {
			line := streamLine{FormatVersion: store.FormatVersion, Links: hashed(r.links), Warnings: r.warnings.masked(masker)}
			for _, record := range r.records {
				if record.Err == nil {
					line.Results, rows = append(line.Results, outcome{Dialog: &rows[0]}), rows[1:]
				} else {
					line.Results = append(line.Results, outcome{Rejected: new(masker.rejection(record))})
				}
			}
			if !r.bundle {
				line.outcome, line.Results = line.Results[0], nil
			}
			if err := encoder.Encode(line); err != nil {
				return m, err
			}
		}
		if err := buffered.Flush(); err != nil {
			return m, err
		}
	}
	// The caller applies the limit, to a job of which this stream may be any part.
	m.Finished, m.MaxRejectedShare = now(), j.Config.Run.RejectedLimit(math.MaxInt)
	if err := readErr(); err != nil {
		return m, masker.failure(err)
	}
	return m, nil
}

func (j Job) readLines(ctx context.Context, send func(*request) bool) error {
	lines := bufio.NewReader(j.Stdin)
	for number := 1; ; number++ {
		line, err := readLine(lines)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if len(line) == 0 {
			return nil
		}
		r := &request{}
		if line[0] == recordSeparator {
			if err := j.readBundle(ctx, line, r); err != nil {
				return err
			}
		} else {
			r.records = []input.Record{j.parseLine(ctx, placed(line, number), r)}
		}
		if !send(r) {
			return nil
		}
	}
}

// placed cuts the origin off a line, if it has one.
func placed(text []byte, number int) input.Line {
	found := origin.FindSubmatch(text[:min(len(text), maxOriginBytes)])
	if found == nil {
		return input.Line{File: "-", Number: number, Text: text}
	}
	number, _ = strconv.Atoi(string(found[2])) // the pattern admits only what fits
	return input.Line{File: string(found[1]), Number: number, Text: text[len(found[0]):]}
}

// parseLine takes a whole dialog, or a list of the records of one. A list is read as a file of those records would be.
func (j Job) parseLine(ctx context.Context, line input.Line, r *request) (record input.Record) {
	options := j.inputOptions("")
	options.OnWarning = func(_ string, _ int, reason string) { r.warnings.add(line.File, line.Number, reason) }
	switch text := bytes.TrimSpace(line.Text); {
	case len(text) == 0:
		record.Err = errors.New("the line is empty")
	case text[0] == '[':
		options.Stdin = bytes.NewReader(text)
		record = input.Single(input.Read(ctx, []string{"-"}, options))
	default:
		record = input.ParseRecord(text, options)
	}
	record.File, record.Number = line.File, line.Number
	return record
}

const (
	maxOriginBytes = 4096
	// maxLineBytes is above the limit of a record, so that a line cut here is still refused as too large.
	maxLineBytes = 80 << 20
)

// readLine reads through the next newline, and drops what lies past maxLineBytes.
func readLine(r *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		piece, err := r.ReadSlice('\n')
		if len(line) < maxLineBytes {
			line = append(line, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// gather fills a batch while the scorer is busy, and hands over what it has
// once the scorer is free: a caller may wait for each answer before it writes again.
func gather(ctx context.Context, requests <-chan *request, messages int) <-chan []*request {
	batches := make(chan []*request)
	go func() {
		defer close(batches)
		var batch []*request
		var size load
		for requests != nil || len(batch) > 0 {
			in, out := requests, batches
			if size.full(messages) {
				in = nil
			}
			if len(batch) == 0 {
				out = nil
			}
			select {
			case r, open := <-in:
				if !open {
					requests = nil
					continue
				}
				batch = append(batch, r)
				size.messages++
				for _, record := range r.records {
					size.add(record.Dialog)
				}
			case out <- batch:
				batch, size = nil, load{}
			case <-ctx.Done():
				return
			}
		}
	}()
	return batches
}
