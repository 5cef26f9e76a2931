package lang

import (
	"slices"
	"strings"
	"unicode"
)

// Closest shortens s to about the given bytes, by keeping the sentences that share most with other.
func Closest(s, other string, bytes int) string {
	if len(s) <= bytes {
		return Plain(Fold(s))
	}
	text, wanted := Read(s), TermsOf(Tokens(other))
	sentences, shared := text.Core(), map[int]int{}
	for _, sentence := range sentences {
		shared[sentence.Start] = TermsOf(sentence.Tokens).Shared(wanted)
	}
	slices.SortStableFunc(sentences, func(a, b Sentence) int { return shared[b.Start] - shared[a.Start] })
	for n, sentence := range sentences {
		if bytes -= len(text.Plain(sentence)); n > 0 && bytes < 0 {
			sentences = sentences[:n]
			break
		}
	}
	slices.SortFunc(sentences, func(a, b Sentence) int { return a.Start - b.Start })
	parts := make([]string, len(sentences))
	for i, sentence := range sentences {
		parts[i] = text.Plain(sentence)
	}
	return strings.Join(parts, " ")
}

// Quote puts the start of s in quotation marks, on one line and without Markdown. It never cuts
// within a number or an address, whose stump masking would not know.
func Quote(s string) string {
	const longest = 140
	runes := []rune(s)
	blankMarkup(runes)
	if runes = []rune(Plain(runes)); len(runes) <= longest {
		return "“" + string(runes) + "”"
	}
	start := strings.TrimRightFunc(string(runes[:longest]), func(r rune) bool { return r < unicode.MaxASCII && r != ' ' })
	return "“" + strings.TrimRightFunc(start, func(r rune) bool { return !unicode.IsLetter(r) }) + "…”"
}
