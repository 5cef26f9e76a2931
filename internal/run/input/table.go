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
			if p.isHeader(l.header) {
				return l, true
			}
			if len(l.header) > len(best.header) && (len(best.header) < 3 || l.line == best.line) {
				best = l
			}
		}
	}
	return best, false
}

func (p *parser) isHeader(cells []string) bool {
	columns := asObject(rowOf(cells, nil))
	return p.shapeOf(columns).read != nil || isPlatformHeader(columns)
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

// unknownHeader explains a table that fits no shape. It lists the cells of its likeliest header, unless those are data.
func (p *parser) unknownHeader(place string, cells []string, isData bool) error {
	if isData {
		return errors.New("the table has no header; add a first row that names its columns, such as session_id,role,text")
	}
	header := asObject(rowOf(cells, nil))
	return fmt.Errorf("%s: %w%s", place, shapeError{"no row names the columns of a known shape", header}, p.suggestMapping(header))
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
	case !fits:
		return p.unknownHeader(fmt.Sprintf("%s:%d", file, l.line), l.header, p.lacksHeader(l, head))
	}
	if err := p.checkMapped(asObject(rowOf(l.header, nil))); err != nil {
		return fmt.Errorf("%s:%d: %w", file, l.line, err)
	}
	return p.readRows(l, in, head, emit)
}

// repeatsHeader knows the header again where files were joined.
func (l layout) repeatsHeader(cells []string) bool {
	return slices.EqualFunc(cells, l.header, func(cell, name string) bool { return strings.TrimPrefix(cell, "\ufeff") == name })
}

// checkMapped finds a misspelt mapping in a table, where every record has every column.
func (p *parser) checkMapped(columns object) error {
	if columns.mayHave(p.messages...) {
		return nil // the names may be those of the messages inside
	}
	f := p.config.Fields
	for _, paths := range [][]string{
		f.ID, f.Role, f.Text, f.Time, f.Order, f.History, f.Question, f.Response, f.Latency, f.Outcome, f.Intent, f.IntentConfidence, f.ExpectedIntent,
		f.MessageID, f.System, f.Sources, f.Tools, f.Calls, f.Error, f.Feedback, f.Buttons, f.Media, f.Handoff,
	} {
		if len(paths) > 0 && !columns.mayHave(names(paths...)...) {
			return shapeError{fmt.Sprintf("input.fields names %q, which the table lacks", paths[0]), columns}
		}
	}
	return nil
}
