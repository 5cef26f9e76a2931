package input

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const strayQuote = "a quote opens in this row and does not close in it; it was read as part of the text"

func (p *parser) readRows(l layout, in io.Reader, head []byte, emit func(rawRecord) error) error {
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
		text := strings.TrimLeft(string(raw), "\r\n")
		line += bytes.Count(raw[:len(raw)-len(text)], []byte("\n"))
		record := rawRecord{number: line, list: 1}

		first, rest, _ := strings.Cut(text, "\n")
		syntax, broken := errors.AsType[*csv.ParseError](err)
		switch {
		case tape.err != nil && err != nil:
			return fmt.Errorf("line %d: %w", record.number, tape.err)
		case errors.Is(err, io.EOF):
			return nil
		case rest != "" && p.swallowsRows(l, first, rest):
			tape.rewind(rest)
			rows, text = l.newReader(tape, false), first+"\n"
			cells, broken, record.warning = l.split(first), false, strayQuote
		case broken && syntax.StartLine == syntax.Line:
			cells, broken = l.literalCells(first)
		}
		line += strings.Count(text, "\n")

		switch cells = trimCells(cells); {
		case !utf8.ValidString(text):
			record.err = errNotUTF8
		case broken:
			record.err = fmt.Errorf("a quote is not closed, or one inside a cell is not doubled; this spoils %d line(s)", syntax.Line-syntax.StartLine+1)
			record.remains = l.remains(l.split(first))
		case len(cells) == 0, l.repeatsHeader(cells):
			continue
		case len(cells) > len(l.header):
			record.err = fmt.Errorf("the row has %d cells and the header %d; a text with %q in it needs quotes", len(cells), len(l.header), l.separator)
			record.remains, record.warning = l.remains(cells), ""
		default:
			record.value = rowOf(l.header, cells)
		}
		if err := emit(record); err != nil {
			return err
		}
	}
}

// split cuts a line at every separator, whatever its quotes.
func (l layout) split(line string) []string {
	return strings.Split(strings.TrimRight(line, "\r\n"), string(l.separator))
}

// remains reads a row from both its ends, since the cells too many may lie on either side of the id.
func (l layout) remains(cells []string) []any {
	for i := range cells {
		cells[i] = strings.Trim(cells[i], `"`)
	}
	return []any{rowOf(l.header, cells), rowOf(l.header, cells[max(0, len(cells)-len(l.header)):])}
}

// swallowsRows tells a stray quote from a cell of several lines: its line is a whole row, and so is what it would take in.
func (p *parser) swallowsRows(l layout, first, rest string) bool {
	opening := l.split(first)
	if len(opening) < len(l.header) {
		return false
	}
	column := func(f field) int {
		return slices.IndexFunc(l.header, func(name string) bool { return slices.Contains(f, fold(name)) })
	}
	id, byRole := column(p.id), column(p.role) >= 0 && column(p.text) >= 0
	for line := range strings.Lines(rest) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		cells := l.split(line)
		whole := len(cells) >= len(l.header)
		if byRole {
			if _, _, known := p.roleOf(asObject(rowOf(l.header, cells))); whole && known {
				return true
			}
		} else if !whole || id < 0 || formOf(cells[id]) != formOf(opening[id]) || !strings.ContainsFunc(line, unicode.IsLetter) {
			return false
		}
	}
	return !byRole && strings.TrimSpace(rest) != ""
}

// formOf is what the ids of one log have in common: their signs, and whether they have digits.
func formOf(id string) string {
	signs := strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && unicode.In(r, unicode.Letter, unicode.Digit) {
			return -1
		}
		return r
	}, id)
	return fmt.Sprint(signs, strings.ContainsAny(id, "0123456789") || len(id) == 1)
}

// literalCells reads one line whose quotes are part of the text, as in a 5" screen.
func (l layout) literalCells(line string) (cells []string, broken bool) {
	if cells = l.split(line); len(cells) >= len(l.header) && len(trimCells(cells)) <= len(l.header) {
		// A cell that opens a quote and never closes it is cut short.
		return cells, slices.ContainsFunc(cells, func(cell string) bool { return strings.HasPrefix(cell, `"`) && strings.Count(cell, `"`) == 1 })
	}
	cells, err := l.newReader(strings.NewReader(line), true).Read()
	return cells, err != nil || len(cells) < len(l.header)
}

// tape keeps what the CSV reader has taken and not yet made a row of, and refuses to keep more than a record may have.
type tape struct {
	in           io.Reader
	kept, replay bytes.Buffer
	err          error
}

// rewind readies the tape for a new reader, which begins with text that the last one had made a row of.
func (t *tape) rewind(text string) {
	t.replay = *bytes.NewBuffer(slices.Concat([]byte(text), t.kept.Bytes(), t.replay.Bytes()))
	t.kept.Reset()
}

func (t *tape) Read(p []byte) (int, error) {
	if t.kept.Len() > maxRecordBytes {
		t.err = fmt.Errorf("%w, or a quote is not closed", errTooLarge)
		return 0, t.err
	}
	in := t.in
	if t.replay.Len() > 0 {
		in = &t.replay
	}
	n, err := in.Read(p)
	t.kept.Write(p[:n])
	if err != nil && !errors.Is(err, io.EOF) {
		t.err = err
	}
	return n, err
}
