// Package input turns logs of many shapes into dialogs.
//
// A container (JSON, a table, a workbook, Parquet) yields records, and a shape turns a record into pieces. A piece
// that is a whole dialog goes straight on. Spans are sorted on disk by trace and become turns; turns and rows are
// sorted on disk by id and then joined.
package input

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

// Past a limit a record is rejected.
const (
	maxRecordBytes = 64 << 20
	maxNesting     = 200
	maxMessages    = 50_000
)

var (
	errTooLarge = fmt.Errorf("the record is larger than %d MiB", maxRecordBytes>>20)
	errTooDeep  = fmt.Errorf("the record is nested more than %d levels deep", maxNesting)
	errTooLong  = fmt.Errorf("the dialog has more than %d messages or %d MiB of text; if many dialogs share its id, map input.fields.id or set input.split_after", maxMessages, maxRecordBytes>>20)
	errNotUTF8  = fileError{errors.New("the text is not UTF-8; name its encoding, as in --encoding gb18030 or --encoding windows-1252, or replace stray bytes with --encoding utf-8")}
	// errStopped unwinds the readers when the caller has left its loop.
	errStopped = errors.New("stopped")
)

// fileError is met in one record but holds for its whole file, and so stops the reading.
type fileError struct{ error }

// Options say how to read. The zero value reads every known shape in UTF-8.
type Options struct {
	Config config.Input
	// Encoding names the encoding of files without a byte-order mark, such as gb18030. Empty means UTF-8.
	Encoding string
	// Stdin is what the file "-" reads.
	Stdin io.Reader
	// TempDir holds the owner-only scratch files. Empty means the system's folder.
	TempDir string

	// OnWarning hears of each value that was left out or assumed in a record that was kept. A reason never quotes a message.
	OnWarning func(file string, number int, reason string)
	// OnJoin hears of each link by which a record would join others. It lets a caller that reads a log in parts check its cuts.
	OnJoin func(Link)
}

// Link ties together the records that have it.
type Link struct {
	// Key is empty for a lost row that names no dialog, and so touches the rows beside it.
	Key string
	// Weak links join only with one that is not.
	Weak bool
}

// Record is a dialog, or the reason why a record was rejected.
type Record struct {
	File string
	// Number is the line, or the place from 1 in an array or a Parquet file. A joined dialog has that of its first record.
	Number int
	Dialog dialog.Dialog
	// Shape names the kind of log that the dialog came from.
	Shape string
	// Extra has the short fields that no one asked for. They belong in the stored meta, but are no part of what identifies a dialog.
	Extra map[string]string
	// OutcomeUnknown is true when the log has an outcome in a word that is not understood, so that none may be inferred.
	OutcomeUnknown bool
	// Err does not repeat the file and the number, and never quotes a message.
	Err error
}

// Read yields the dialogs of the files in a fixed order: whole ones and rejections as they stand,
// then those joined from several records, by id. An error is fatal, and ends the sequence.
func Read(ctx context.Context, files []string, o Options) iter.Seq2[Record, error] {
	return reading(ctx, o, func(r *reader) error {
		for _, file := range files {
			err := r.readFile(file, r.taker(file))
			if errors.As(err, new(shapeError)) {
				return err // it names its own file
			} else if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
		return r.checkFitted()
	})
}

// Line is a line of a JSON Lines file, in UTF-8.
type Line struct {
	File   string
	Number int
	Text   []byte
}

// ReadLines reads some lines of a log as Read does them among the rest.
func ReadLines(ctx context.Context, lines []Line, o Options) iter.Seq2[Record, error] {
	return reading(ctx, o, func(r *reader) error {
		r.fitted = true
		for _, line := range lines {
			if err := readJSON(bufio.NewReader(bytes.NewReader(line.Text)), true, line.Number, r.taker(line.File)); err != nil {
				return fmt.Errorf("%s: %w", line.File, err)
			}
		}
		return nil
	})
}

// ParseRecord reads one JSON record that holds one whole dialog. A dialog without an id keeps an empty one.
func ParseRecord(line []byte, o Options) Record {
	value, err := decodeLine(line, o.Encoding)
	if err != nil {
		return Record{Err: err}
	}
	if list, ok := value.([]any); ok {
		value = map[string]any{"messages": list}
	}
	return Single(reading(context.Background(), o, func(r *reader) error {
		r.fitted = true
		pieces, err := r.parser.parse(asObject(value))
		if err != nil {
			return err
		}
		for _, p := range pieces {
			if p.Kind == kindRow {
				return errors.New("want exactly one whole dialog on the line")
			}
			p.File = "-"
			if err := r.route(p, 0); err != nil {
				return err
			}
		}
		return nil
	}))
}

// ParseLine is ParseRecord for a caller that wants only the dialog.
func ParseLine(line []byte, o Options) (dialog.Dialog, error) {
	record := ParseRecord(line, o)
	return record.Dialog, record.Err
}

// Single gives the one dialog that standard input was to hold, or the first error. It has no place, and no id made of one.
func Single(records iter.Seq2[Record, error]) Record {
	var found Record
	count := 0
	for record, err := range records {
		if err != nil {
			return Record{Err: err}
		} else if record.Err != nil {
			return Record{Err: record.Err}
		}
		found = record
		count++
	}
	if count != 1 {
		return Record{Err: fmt.Errorf("the line holds %d dialogs; want exactly one", count)}
	}
	if found.File, found.Number = "", 0; strings.HasPrefix(found.Dialog.ID, "-:") {
		found.Dialog.ID = ""
	}
	return found
}
