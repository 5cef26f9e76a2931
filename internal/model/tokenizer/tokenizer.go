// Package tokenizer turns text into the token ids that Hugging Face's
// tokenizers give, for WordPiece, Unigram and byte-level BPE vocabularies.
package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"
)

// Tokenizer is safe for concurrent use.
type Tokenizer struct {
	vocabulary vocabulary
	added      []addedToken
	start, end int32
	// BERT puts one separator between the texts of a pair, and RoBERTa two.
	separators int
}

type vocabulary interface {
	appendIDs(ids []int32, text string) []int32
	id(piece string) (int32, bool)
}

type addedToken struct {
	ID      int32  `json:"id"`
	Content string `json:"content"`
	LStrip  bool   `json:"lstrip"`
}

// file is the part of tokenizer.json that the three vocabularies need.
type file struct {
	Added      []addedToken `json:"added_tokens"`
	Normalizer struct {
		Type      string `json:"type"`
		Lowercase bool   `json:"lowercase"`
		CharsMap  []byte `json:"precompiled_charsmap"`
	} `json:"normalizer"`
	Model struct {
		Type         string          `json:"type"`
		Vocab        json.RawMessage `json:"vocab"`
		Merges       []string        `json:"merges"`
		UnknownToken string          `json:"unk_token"`
		UnknownID    int32           `json:"unk_id"`
	} `json:"model"`
}

// Load reads a tokenizer.json.
func Load(path string) (*Tokenizer, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := parse(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

func parse(content []byte) (*Tokenizer, error) {
	var f file
	err := json.Unmarshal(content, &f)
	if err != nil {
		return nil, err
	}
	t := &Tokenizer{added: f.Added}
	switch kind := f.Model.Type + "/" + f.Normalizer.Type; kind {
	case "WordPiece/BertNormalizer":
		t.vocabulary, err = newWordPiece(&f)
	case "Unigram/Precompiled":
		t.vocabulary, err = newUnigram(&f)
	case "BPE/":
		t.vocabulary, err = newBPE(&f)
	default:
		err = fmt.Errorf("the tokenizer is %s; want BERT's WordPiece, XLM-R's Unigram or RoBERTa's BPE", kind)
	}
	if err != nil {
		return nil, err
	}
	for i, frame := range [][2]string{{"[CLS]", "[SEP]"}, {"<s>", "</s>"}} {
		start, hasStart := t.vocabulary.id(frame[0])
		end, hasEnd := t.vocabulary.id(frame[1])
		if hasStart && hasEnd {
			t.start, t.end, t.separators = start, end, i+1
			return t, nil
		}
	}
	return nil, errors.New("the vocabulary has neither [CLS] and [SEP] nor <s> and </s>")
}

// ID finds the id of one piece of the vocabulary.
func (t *Tokenizer) ID(piece string) (int32, bool) { return t.vocabulary.id(piece) }

// Encode gives the ids of text, without the tokens that frame a sequence.
// As in the reference, a literal "</s>" or "[SEP]" is that special token.
func (t *Tokenizer) Encode(text string) []int32 {
	text = strings.ToValidUTF8(text, "\uFFFD")
	var ids []int32
	plain := 0
	for at := 0; at < len(text); at++ {
		if text[at] != '<' && text[at] != '[' {
			continue
		}
		i := slices.IndexFunc(t.added, func(a addedToken) bool { return strings.HasPrefix(text[at:], a.Content) })
		if i < 0 {
			continue
		}
		before := text[plain:at]
		if t.added[i].LStrip {
			before = strings.TrimRightFunc(before, unicode.IsSpace)
		}
		ids = append(t.vocabulary.appendIDs(ids, before), t.added[i].ID)
		plain = at + len(t.added[i].Content)
		at = plain - 1
	}
	return t.vocabulary.appendIDs(ids, text[plain:])
}

// Frame makes a sequence of ids, whatever their number.
func (t *Tokenizer) Frame(ids []int32) []int32 {
	return slices.Concat([]int32{t.start}, ids, []int32{t.end})
}

// Single is the sequence of the start of text, at most limit tokens long.
func (t *Tokenizer) Single(text string, limit int) (ids []int32, truncated bool) {
	ids = t.Encode(clip(text, limit))
	return t.Frame(ids[:min(len(ids), limit-2)]), len(ids) > limit-2
}

// Pair is the sequence of two texts, at most limit tokens long. The longer text is cut first.
func (t *Tokenizer) Pair(first, second string, limit int) []int32 {
	a, b := t.Encode(clip(first, limit)), t.Encode(clip(second, limit))
	room := limit - 2 - t.separators
	if len(a) > len(b) {
		b = b[:min(len(b), room/2)]
		a = a[:min(len(a), room-len(b))]
	} else {
		a = a[:min(len(a), room/2)]
		b = b[:min(len(b), room-len(a))]
	}
	return t.Frame(slices.Concat(a, slices.Repeat([]int32{t.end}, t.separators), b))
}

// clip spares the work on text that lies far past the last token to be kept.
func clip(text string, tokens int) string {
	const generousBytesPerToken = 32
	return text[:min(len(text), tokens*generousBytesPerToken)]
}
