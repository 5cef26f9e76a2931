// Package display keeps text from a log plain text in a terminal, in Markdown and in a spreadsheet.
package display

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Text replaces whatever could steer a terminal. Line breaks and tabs stay.
func Text(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Line is Text on one line.
func Line(s string) string { return Text(strings.Join(strings.Fields(s), " ")) }

// Clip is Line in at most so many terminal columns.
func Clip(s string, columns int) string {
	s = Line(s)
	if uniseg.StringWidth(s) <= columns {
		return s
	}
	end := 0
	for letters := uniseg.NewGraphemes(s); letters.Next(); {
		if columns -= letters.Width(); columns < 1 {
			break
		}
		_, end = letters.Positions()
	}
	return s[:end] + "…"
}

// Markdown is Line with nothing that Markdown would take for markup, a link or the end of a cell.
func Markdown(s string) string {
	var out strings.Builder
	runes := []rune(Line(s))
	inWord := func(at int) bool {
		return at >= 0 && at < len(runes) && unicode.In(runes[at], unicode.Letter, unicode.Digit)
	}
	for i, r := range runes {
		// Within a word, as in mean_score, an underscore is no markup.
		if strings.ContainsRune("\\`*[]<>|&~#!$", r) || r == '_' && (!inWord(i-1) || !inWord(i+1)) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return bareLinks.Replace(out.String())
}

var bareLinks = strings.NewReplacer("://", `\://`, "www.", `www\.`)

// Cell is Line with a quote before anything that a spreadsheet would run as a formula.
func Cell(s string) string {
	s = Line(s)
	if strings.IndexAny(s, "=+-@＝＋－＠") == 0 {
		return "'" + s
	}
	return s
}

// Count spells a count with its noun, which takes an s or, after y, ies.
func Count(n int, noun string) string {
	if stem, endsInY := strings.CutSuffix(noun, "y"); n != 1 && endsInY {
		noun = stem + "ies"
	} else if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number spells a count with commas between its thousands.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Table lines rows up in columns for a terminal, where a Chinese character is two columns wide.
// A row's last cell widens no column, so a short row can end in a remark.
func Table(indent string, rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			widths[i] = max(widths[i], uniseg.StringWidth(Line(cell)))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			cell = Line(cell)
			line += cell + strings.Repeat(" ", max(0, widths[i]-uniseg.StringWidth(cell))+2)
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// MarkdownTable writes rows as a table, of which the first is the header.
func MarkdownTable(rows [][]string) string {
	var out strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			out.WriteString("| " + Markdown(cell) + " ")
		}
		out.WriteString("|\n")
		if i == 0 {
			out.WriteString(strings.Repeat("| --- ", len(row)) + "|\n")
		}
	}
	return out.String()
}
