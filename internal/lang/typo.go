package lang

import (
	"strings"
	"sync"

	"dialogeval/internal/memo"
)

// shortestMended is the length from which swapping two letters of a word hardly ever makes another.
const shortestMended = 6

// vocabulary holds the English words of every list.
var vocabulary = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for _, file := range lists() {
		for _, list := range file[English] {
			for _, phrases := range list {
				for word := range strings.FieldsSeq(strings.ReplaceAll(phrases, ",", " ")) {
					words[word] = true
				}
			}
		}
	}
	return words
})

var unswapped = memo.Of(256<<10, func(word string) string {
	for i := 1; i+1 < len(word) && !vocabulary()[word]; i++ {
		if other := word[:i] + word[i+1:i+2] + word[i:i+1] + word[i+2:]; vocabulary()[other] {
			return other
		}
	}
	return word
})

// mend undoes a swap of two neighbouring letters in a word of the lists, as in "cnacelled".
func mend(word string) string {
	if len(word) < shortestMended {
		return word
	}
	return unswapped(word)
}
