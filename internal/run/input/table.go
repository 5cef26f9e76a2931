package input

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 30

// layout is where a table's header stands, and what parts its cells.
type layout struct {
	separator rune
	// line is the header's, from 1.
	line   int
	header []string
	// padded is set when a space follows each separator.
	padded bool
}

// findLayout takes the first row that, under some separator, names the fields of a shape.
// Failing that it gives the first row that has several cells, whose names the error then lists.
func (p *parser) findLayout(head []byte) (best layout, fits bool) {
	lines := bytes.SplitN(head, []byte("\n"), maxTitleRows+1)
	for i, line := range lines[:min(len(lines), maxTitleRows)] {
		for _, separator := range ",;\t|" {
			l := layout{separator: separator, line: i + 1, padded: separator != '\t' && bytes.Contains(line, []byte(string(separator)+" "))}
			header, _ := l.newReader(bytes.NewReader(line), true).Read()
			l.header = trimCells(header)
			if p.shapeOf(asObject(rowOf(l.header, nil))) != nil {
				return l, true
			}
			if len(l.header) > len(best.header) && (len(best.header) < 3 || l.line == best.line) {
				best = l
			}
		}
	}
	return best, false
}

// lacksHeader knows a row of data, whose cells no error may list, by a role with another role below it.
func (p *parser) lacksHeader(l layout, head []byte) bool {
	lines := bytes.SplitN(head, []byte("\n"), l.line+1)
	below, _ := l.newReader(bytes.NewReader(lines[len(lines)-1]), true).Read()
	for i, cell := range l.header {
		if p.roles[foldWord(cell)] != "" && (below == nil || i < len(below) && p.roles[foldWord(below[i])] != "") {
			return true
		}
	}
	return false
}

func (l layout) newReader(in io.Reader, lazy bool) *csv.Reader {
	r := csv.NewReader(in)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = l.separator, -1, lazy, l.padded
	return r
}

// trimCells drops the empty cells that a spreadsheet leaves at the end of a row.
func trimCells(cells []string) []string {
	return cells[:lastIndex(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })+1]
}

func rowOf(header, cells []string) map[string]any {
	row := make(map[string]any, len(header))
	for i, name := range slices.Backward(header) { // of two columns with one name, the first counts
		if name = strings.TrimSpace(name); name != "" {
			row[name] = nil
			if i < len(cells) {
				row[name] = cells[i]
			}
		}
	}
	return row
}

// readTable reads CSV and its kin.
func (p *parser) readTable(file string, in io.Reader, head []byte, emit func(rawRecord) error) error {
	l, fits := p.findLayout(head)
	switch {
	case bytes.IndexByte(head[:min(len(head), 64)], 0) >= 0:
		return errors.New("this is no text, or it is UTF-16 without a byte-order mark; for that, use --encoding utf-16le")
	case !fits && l.header == nil:
		return errors.New("the first lines hold neither JSON nor a table")
	case !fits && !utf8.ValidString(strings.Join(l.header, "")):
		return errNotUTF8
	case !fits && p.lacksHeader(l, head):
		return errors.New("the table has no header; add a first row that names its columns, such as session_id,role,text")
	case !fits:
		header := asObject(rowOf(l.header, nil))
		return fmt.Errorf("%s:%d: %w%s", file, l.line, shapeError{"no row names the columns of a known shape", header}, p.suggestMapping(header))
	}
	if err := p.checkMapped(asObject(rowOf(l.header, nil))); err != nil {
		return fmt.Errorf("%s:%d: %w", file, l.line, err)
	}
	return l.readRows(in, head, emit)
}

func (l layout) readRows(in io.Reader, head []byte, emit func(rawRecord) error) error {
	// A title may have an open quote, so it is not for the CSV reader to see.
	title := 0
	for range l.line - 1 {
		title += bytes.IndexByte(head[title:], '\n') + 1
	}
	if _, err := io.CopyN(io.Discard, in, int64(title)); err != nil {
		return err
	}
	tape := &tape{in: in}
	// Lazy quoting would let one open quote swallow the rows after it unseen.
	rows := l.newReader(tape, false)
	for line := l.line; ; {
		start := rows.InputOffset()
		cells, err := rows.Read()
		raw := tape.kept.Next(int(rows.InputOffset() - start))
		blank := len(raw) - len(bytes.TrimLeft(raw, "\r\n"))
		record := rawRecord{number: line + bytes.Count(raw[:blank], []byte("\n")), list: 1}
		line += bytes.Count(raw, []byte("\n"))

		syntax, broken := errors.AsType[*csv.ParseError](err)
		if broken && syntax.StartLine == syntax.Line {
			cells, broken = l.literalCells(raw[blank:])
		}
		switch cells = trimCells(cells); {
		case tape.err != nil && err != nil:
			return fmt.Errorf("line %d: %w", record.number, tape.err)
		case errors.Is(err, io.EOF):
			return nil
		case broken:
			record.err = fmt.Errorf("a quote is not closed, or one inside a cell is not doubled; this spoils %d line(s)", syntax.Line-syntax.StartLine+1)
		case len(cells) == 0, l.isHeader(cells):
			continue
		case !utf8.Valid(raw):
			record.err = errNotUTF8
		case len(cells) > len(l.header):
			record.err = fmt.Errorf("the row has %d cells and the header %d; a text with %q in it needs quotes", len(cells), len(l.header), l.separator)
		default:
			record.value = rowOf(l.header, cells)
		}
		if err := emit(record); err != nil {
			return err
		}
	}
}

// literalCells reads one line whose quotes are part of the text, as in a 5" screen.
func (l layout) literalCells(raw []byte) (cells []string, broken bool) {
	line := strings.TrimRight(string(raw), "\r\n")
	if cells = strings.Split(line, string(l.separator)); len(cells) >= len(l.header) && len(trimCells(cells)) <= len(l.header) {
		// A cell that opens a quote and never closes it is cut short.
		return cells, slices.ContainsFunc(cells, func(cell string) bool { return strings.HasPrefix(cell, `"`) && strings.Count(cell, `"`) == 1 })
	}
	cells, err := l.newReader(strings.NewReader(line), true).Read()
	return cells, err != nil || len(cells) < len(l.header)
}

// isHeader knows the header again where files were joined.
func (l layout) isHeader(cells []string) bool {
	return slices.EqualFunc(cells, l.header, func(cell, name string) bool { return strings.TrimPrefix(cell, "\ufeff") == name })
}

// tape keeps what the CSV reader has taken and not yet made a row of, and refuses to keep more than a record may have.
type tape struct {
	in   io.Reader
	kept bytes.Buffer
	err  error
}

func (t *tape) Read(p []byte) (int, error) {
	if t.kept.Len() > maxRecordBytes {
		t.err = fmt.Errorf("%w, or a quote is not closed", errTooLarge)
		return 0, t.err
	}
	n, err := t.in.Read(p)
	t.kept.Write(p[:n])
	if err != nil && !errors.Is(err, io.EOF) {
		t.err = err
	}
	return n, err
}

// checkMapped finds a misspelt mapping in a table, where every record has every column.
func (p *parser) checkMapped(columns object) error {
	if columns.has(p.messages...) {
		return nil // the names may be those of the messages inside
	}
	f := p.config.Fields
	mapped := []string{f.ID, f.Role, f.Text, f.Time, f.Order, f.History, f.Question, f.Response, f.Latency, f.Outcome, f.Intent, f.IntentConfidence, f.ExpectedIntent}
	for _, path := range mapped {
		if column, _, _ := strings.Cut(path, "."); path != "" && !columns.has(fold(path), fold(column)) {
			return shapeError{fmt.Sprintf("input.fields names %q, which the table lacks", path), columns}
		}
	}
	return nil
}
