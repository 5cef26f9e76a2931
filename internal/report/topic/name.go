package topic

import (
	"maps"
	"math"
	"slices"
	"strings"

	"dialogeval/internal/lang"
)

const (
	// A name has up to namePhrases phrases. All but the first must occur in rarestPhrase of the topic's requests.
	namePhrases, rarestPhrase = 3, 0.3
	// A word takes in a neighbour that stands beside it in usualNeighbour of its uses, up to these lengths.
	usualNeighbour              = 0.6
	phraseWords, phraseHanRunes = 3, 6
)

// namer knows in how many requests each content word occurs.
type namer struct {
	texts    []string
	requests map[string]int
}

func newNamer(texts []string) namer {
	n := namer{texts, map[string]int{}}
	for _, text := range texts {
		for _, term := range lang.TermsOf(lang.Tokens(text)) {
			n.requests[term]++
		}
	}
	return n
}

// wording is a request's tokens. Those of content words are free until a phrase takes them.
type wording struct {
	tokens []lang.Token
	free   []bool
}

// use is the tokens of a word or a phrase in one request.
type use struct {
	*wording
	from, to int
}

func (u use) text() string {
	var text strings.Builder
	for i, t := range u.tokens[u.from:u.to] {
		if i > 0 && t.Class != lang.Han {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}

func (u use) isHan() bool { return u.tokens[u.from].Class == lang.Han }
func (u use) isFree() bool {
	return u.from >= 0 && u.to <= len(u.free) && !slices.Contains(u.free[u.from:u.to], false)
}

// name gives the phrases that many of the members have and few other requests.
func (n namer) name(members []int) string {
	uses := n.usesIn(members)
	terms := slices.Sorted(maps.Keys(uses))
	var phrases []string
	least, separator := 0, ", "
	for len(phrases) < namePhrases {
		var best []use
		most := 0.0
		for _, term := range terms {
			uses[term] = slices.DeleteFunc(uses[term], func(u use) bool { return !u.isFree() })
			if tells := float64(len(uses[term])) * math.Log1p(float64(len(n.texts))/float64(n.requests[term])); tells > most && len(uses[term]) >= least {
				best, most = uses[term], tells
			}
		}
		if best == nil {
			break
		}
		least = int(math.Ceil(rarestPhrase * float64(len(members))))
		phrase := grow(best)
		if phrases = append(phrases, commonest(phrase)[0].text()); phrase[0].isHan() {
			separator = "、"
		}
		for _, u := range slices.Concat(best, phrase) {
			clear(u.free[u.from:u.to])
		}
	}
	return strings.Join(phrases, separator)
}

// usesIn finds each content word's first use in each member. One Chinese character alone says too little.
func (n namer) usesIn(members []int) map[string][]use {
	uses := map[string][]use{}
	for _, i := range members {
		w := &wording{tokens: lang.Tokens(n.texts[i])}
		w.free = make([]bool, len(w.tokens))
		lang.EachTerm(w.tokens, func(term string, from, to int) {
			for at := from; at < to; at++ {
				w.free[at] = true
			}
			u, earlier := use{w, from, to}, uses[term]
			if (to-from > 1 || !u.isHan()) && (len(earlier) == 0 || earlier[len(earlier)-1].wording != w) {
				uses[term] = append(earlier, u)
			}
		})
	}
	return uses
}

// grow widens a word to the phrase that it usually stands in. In Chinese, that also makes a whole word of a pair of characters.
func grow(uses []use) []use {
	enough, longest := max(2, int(math.Ceil(usualNeighbour*float64(len(uses))))), phraseWords
	if uses[0].isHan() {
		longest = phraseHanRunes
	}
	for _, step := range []struct{ left, right int }{{0, 1}, {1, 0}} {
		for {
			var wider []use
			for _, u := range uses {
				if u = (use{u.wording, u.from - step.left, u.to + step.right}); u.isFree() && u.to-u.from <= longest {
					wider = append(wider, u)
				}
			}
			if wider = commonest(wider); len(wider) < enough {
				break
			}
			uses = wider
		}
	}
	return uses
}

// commonest keeps the uses with the most frequent spelling.
func commonest(uses []use) (best []use) {
	alike := map[string][]use{}
	for _, u := range uses {
		text := u.text()
		if alike[text] = append(alike[text], u); len(alike[text]) > len(best) {
			best = alike[text]
		}
	}
	return best
}
