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

// view is a text as the rules see it: full-width forms are narrow, every dash and space is ASCII, and
// JSON's escapes are undone, since tools log Chinese cue words that way.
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
	for at := 0; at < len(original); {
		r, size := decodeEscaped(original[at:])
		switch narrow := width.LookupRune(r).Folded(); {
		case r <= unicode.MaxASCII:
		case unicode.Is(unicode.Pd, r):
			r = '-'
		case unicode.IsSpace(r):
			r = ' '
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
		case '"', '\\':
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
	if v.offsets == nil {
		return span{i, i + utf8.RuneLen(r)}
	}
	return span{int(v.offsets[i]), int(v.offsets[i+utf8.RuneLen(r)])}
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
