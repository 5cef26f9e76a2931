package cue

import (
	"slices"
	"strings"
	"unicode"

	"dialogeval/internal/lang"
)

// clausesOf cuts a text at its marks, in lower case, with the words of risk spelt right.
func clausesOf(said string) []string {
	clauses := strings.FieldsFunc(strings.ToLower(string(lang.Fold(said))), func(r rune) bool { return strings.ContainsRune(".,!?;。，…~\n", r) })
	for i, clause := range clauses {
		words := strings.Fields(strings.TrimFunc(lang.Plain([]rune(clause)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
		for n, word := range words {
			words[n] = respell(word)
		}
		clauses[i] = strings.Join(words, " ")
	}
	return clauses
}

// vitalWords are those that a typo must not hide.
var vitalWords = lang.Words("checks", "vital-words")

// respell mends a doubled, a dropped or a swapped letter. A short word may only have lost or gained a double, since "bill" is no "kill".
func respell(word string) string {
	const longWord = 6
	if vitalWords().Has(word) || len(word) < 3 || len(word) > 2*longWord {
		return word
	}
	squeezed := func(s string) string { return string(slices.Compact([]byte(s))) }
	for _, vital := range vitalWords().Openers() {
		if vital[0] != word[0] {
			continue
		}
		at := 0
		for at < min(len(word), len(vital)) && word[at] == vital[at] {
			at++
		}
		a, b := word[at:], vital[at:]
		swapped := len(a) > 1 && len(a) == len(b) && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
		edited := len(vital) >= longWord && a != "" && b != "" && (a[1:] == b || a == b[1:] || a[1:] == b[1:])
		if swapped || edited || squeezed(word) == squeezed(vital) {
			return vital
		}
	}
	return word
}
