package tokenizer

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// bpe is GPT-2's byte-level encoding, as RoBERTa uses it.
type bpe struct {
	pieces  map[string]int32
	byteIDs [256]int32
	merges  map[[2]int32]merge
}

type merge struct {
	rank int
	id   int32
}

func newBPE(f *file) (*bpe, error) {
	b := &bpe{merges: make(map[[2]int32]merge, len(f.Model.Merges))}
	if err := json.Unmarshal(f.Model.Vocab, &b.pieces); err != nil {
		return nil, err
	}
	// The vocabulary spells each byte that does not print as a character from U+0100 up.
	standIn := rune(256)
	for i := range b.byteIDs {
		r := rune(i)
		if r == ' ' || !unicode.IsPrint(r) {
			r = standIn
			standIn++
		}
		b.byteIDs[i] = b.pieces[string(r)]
	}
	for rank, line := range f.Model.Merges {
		left, right, _ := strings.Cut(line, " ")
		b.merges[[2]int32{b.pieces[left], b.pieces[right]}] = merge{rank, b.pieces[left+right]}
	}
	return b, nil
}

func (b *bpe) id(piece string) (int32, bool) {
	id, ok := b.pieces[piece]
	return id, ok
}

var bpeWord = regexp.MustCompile(`^(?:'(?:[stmd]|re|ve|ll)| ?\pL+| ?\pN+| ?[^\t-\r\x85\pZ\pL\pN]+|[\t-\r\x85\pZ]+)`)

func (b *bpe) appendIDs(ids []int32, text string) []int32 {
	for text != "" {
		word := bpeWord.FindString(text)
		// The reference's look-ahead leaves the last of several spaces to the next word.
		if last, size := utf8.DecodeLastRuneInString(word); unicode.IsSpace(last) && size < len(word) && len(word) < len(text) {
			word = word[:len(word)-size]
		}
		ids = append(ids, b.merged(word)...)
		text = text[len(word):]
	}
	return ids
}

func (b *bpe) merged(word string) []int32 {
	ids := make([]int32, len(word))
	for i := range ids {
		ids[i] = b.byteIDs[word[i]]
	}
	for {
		at, first := -1, merge{}
		for i := range len(ids) - 1 {
			if m, ok := b.merges[[2]int32{ids[i], ids[i+1]}]; ok && (at < 0 || m.rank < first.rank) {
				at, first = i, m
			}
		}
		if at < 0 {
			return ids
		}
		ids = slices.Replace(ids, at, at+2, first.id)
	}
}
