package text

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// Piece is a part of a text, with its place in bytes.
type Piece struct {
	Text       string
	Start, End int
}

// Unicode's rules end a sentence after a title or a list number.
var falseEnd = regexp.MustCompile(`(?:\b(?:Mr|Mrs|Ms|Dr|St|vs|approx|e\.g|i\.e)|^\s*\d{1,2})\. *$`)

// Sentences cuts s into sentences and lines, without the space around them.
func Sentences(s string) []Piece {
	var pieces []Piece
	start := 0
	for found := sentences.FromString(s); found.Next(); {
		end := found.End()
		if end < len(s) && falseEnd.MatchString(s[max(found.Start(), end-12):end]) {
			continue
		}
		if trimmed := strings.TrimLeftFunc(s[start:end], unicode.IsSpace); trimmed != "" {
			from := end - len(trimmed)
			trimmed = strings.TrimRightFunc(trimmed, unicode.IsSpace)
			pieces = append(pieces, Piece{trimmed, from, from + len(trimmed)})
		}
		start = end
	}
	return pieces
}

// CodePoints turns byte offsets of s into the code-point offsets that findings use.
func CodePoints(s string, start, end int) (int, int) {
	from := utf8.RuneCountInString(s[:start])
	return from, from + utf8.RuneCountInString(s[start:end])
}
