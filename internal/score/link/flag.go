package link

import (
	"slices"
	"strings"

	"dialogeval/internal/lang"
)

// turnsOff are words that deny a thing without a negation.
var turnsOff = lang.Words("links", "turns-off")

// contrasts end the reach of a negation over a list.
var contrasts = lang.Words("links", "contrasts")

// A mention is the place at which a sentence names a yes-or-no field.
type mention struct {
	flag  *value
	token int
	// naming is how much of the field's key the sentence has.
	naming float64
}

// checkFlags compares the sentence with the yes-or-no fields that it names.
func (r Reply) checkFlags(c *Claim, s *statement) {
	f, mentions := c.Features, r.mentionedFlags(s)
	agrees := func(m mention) bool {
		part := s.partAround(m.token)
		// A word such as "optional" may stand for a no, but need not.
		return (lang.Denies(part) || plainlyOff().In(part, "any")) == m.flag.Negated || m.flag.Negated && turnsOff().In(part[max(0, len(part)-2*reachAfter):], "any")
	}
	var worst mention
	for _, m := range mentions {
		switch {
		// Another field may account for the same word: that of another record, or one that is named more fully.
		case slices.ContainsFunc(mentions, func(o mention) bool {
			return o.token == m.token && o.naming >= m.naming && o.flag.Unit == "" && agrees(o)
		}):
			f["flag_agrees"] = 1
		case m.flag.Unit != "" && agrees(m):
			f.Raise("flag_unknown_denied", m.naming)
		case m.naming >= worst.naming:
			worst = m
		}
	}
	if worst.flag == nil {
		return
	}
	f["flag_disagrees"] = worst.naming
	f.Flag("flag_is_empty", worst.flag.Unit != "")
	f.Flag("flag_is_set", !worst.flag.Negated)
	f.Flag("flag_may_be_off", turnsOff().In(s.Tokens, "any"))
	f.Flag("flag_sentence_denies", lang.Denies(s.Tokens))
	f.Count("flag_age", r.turnsSince(worst.flag.span.Message)+1)
	// A review or a note beside the field may say what the field does not.
	lang.EachTerm(s.Tokens, func(term string, from, _ int) {
		f.Flag("flag_in_prose", from == worst.token && slices.ContainsFunc(recent(r.postings[term], mostParts), func(other *statement) bool {
			return other.source == FromTool && !other.isRecord()
		}))
	})
	c.Evidence = evidenceOf(worst.flag.in, worst.flag, s)
}

// mentionedFlags finds the fields of whose keys the sentence has at least half. A word that several keys share counts for less.
func (r Reply) mentionedFlags(s *statement) (found []mention) {
	flags := recent(r.flags, mostPostings)
	if len(flags) == 0 {
		return nil
	}
	var terms []string
	var places []int
	lang.EachTerm(s.Tokens, func(term string, from, _ int) { terms, places = append(terms, term), append(places, from) })
	for _, flag := range flags {
		m, whole, heaviest := mention{flag: flag}, 0.0, 0.0
		for _, word := range flag.Attribute {
			weight := 1 / float64(len(r.flagKeys[word]))
			// A key's words may be written as one, as in "takeout".
			at := slices.IndexFunc(terms, func(term string) bool {
				return term == word || len(word) > 3 && strings.HasPrefix(term, word) && strings.Contains(strings.ToLower(strings.ReplaceAll(flag.Key, "_", "")), term)
			})
			if whole += weight; at >= 0 {
				if m.naming += weight; weight > heaviest {
					heaviest, m.token = weight, places[at]
				}
			}
		}
		if m.naming /= whole; m.naming >= 0.5 {
			found = append(found, m)
		}
	}
	return found
}

const reachBefore, reachAfter = 24, 6

// partAround gives the words that can deny the thing at a token: those before it, however long the list between,
// and those just after it, as in "parking is not available" and "roaming is off".
func (s *statement) partAround(token int) []lang.Token {
	from, to := max(0, token-reachBefore), token+1
	contrasts().Each(s.Tokens[from:token], func(_ string, _, end int) { from = max(from, max(0, token-reachBefore)+end) })
	for ; to < min(len(s.Tokens), token+reachAfter+1); to++ {
		if group, _ := contrasts().At(s.Tokens, to); group != "" || s.Tokens[to].Text == "," {
			break
		}
	}
	return s.Tokens[from:to]
}
