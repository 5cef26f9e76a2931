package mask

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isDigit(c byte) bool   { return c >= '0' && c <= '9' }
func isCapital(c byte) bool { return c >= 'A' && c <= 'Z' }
func isLetter(c byte) bool  { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isHan(r rune) bool     { return r >= 0x3400 && unicode.Is(unicode.Han, r) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isSpelling tells the letters of scripts that part their words by spaces.
func isSpelling(r rune) bool { return unicode.IsLetter(r) && !isHan(r) }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }
func allDigits(text string) bool {
	return text != "" && strings.Trim(text, "0123456789") == ""
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// skip gives the place of the first byte from i on that is not in set.
func skip(text string, i int, set string) int {
	return len(text) - len(strings.TrimLeft(text[i:], set))
}

// runEnd gives the end of the run of runes from i on that belong. It looks no further than limit bytes.
func runEnd(text string, i, limit int, belongs func(rune) bool) int {
	for at, r := range text[i:] {
		if at >= limit || !belongs(r) {
			return i + at
		}
	}
	return len(text)
}

// ahead is the text from i on, up to about limit bytes.
func ahead(text string, i, limit int) string {
	end := min(len(text), i+limit)
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	return text[i:end]
}

// behind is the text before i, up to limit bytes.
func behind(text string, i, limit int) string {
	start := max(0, i-limit)
	for start < i && !utf8.RuneStart(text[start]) {
		start++
	}
	return text[start:i]
}

// sentenceEnd gives the place at which the text's first sentence, or its first JSON value, ends.
func sentenceEnd(text string) int {
	for i, r := range text {
		next := text[i+1:]
		switch r {
		case '。', '?', ';', '\n':
			return i
		case '.', '!':
			if strings.HasPrefix(next, " ") || isHan(firstRune(next)) {
				return i
			}
		case ',':
			if strings.HasPrefix(next, `"`) || strings.HasPrefix(next, ` "`) || strings.HasPrefix(next, ` '`) {
				return i
			}
		}
	}
	return len(text)
}

// endsClause says whether nothing but punctuation, or the end, comes next.
func endsClause(rest string) bool {
	return !isAlphanumeric(firstRune(strings.TrimLeft(ahead(rest, 0, 8), " ")))
}
