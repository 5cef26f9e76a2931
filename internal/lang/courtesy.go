package lang

import (
	"slices"
	"strings"

	"dialogeval/internal/memo"
)

// courtesy matches the words of a clause or a sentence, joined by spaces in English and by nothing in Chinese.
var courtesy = Pattern("courtesy")

// longestCourtesy is in tokens.
const longestCourtesy = 32

func isCourtesy(tokens []Token) bool {
	if len(tokens) > longestCourtesy {
		return false
	}
	var words strings.Builder
	for _, t := range tokens {
		switch {
		case t.Class == Mark:
			continue
		case t.Class != Word && t.Class != Han:
			return false
		case t.Class == Word && words.Len() > 0:
			words.WriteByte(' ')
		}
		words.WriteString(t.Text)
	}
	return matchesCourtesy(words.String())
}

var matchesCourtesy = memo.Of(256<<10, func(words string) bool { return courtesy().MatchString(words) })

// add appends a sentence, with the courtesies at its two ends set apart.
func (t *Text) add(layout Sentence, tokens []Token) {
	put := func(part []Token, courtesy bool) {
		if slices.ContainsFunc(part, func(t Token) bool { return t.Class != Mark }) {
			layout.Tokens, layout.Start, layout.End, layout.Courtesy = part, part[0].Start, part[len(part)-1].End, courtesy
			t.Sentences = append(t.Sentences, layout)
		}
	}
	var pauses []int
	for i := 1; i < len(tokens); i++ {
		before, spaced := tokens[i-1], tokens[i].Start > tokens[i-1].End
		if before.Text == "," || before.Text == "—" || before.Text == "-" && spaced || before.Class == Han && tokens[i].Class == Han && spaced {
			pauses = append(pauses, i)
		}
	}
	from := 0
	for n := 0; !isCourtesy(tokens[from:]); n++ {
		if n == len(pauses) || !isCourtesy(tokens[from:pauses[n]]) && !addresses(tokens[from:pauses[n]], from) {
			to := len(tokens)
			for _, pause := range slices.Backward(pauses[n:]) {
				if isCourtesy(tokens[pause:to]) {
					to = pause
				}
			}
			put(tokens[from:to], from > 0 && addresses(tokens[from:to], from) && to == len(tokens))
			put(tokens[to:], true)
			return
		}
		put(tokens[from:pauses[n]], true)
		from = pauses[n]
	}
	put(tokens[from:], true)
}

// addresses finds the name after a greeting, as in "Hello, Sam!".
func addresses(clause []Token, at int) bool {
	return at > 0 && len(clause) <= 3 && !Denies(clause) && !slices.ContainsFunc(clause, func(t Token) bool { return t.Class != Mark && (t.Class != Word || !t.Capital) })
}
