package consistency

import (
	"fmt"
	"slices"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

// A statement is a clause that is neither asked nor supposed.
type statement struct {
	in     *passage
	tokens []fact.Token
	terms  terms
	denied bool
}

// lacking is how users say that they cannot give something, which a reply may then supply.
var lacking = fact.NewLexicon(`lacks: i don't have, i do not have, don't remember, don't recall, don't know, not sure, can't find, error,
	不记得, 不知道, 不清楚, 找不到`)

func statementsOf(p *passage) []statement {
	var found []statement
	for _, s := range recent(p.sentences, attention) {
		if s.cues.has(asks|supposes|requests) || s.item || lacking().In(s.tokens, "lacks") {
			continue
		}
		for clause := range clauses(s.tokens[:min(len(s.tokens), 2*attention)]) {
			if words := termsOf(clause, nil); len(words) > 0 {
				found = append(found, statement{p, clause, words, denies(clause)})
			}
		}
	}
	return found
}

// checkDenials finds a clause that denies an earlier one in much the same words. Only a model can tell whether it is so.
func (c *checker) checkDenials(reply *passage) {
	for _, claim := range recent(statementsOf(reply), attention) {
		var rival statement
		best := 1
		for _, earlier := range slices.Backward(recent(c.statements, attention)) {
			if shared := claim.terms.shared(earlier.terms); shared > best {
				rival, best = earlier, shared
			}
		}
		// Most of both clauses must be the same, or the denial is of something else.
		if rival.in == nil || rival.denied == claim.denied || c.lastTurn > rival.in.index || 2*best < max(len(claim.terms), len(rival.terms)) {
			continue
		}
		confidence := 0.3
		if rival.in.role == dialog.User {
			confidence = 0.2
		}
		ours, theirs := reply.span(claim.tokens), rival.in.span(rival.tokens)
		explanation := fmt.Sprintf("The reply says %s, but %s %s.", reply.quote(ours), rival.in.says(reply), rival.in.quote(theirs))
		c.report("denial", confidence, ours, explanation, theirs)
	}
}
