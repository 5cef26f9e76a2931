package lang

import (
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"dialogeval/internal/memo"
)

// Stem is the stem of an English word in lower case.
var Stem = memo.Of(256<<10, func(word string) string { return english.Stem(word, true) })

// Terms is a sorted set of content words: English stems, pairs of Chinese characters, and the glossary's names.
type Terms []string

var stopWords = Words("text", "stop-words")

// EachTerm calls found with each content word and the indexes of its tokens, in their order.
func EachTerm(tokens []Token, found func(term string, from, to int)) {
	content := func(i int) bool {
		stop, _ := stopWords().At(tokens, i)
		return i < len(tokens) && tokens[i].Class == Han && stop == ""
	}
	for i, paired := 0, false; i < len(tokens); {
		name, end := glossary().At(tokens, i)
		stop, stopEnd := stopWords().At(tokens, i)
		t := tokens[i]
		switch {
		case name != "" && end >= stopEnd:
			found(name, i, end)
			i, paired = end, false
			continue
		case stop != "":
			i, paired = stopEnd, false
			continue
		case t.Class == Word && len(t.Text) > 1:
			// Other forms of a word that the glossary lists share its name.
			stem := Stem(t.Text)
			if name := glossary().Name(stem); name != "" {
				stem = name
			}
			found(stem, i, i+1)
		case t.Class == Han && content(i+1):
			found(t.Text+tokens[i+1].Text, i, i+2)
			i, paired = i+1, true
			continue
		case t.Class == Han && !paired:
			found(t.Text, i, i+1)
		}
		i, paired = i+1, false
	}
}

// TermsOf gives the content words among tokens.
func TermsOf(tokens []Token) (terms Terms) {
	EachTerm(tokens, func(term string, _, _ int) { terms = append(terms, term) })
	return NewTerms(terms)
}

// NewTerms makes a set of the lists.
func NewTerms(lists ...[]string) Terms {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// Choice splits a glossary name such as "colour/red" into a set of alternatives and its member.
func Choice(term string) (set, member string, ok bool) { return strings.Cut(term, "/") }

// Has says whether the set holds a term.
func (t Terms) Has(term string) bool {
	_, found := slices.BinarySearch(t, term)
	return found
}

// Shared counts the terms that both sets have.
func (t Terms) Shared(other Terms) (n int) {
	if len(other) < len(t) {
		t, other = other, t
	}
	for _, term := range t {
		if other.Has(term) {
			n++
		}
	}
	return n
}

// Covered is the share of t that other has too, and 0 for an empty t.
func (t Terms) Covered(other Terms) float64 {
	return float64(t.Shared(other)) / float64(max(1, len(t)))
}

// Without gives the terms that other lacks.
func (t Terms) Without(other Terms) Terms { return slices.DeleteFunc(slices.Clone(t), other.Has) }

// glossary gives one name to the words for one thing in both languages, so that a Chinese reply can be linked to an English record.
// A name such as "colour/red" is one of a set of alternatives.
var glossary = Words("text", "glossary")
