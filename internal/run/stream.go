package run

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// streamLine is what Stream writes for one line that it read: a dialog's rows, or a rejection.
type streamLine struct {
	FormatVersion int `json:"format_version"`
	*store.Dialog
	Rejected *store.Rejection `json:"rejected,omitempty"`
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
	records, readErr := produce(ctx, func(send func(input.Record) bool) error { return j.readLines(ctx, send) })
	batches := gather(ctx, records, j.Config.Run.WindowMessages)

	buffered := bufio.NewWriter(out)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for batch := range receive(ctx, batches) {
		var entries []entry
		for _, record := range batch {
			if record.Err == nil {
				entries = append(entries, newEntry(record))
			}
		}
		rows, err := j.score(ctx, entries, masker)
		if err != nil {
			return m, err
		}
		m.Counts = m.Counts.Plus(store.Count(rows)).Plus(store.Counts{Rejected: len(batch) - len(rows)})
		for _, record := range batch {
			line := streamLine{FormatVersion: store.FormatVersion}
			if record.Err == nil {
				line.Dialog, rows = &rows[0], rows[1:]
			} else {
				line.Rejected = new(masker.rejection(record))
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
	return m, readErr()
}

func (j Job) readLines(ctx context.Context, send func(input.Record) bool) error {
	lines := bufio.NewReader(j.Stdin)
	for number := 1; ; number++ {
		line, err := readLine(lines)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if len(line) == 0 {
			return nil
		}
		record := input.Record{File: "-", Number: number}
		if found := origin.FindSubmatch(line[:min(len(line), maxOriginBytes)]); found != nil {
			record.File, line = string(found[1]), line[len(found[0]):]
			record.Number, _ = strconv.Atoi(string(found[2])) // the pattern admits only what fits
		}
		record.Dialog, record.Err = j.parseLine(ctx, bytes.TrimSpace(line))
		if !send(record) {
			return nil
		}
	}
}

// parseLine takes a whole dialog, or a list of the records of one. A list is read as a file of those records would be.
func (j Job) parseLine(ctx context.Context, line []byte) (dialog.Dialog, error) {
	if len(line) == 0 {
		return dialog.Dialog{}, errors.New("the line is empty")
	}
	options := j.inputOptions("")
	if line[0] != '[' {
		return input.ParseLine(line, options)
	}
	options.Stdin = bytes.NewReader(line)
	var dialogs []dialog.Dialog
	for record, err := range input.Read(ctx, []string{"-"}, options) {
		if err := cmp.Or(err, record.Err); err != nil {
			return dialog.Dialog{}, err
		}
		dialogs = append(dialogs, record.Dialog)
	}
	if len(dialogs) != 1 {
		return dialog.Dialog{}, fmt.Errorf("the list holds %d dialogs; want one on each line", len(dialogs))
	}
	if strings.HasPrefix(dialogs[0].ID, "-:") {
		dialogs[0].ID = "" // the reader's stand-in names a place within the line
	}
	return dialogs[0], nil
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
func gather(ctx context.Context, records <-chan input.Record, messages int) <-chan []input.Record {
	batches := make(chan []input.Record)
	go func() {
		defer close(batches)
		var batch []input.Record
		var size load
		for records != nil || len(batch) > 0 {
			in, out := records, batches
			if size.full(messages) {
				in = nil
			}
			if len(batch) == 0 {
				out = nil
			}
			select {
			case record, open := <-in:
				if !open {
					records = nil
					continue
				}
				batch = append(batch, record)
				size.add(record.Dialog)
			case out <- batch:
				batch, size = nil, load{}
			case <-ctx.Done():
				return
			}
		}
	}()
	return batches
}
