package mask

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// span is a range of bytes.
type span struct{ start, end int }

// view is a text as the rules see it: full-width forms are narrow, every dash, space and quote is ASCII, a number
// spelt in Chinese numerals is digits, and JSON's escapes are undone, since tools log Chinese cue words that way.
type view struct {
	text string
	// offsets has, for each byte of text and for its end, the place in the original. It is nil if they are the same.
	offsets []int32
}

func newView(original string) view {
	if !strings.ContainsFunc(original, func(r rune) bool { return r == '\\' || r > unicode.MaxASCII }) {
		return view{text: original}
	}
	text := make([]byte, 0, len(original))
	offsets := make([]int32, 0, len(original)+1)
	spokenEnd := 0
	for at := 0; at < len(original); {
		r, size := decodeEscaped(original[at:])
		if at >= spokenEnd && numerals.hasRune(r) {
			if end := runEnd(original, at, len(original), numerals.hasRune); end-at >= minDigits*hanBytes {
				spokenEnd = end
			}
		}
		switch narrow := width.LookupRune(r).Folded(); {
		case r <= unicode.MaxASCII:
		case at < spokenEnd:
			r = rune("01234567891"[strings.IndexRune(numerals.all()[0], r)/hanBytes])
		case unicode.Is(unicode.Pd, r):
			r = '-'
		case unicode.IsSpace(r):
			r = ' '
		case strings.ContainsRune("“”「」", r):
			r = '"'
		case r == '‘' || r == '’':
			r = '\''
		case r == '、':
			r = ','
		case narrow != 0:
			r = narrow
		}
		for text = utf8.AppendRune(text, r); len(offsets) < len(text); {
			offsets = append(offsets, int32(at))
		}
		at += size
	}
	return view{string(text), append(offsets, int32(len(original)))}
}

func decodeEscaped(s string) (r rune, size int) {
	if len(s) > 1 && s[0] == '\\' {
		switch s[1] {
		case 'n', 'r':
			return '\n', 2
		case 't':
			return ' ', 2
		case '"', '\\', '/':
			return rune(s[1]), 2
		case 'u':
			if code, err := strconv.ParseUint(s[2:min(6, len(s))], 16, 16); err == nil && len(s) >= 6 {
				return rune(code), 6
			}
		}
	}
	return utf8.DecodeRuneInString(s)
}

// source gives the bytes of the original that the rune r at offset i came from.
func (v view) source(i int, r rune) span {
	end := min(i+utf8.RuneLen(r), len(v.text))
	if v.offsets == nil {
		return span{i, end}
	}
	return span{int(v.offsets[i]), int(v.offsets[end])}
}

// canvas collects the bytes of a text that are to be hidden.
type canvas struct {
	original string
	hidden   []bool
}

func (c *canvas) hide(s span) {
	if c.hidden == nil {
		c.hidden = make([]bool, len(c.original))
	}
	for i := s.start; i < s.end; i++ {
		c.hidden[i] = true
	}
}

// hideItem leaves the punctuation of all but a secret, so that a reader can tell what stood there.
func (c *canvas) hideItem(v view, it item) {
	for i, r := range v.text[it.start:it.end] {
		if it.kind == secretCue || isAlphanumeric(r) {
			c.hide(v.source(it.start+i, r))
		}
	}
}

func (c *canvas) show(s span) {
	if c.hidden != nil {
		clear(c.hidden[s.start:s.end])
	}
}

func (c *canvas) String() string {
	if c.hidden == nil {
		return c.original
	}
	var out strings.Builder
	for i, r := range c.original {
		if c.hidden[i] {
			r = star
		}
		out.WriteRune(r)
	}
	return out.String()
}
