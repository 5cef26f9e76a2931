package text

import (
	"hash/fnv"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Terms is a sorted set of hashed words.
type Terms []uint32

// TermsOf gives the content words of s, with each two neighbouring Chinese
// characters counted as a word, and apart from them its runs of digits.
func TermsOf(s string) (words, numbers Terms) {
	const stemLength = 5
	hash := func(term []rune) uint32 {
		h := fnv.New32a()
		_, _ = h.Write([]byte(string(term)))
		return h.Sum32()
	}
	class := func(r rune) int {
		return slices.Index([]bool{unicode.IsDigit(r), unicode.Is(unicode.Han, r), unicode.IsLetter(r), true}, true)
	}
	runes := []rune(strings.ToLower(width.Fold.String(s)))
	for len(runes) > 0 {
		kind, n := class(runes[0]), 1
		for n < len(runes) && class(runes[n]) == kind {
			n++
		}
		switch run := runes[:n]; {
		case kind == 0:
			numbers = append(numbers, hash(run))
		case kind == 1:
			for i := range max(1, n-1) {
				words = append(words, hash(run[i:min(n, i+2)]))
			}
		case kind == 2 && n > 1 && !englishWords[string(run)]:
			words = append(words, hash(run[:min(n, stemLength)]))
		}
		runes = runes[n:]
	}
	slices.Sort(words)
	slices.Sort(numbers)
	return slices.Compact(words), slices.Compact(numbers)
}

var denial = regexp.MustCompile(`(?i)\b(no|not|never|cannot|unable)\b|n['’]t|不|没|未|无`)

// Denies says whether s has a word of negation.
func Denies(s string) bool { return denial.MatchString(s) }

// Shared counts the terms that both sets have.
func (t Terms) Shared(other Terms) int {
	n := 0
	for _, term := range t {
		if _, found := slices.BinarySearch(other, term); found {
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
func (t Terms) Without(other Terms) Terms {
	return slices.DeleteFunc(slices.Clone(t), func(term uint32) bool {
		_, found := slices.BinarySearch(other, term)
		return found
	})
}
