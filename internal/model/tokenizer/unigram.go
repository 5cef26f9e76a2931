package tokenizer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	wordStart      = "▁"
	unknownPenalty = 10
)

type unigram struct {
	chars        charsMap
	pieces       map[string]int32
	scores       []float64
	longest      int
	unknown      int32
	unknownScore float64
}

func newUnigram(f *file) (*unigram, error) {
	chars, err := newCharsMap(f.Normalizer.CharsMap)
	if err != nil {
		return nil, err
	}
	var entries [][2]scalar
	if err := json.Unmarshal(f.Model.Vocab, &entries); err != nil {
		return nil, err
	}
	u := &unigram{chars: chars, pieces: make(map[string]int32, len(entries)), scores: make([]float64, len(entries)), unknown: f.Model.UnknownID}
	for id, entry := range entries {
		if u.scores[id], err = strconv.ParseFloat(string(entry[1]), 64); err != nil {
			return nil, fmt.Errorf("piece %d: %w", id, err)
		}
		u.pieces[string(entry[0])] = int32(id)
		u.longest = max(u.longest, len(entry[0]))
		u.unknownScore = min(u.unknownScore, u.scores[id]-unknownPenalty)
	}
	return u, nil
}

// scalar is the text of a JSON string or number.
type scalar string

func (s *scalar) UnmarshalJSON(raw []byte) error {
	if slices.Contains(raw, '\\') {
		return json.Unmarshal(raw, (*string)(s))
	}
	*s = scalar(strings.Trim(string(raw), `"`))
	return nil
}

func (u *unigram) id(piece string) (int32, bool) {
	id, ok := u.pieces[piece]
	return id, ok
}

func (u *unigram) appendIDs(ids []int32, text string) []int32 {
	for field := range strings.FieldsSeq(u.chars.normalize(text)) {
		for word := range strings.SplitSeq(strings.TrimPrefix(field, wordStart), wordStart) {
			ids = u.appendWord(ids, wordStart+word)
		}
	}
	return ids
}

// appendWord finds the likeliest pieces by Viterbi's method. Unknown characters in a row become one token.
func (u *unigram) appendWord(ids []int32, word string) []int32 {
	type path struct {
		score   float64
		from    int
		id      int32
		reached bool
	}
	best := make([]path, len(word)+1)
	offer := func(from, to int, id int32, score float64) {
		if score += best[from].score; !best[to].reached || score > best[to].score {
			best[to] = path{score, from, id, true}
		}
	}
	for from, r := range word {
		next := from + utf8.RuneLen(r)
		for to := next; to <= min(len(word), from+u.longest); to++ {
			if to < len(word) && !utf8.RuneStart(word[to]) {
				continue
			}
			if id, ok := u.pieces[word[from:to]]; ok {
				offer(from, to, id, u.scores[id])
			} else if to == next {
				offer(from, to, u.unknown, u.unknownScore)
			}
		}
	}
	before := len(ids)
	for at := len(word); at > 0; at = best[at].from {
		if id := best[at].id; id != u.unknown || len(ids) == before || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids[before:])
	return ids
}
