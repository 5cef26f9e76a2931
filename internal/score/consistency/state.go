package consistency

import (
	"slices"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

// checkStates looks for a state or a permission that the dialog has denied, and the other way round.
func (c *checker) checkStates(reply *passage) {
	if reply.cues.has(corrects | excepts) {
		return
	}
	for _, claim := range reply.mentions[:min(len(reply.mentions), attention)] {
		switch {
		case !claim.asserted():
		case claim.Kind == fact.Status && claim.Name == "free":
		case claim.Name == "book", claim.Name == "available" && len(c.fields[fact.Status]) == 0 && c.lastUser.hasValue():
			// These change with each time that the user asks for.
		case claim.Kind == fact.Status && !claim.cues.has(foresees), claim.Kind == fact.Permission:
			c.checkState(claim)
		case claim.Kind == fact.Amount && claim.Number > 0:
			c.checkFree(claim)
		}
	}
	for _, s := range reply.sentences[:min(len(reply.sentences), attention)] {
		c.checkFlags(reply, s)
		c.checkGrades(reply, s)
	}
	for _, w := range recent(waiversOf(reply), attention) {
		c.checkWaiver(w)
	}
	c.checkDenials(reply)
}

// implies gives the states that follow from one. A leading ! denies a state.
var implies = map[string][]string{
	"delivered": {"shipped", "received"},
	"!shipped":  {"!delivered"},
	"shipped":   {"!cancelled"},
	"cancelled": {"!shipped", "!delivered"},
	"pending":   {"!approved", "!paid", "!refunded"},
	"refunded":  {"!pending"},
}

func stateName(name string, negated bool) string {
	if negated {
		return "!" + name
	}
	return name
}

func opposes(claim, source *mention) bool {
	denial, held := stateName(claim.Name, !claim.Negated), stateName(source.Name, source.Negated)
	return held == denial || slices.Contains(implies[held], denial)
}

// settled are the states that neither side can bring about during a chat.
var settled = terms{"shipped", "delivered", "received", "found", "available", "eligible", "included", "expired", "delayed"}

func (c *checker) checkState(claim *mention) {
	var rival *mention
	best, support := -1, -1
	for _, source := range c.sources(claim.Kind) {
		if !source.asserted() || source.Kind == fact.Status && source.cues.has(foresees) {
			continue
		}
		score := 0
		for _, term := range claim.sentence.terms {
			if source.about().has(term) && !claim.own(term) {
				score++
			}
		}
		if source.Name == claim.Name && source.Negated == claim.Negated {
			support = max(support, score)
		} else if opposes(claim, source) && (score > best || score == best && source.in.index > rival.in.index) {
			rival, best = source, score
		}
	}
	if rival == nil || support >= best || c.lastResult > rival.in.index && c.lastResult > c.lastUser.index {
		return
	}
	both := slices.ContainsFunc(recent(claim.in.mentions, attention), func(other *mention) bool {
		return other.Name == rival.Name && other.Negated == rival.Negated
	})
	doable := claim.Kind == fact.Status && !settled.has(claim.Name) && (!claim.Negated || claim.Name == "active" || claim.Name == "locked")
	confidence := 0.3
	switch {
	case both:
		return
	case doable && (rival.field == nil || claim.in.index > rival.in.index+1):
		confidence = 0.1
	case c.lastTurn > rival.in.index || claim.in.cues.has(another) || support >= 0 || rival.in.role == dialog.User:
		confidence = 0.15
	case rival.in.role == dialog.Tool && claim.Kind == fact.Status && len(rival.in.fields) <= shortMessage && !oneOfSeveral(rival):
		confidence = 0.75
	case c.asksAnew(claim, rival), rival.in.role == dialog.System && len(rival.in.sentences) > shortMessage:
		confidence = 0.2
	case best > 0:
		confidence = 0.4
	}
	c.reportPair(string(claim.Kind), confidence, claim, rival)
}

// oneOfSeveral says whether the rival's result has another value under the same key.
func oneOfSeveral(rival *mention) bool {
	return rival.field != nil && slices.ContainsFunc(rival.in.fields, func(f *field) bool { return f.key == rival.field.key && f.value != rival.field.value })
}

// about gives the terms of a mention's sentence or key.
func (m *mention) about() terms {
	if m.sentence != nil {
		return m.sentence.terms
	}
	return m.near
}

// own says whether a term is part of the words that state the mention.
func (m *mention) own(term string) bool {
	return termsOf(m.sentence.tokens[m.From:m.To], nil).has(term)
}
