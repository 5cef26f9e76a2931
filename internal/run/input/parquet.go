package input

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/parquet-go/parquet-go"
)

// readParquet reads source in place if it is a plain file. A stream has to go to disk first, since the index comes last.
func (r *reader) readParquet(name string, source, stream io.Reader, inPlace bool, emit func(rawRecord) error) error {
	file, _ := source.(*os.File)
	if inPlace && file != nil {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return r.readParquetRows(name, file, info.Size(), emit)
		}
	}
	scratch, err := newScratchFile(r.options.TempDir)
	if err != nil {
		return err
	}
	defer scratch.discard()
	size, err := io.Copy(scratch, stream)
	if err != nil {
		return explainCut(err)
	}
	return r.readParquetRows(name, scratch, size, emit)
}

func (r *reader) readParquetRows(name string, at io.ReaderAt, size int64, emit func(rawRecord) error) error {
	var file *parquet.File
	var layout *parquetLayout
	if err := guarded(func() (err error) {
		if file, err = parquet.OpenFile(io.NewSectionReader(at, 0, size), size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true)); err == nil {
			layout = newParquetLayout(file.Schema(), durationUnits(file))
		}
		return err
	}); err != nil {
		return err
	}
	columns := map[string]any{}
	for _, column := range file.Schema().Fields() {
		columns[column.Name()] = nil
	}
	if err := r.parser.checkMapped(asObject(columns)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}

	number := 0
	for _, group := range file.RowGroups() {
		err := eachParquetRow(group, layout, func(record rawRecord) error {
			number++
			record.number, record.list = number, 1
			return emit(record)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func eachParquetRow(group parquet.RowGroup, layout *parquetLayout, emit func(rawRecord) error) error {
	var rows parquet.Rows
	if err := guarded(func() error { rows = group.Rows(); return nil }); err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	batch := make([]parquet.Row, 16)
	for more := true; more; {
		var records []rawRecord
		err := guarded(func() error {
			n, err := rows.ReadRows(batch)
			for _, row := range batch[:n] {
				records = append(records, layout.record(row))
			}
			if more = err == nil && n > 0; errors.Is(err, io.EOF) {
				return nil
			}
			return err
		})
		if err != nil {
			return err
		}
		for _, record := range records {
			if err := emit(record); err != nil {
				return err
			}
		}
	}
	return nil
}

// guarded calls into the Parquet library, which panics on some damaged files.
func guarded(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = fmt.Errorf("the Parquet file is cut short or damaged: %w", err)
		}
	}()
	return call()
}
