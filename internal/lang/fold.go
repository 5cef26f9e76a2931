package lang

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// traditional lists each Traditional character before its Simplified form.
//
//go:embed zh/traditional.txt
var traditional string

var simplified = sync.OnceValue(func() map[rune]rune {
	table := map[rune]rune{}
	for pair := range strings.FieldsSeq(traditional) {
		runes := []rune(pair)
		table[runes[0]] = runes[1]
	}
	return table
})

// Fold gives one spelling to widths, quotes and Traditional characters, and blanks emoji and Markdown emphasis.
// It maps each code point to one, so that places in the folded text hold in the original.
func Fold(s string) []rune {
	runes := []rune(s)
	for i, r := range runes {
		if r >= utf8.RuneSelf {
			runes[i] = fold(r)
		}
	}
	blankMarkup(runes)
	return runes
}

// blank stands where something was taken out. It parts no words, and Plain drops it.
const blank = '\u200b'

func fold(r rune) rune {
	switch r {
	case '，': // it parts clauses, and never the thousands of a number
		return r
	case '’', '‘':
		return '\''
	case '“', '”':
		return '"'
	case '–', '−', '‑':
		return '-'
	}
	if to, ok := simplified()[r]; ok {
		return to
	}
	if unicode.Is(unicode.So, r) && r > '→' || unicode.In(r, unicode.Variation_Selector, unicode.Cf) || r >= 0x1F3FB && r <= 0x1F3FF {
		return blank
	}
	if narrow := width.LookupRune(r).Folded(); narrow != 0 {
		return narrow
	}
	return r
}

// blankMarkup leaves the stars of a product, a bullet or a masked number.
func blankMarkup(runes []rune) {
	for i, bold := 0, false; i < len(runes); {
		r, end := runes[i], i+1
		for (r == '*' || r == '#' || r == '`' || r == '_') && end < len(runes) && runes[end] == r {
			end++
		}
		heading := r == '#' && (i == 0 || runes[i-1] == '\n') && end < len(runes) && runes[end] == ' '
		// One bold run may end just where the next begins.
		seam := bold && r == '*' && end-i == 4 && end < len(runes) && runes[i-1] != ' ' && (!unicode.IsDigit(runes[i-1]) || !unicode.IsDigit(runes[end]))
		bold = bold != (r == '*' && end-i == 2)
		if r == '`' || heading || seam || (r == '*' || r == '_') && end-i == 2 {
			for ; i < end; i++ {
				runes[i] = blank
			}
		}
		i = end
	}
}

// Plain spells folded text on one line.
func Plain(folded []rune) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(string(folded), string(blank), "")), " ")
}
