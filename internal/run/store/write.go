package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/fault"
)

// rowGroupRows bounds what a writer holds in memory; the library's default is no bound.
const rowGroupRows = 16384

// codec is shared, since it pools its encoders.
var codec = &zstd.Codec{Level: zstd.SpeedFastest}

// NewWriter writes rows in a form that pyarrow, DuckDB and Spark all read, also when there are none.
func NewWriter[T any](w io.Writer) *parquet.GenericWriter[T] {
	return parquet.NewGenericWriter[T](w, parquet.Compression(codec), parquet.MaxRowsPerRowGroup(rowGroupRows),
		parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain), parquet.DataPageVersion(1),
		// Bounds would copy whole messages into the footer.
		parquet.SkipPageBounds("text"), parquet.SkipPageStatistics("text"),
		parquet.SkipPageBounds("tool_calls", "list", "element", "arguments"), parquet.SkipPageStatistics("tool_calls", "list", "element", "arguments"))
}

// WriteFile writes one Parquet file, whole or not at all.
func WriteFile[T any](path string, rows []T) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		writer := NewWriter[T](w)
		_, err := writer.Write(rows)
		return errors.Join(err, writer.Close())
	})
}

// PartPath is the file of a table's part, counted from 0.
func PartPath(dir string, table Table, part int) string {
	return filepath.Join(dir, string(table), fmt.Sprintf("part-%06d.parquet", part))
}

// WritePart writes one part of each table.
func WritePart(dir string, part int, dialogs []Dialog) error {
	var messages []Message
	var sessions []Session
	var findings []Finding
	for _, d := range dialogs {
		messages, sessions, findings = append(messages, d.Messages...), append(sessions, d.Session), append(findings, d.Findings...)
	}
	for _, table := range Tables {
		if err := os.MkdirAll(filepath.Join(dir, string(table)), 0o700); err != nil {
			return err
		}
	}
	if err := WriteFile(PartPath(dir, Messages, part), messages); err != nil {
		return err
	}
	if err := WriteFile(PartPath(dir, Sessions, part), sessions); err != nil {
		return err
	}
	return WriteFile(PartPath(dir, Findings, part), findings)
}

// Write makes a finished run of dialogs, in one part. It fills in the manifest's version, checks and counts of rows.
func Write(dir string, m Manifest, dialogs []Dialog) error {
	if err := WritePart(dir, 0, dialogs); err != nil {
		return err
	}
	m.FormatVersion, m.Checks, m.Parts = FormatVersion, fault.Names(), EachTable(1)
	m.Counts = Count(dialogs).Plus(Counts{Duplicates: m.Counts.Duplicates, Rejected: m.Counts.Rejected})
	return WriteJSON(filepath.Join(dir, ManifestFile), m)
}

// EachTable is a manifest's Parts, for tables with the same number of them.
func EachTable(parts int) map[Table]int {
	return map[Table]int{Messages: parts, Sessions: parts, Findings: parts}
}
