package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// Rows streams a table in part order. T is the table's row type or, to read
// only some columns, any struct with their `parquet` tags. The caller owns
// each row. An error ends the sequence.
func Rows[T any](r *Run, table Table) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, f := range r.folders {
			count := 0
			for _, part := range f.parts[table] {
				for row, err := range ReadFile[T](part) {
					if !yield(row, err) || err != nil {
						return
					}
					count++
				}
			}
			if want := f.manifest.Counts.rows(table); count != want {
				var none T
				yield(none, fmt.Errorf("%s has %d rows, and the run wrote %d", filepath.Join(f.dir, string(table)), count, want))
				return
			}
		}
	}
}

// ReadFile streams the rows of one Parquet file, as Rows does those of a table.
func ReadFile[T any](path string) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err := readFile(path, func(row T) bool { return yield(row, nil) }); err != nil {
			var none T
			yield(none, fmt.Errorf("%s: %w", path, err))
		}
	}
}

// laterColumns are those that a run of this format may lack, and whose zero value then is right.
var laterColumns = []string{"source_id", "feedback", "media", "incomplete", "request", "request_vector"}

func readFile[T any](path string, yield func(T) bool) error {
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	opened, err := parquet.OpenFile(file, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return err
	}
	// The library fills a column that the file lacks with zeros.
	schema := parquet.SchemaOf(new(T))
	for _, column := range schema.Columns() {
		if _, ok := opened.Schema().Lookup(column...); !ok && !slices.Contains(laterColumns, column[0]) {
			return fmt.Errorf("no column %s", column[0])
		}
	}
	reader := parquet.NewGenericReader[T](opened)
	defer func() { _ = reader.Close() }()
	for row, err := range reader.Iter() {
		if err != nil || !yield(row) {
			return err
		}
	}
	return nil
}

// Dialogs streams the three tables side by side, one dialog at a time. A check that is newer than the run is added to each NotRun.
func (r *Run) Dialogs() iter.Seq2[Dialog, error] {
	return func(yield func(Dialog, error) bool) {
		nextMessage, stopMessages := iter.Pull2(Rows[Message](r, Messages))
		defer stopMessages()
		nextFinding, stopFindings := iter.Pull2(Rows[Finding](r, Findings))
		defer stopFindings()
		missing := r.Manifest.missingChecks()
		for session, err := range Rows[Session](r, Sessions) {
			for _, name := range missing {
				if !slices.Contains(session.NotRun, name) {
					session.NotRun = append(session.NotRun, name)
				}
			}
			d := Dialog{Session: session}
			if err == nil {
				d.Messages, err = take(r, nextMessage, session.MessageCount, func(m *Message) bool { return m.SessionKey == session.SessionKey })
			}
			if err == nil {
				d.Findings, err = take(r, nextFinding, session.FindingCount, func(f *Finding) bool { return f.SessionKey == session.SessionKey })
			}
			if !yield(d, err) || err != nil {
				return
			}
		}
	}
}

func take[T any](r *Run, next func() (T, error, bool), count int, belongs func(*T) bool) ([]T, error) {
	rows := []T{}
	for i := range count {
		row, err, ok := next()
		if err != nil {
			return nil, err
		}
		if rows = append(rows, row); !ok || !belongs(&rows[i]) {
			return nil, fmt.Errorf("%s: the tables do not hold the same dialogs in the same order", r.Dir)
		}
	}
	return rows, nil
}

// Rejections streams rejected.jsonl.
func (r *Run) Rejections() iter.Seq2[Rejection, error] {
	return func(yield func(Rejection, error) bool) {
		for _, f := range r.folders {
			path := filepath.Join(f.dir, RejectedFile)
			more, err := readRejections(path, yield)
			if err != nil && (!errors.Is(err, fs.ErrNotExist) || f.manifest.Counts.Rejected > 0) {
				yield(Rejection{}, fmt.Errorf("%s: %w", path, err))
				return
			}
			if err == nil && !more {
				return
			}
		}
	}
}

func readRejections(path string, yield func(Rejection, error) bool) (more bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return false, errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	for decoder := json.NewDecoder(file); ; {
		var rejection Rejection
		if err := decoder.Decode(&rejection); errors.Is(err, io.EOF) {
			return true, nil
		} else if err != nil || !yield(rejection, nil) {
			return false, err
		}
	}
}
