package text

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"dialogeval/pipeline/dialog"
)

// Span places a piece of s, which is the text of the given message.
func (p Piece) Span(message int, s string) dialog.Span {
	start, end := CodePoints(s, p.Start, p.End)
	return dialog.Span{Message: message, Start: start, End: end}
}

// Whole is all of s as a piece.
func Whole(s string) Piece { return Piece{s, 0, len(s)} }

// ClosestPart is a short s whole, or else its sentence that shares most with other.
func ClosestPart(s, other string) Piece {
	const shortBytes = 200
	if sentences := byOverlap(s, other); len(s) > shortBytes && len(sentences) > 0 {
		return sentences[0]
	}
	return Whole(s)
}

// Closest shortens s to about the given size, by keeping the sentences that share most with other.
func Closest(s, other string, bytes int) string {
	if len(s) <= bytes {
		return s
	}
	var kept []Piece
	for _, sentence := range byOverlap(s, other) {
		if len(kept) > 0 && len(sentence.Text) > bytes {
			break
		}
		kept, bytes = append(kept, sentence), bytes-len(sentence.Text)
	}
	slices.SortFunc(kept, func(a, b Piece) int { return a.Start - b.Start })
	parts := make([]string, len(kept))
	for i, sentence := range kept {
		parts[i] = sentence.Text
	}
	return strings.Join(parts, " ")
}

func byOverlap(s, other string) []Piece {
	wanted, _ := TermsOf(other)
	sentences := Sentences(s)
	shared := map[int]int{}
	for _, sentence := range sentences {
		words, numbers := TermsOf(sentence.Text)
		shared[sentence.Start] = 2*words.Shared(wanted) + min(len(numbers), 1)
	}
	slices.SortStableFunc(sentences, func(a, b Piece) int { return cmp.Compare(shared[b.Start], shared[a.Start]) })
	return sentences
}

// Quote puts the start of s in quotation marks. It never cuts within a number
// or an address, whose stump masking would not know.
func Quote(s string) string {
	const longest = 140
	runes := []rune(strings.TrimSpace(s))
	if len(runes) <= longest {
		return "“" + string(runes) + "”"
	}
	start := strings.TrimRightFunc(string(runes[:longest]), func(r rune) bool { return r < unicode.MaxASCII && r != ' ' })
	return "“" + strings.TrimRightFunc(start, func(r rune) bool { return !unicode.IsLetter(r) }) + "…”"
}
