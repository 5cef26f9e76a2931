package tokenizer

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const longestWord = 100 // in characters; a longer word is unknown

type wordPiece struct {
	pieces    map[string]int32
	unknown   int32
	lowercase bool
}

func newWordPiece(f *file) (*wordPiece, error) {
	w := &wordPiece{lowercase: f.Normalizer.Lowercase}
	err := json.Unmarshal(f.Model.Vocab, &w.pieces)
	w.unknown = w.pieces[f.Model.UnknownToken]
	return w, err
}

func (w *wordPiece) id(piece string) (int32, bool) {
	id, ok := w.pieces[piece]
	return id, ok
}

func (w *wordPiece) appendIDs(ids []int32, text string) []int32 {
	for word := range strings.FieldsSeq(w.spaced(text)) {
		ids = w.appendWord(ids, word)
	}
	return ids
}

// spaced normalises text as BERT does, and puts spaces around each sign and ideograph.
func (w *wordPiece) spaced(text string) string {
	if w.lowercase {
		text = norm.NFD.String(text)
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			out.WriteByte(' ')
		case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
		case w.lowercase && unicode.Is(unicode.Mn, r):
		case unicode.IsPunct(r) || r < unicode.MaxASCII && unicode.IsSymbol(r) || unicode.Is(ideographs, r):
			out.WriteString(" " + string(r) + " ")
		case w.lowercase:
			out.WriteRune(unicode.ToLower(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// ideographs are the blocks that BERT takes for Chinese, which differ from Unicode's Han script.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3400, Hi: 0x4DBF, Stride: 1}, {Lo: 0x4E00, Hi: 0x9FFF, Stride: 1}, {Lo: 0xF900, Hi: 0xFAFF, Stride: 1}},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1}, {Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1}, {Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

func (w *wordPiece) appendWord(ids []int32, word string) []int32 {
	if utf8.RuneCountInString(word) > longestWord {
		return append(ids, w.unknown)
	}
	before := len(ids)
	for prefix := ""; word != ""; prefix = "##" {
		end := len(word)
		for ; end > 0; end-- {
			if id, ok := w.pieces[prefix+word[:end]]; ok {
				ids = append(ids, id)
				break
			}
		}
		if end == 0 {
			return append(ids[:before], w.unknown)
		}
		word = word[end:]
	}
	return ids
}
