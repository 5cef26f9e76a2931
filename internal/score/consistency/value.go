package consistency

import (
	"slices"
	"strings"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

// checkValues looks for values that differ from what the dialog gave for the same thing.
func (c *checker) checkValues(reply *passage) {
	for _, claim := range reply.mentions[:min(len(reply.mentions), attention)] {
		if !isValue(claim.Kind) || claim.denied() || claim.Kind == fact.Count && claim.Unit == "" {
			continue
		}
		if claim.Kind == fact.ID {
			c.checkID(claim)
			continue
		}
		if d, ok := c.dispute(claim); ok {
			if kind, confidence := c.weigh(d); confidence > 0 {
				c.reportPair(kind, confidence, claim, d.rival)
			}
		}
	}
}

// A dispute is a claim with the closest earlier value that differs from it.
type dispute struct {
	claim, rival *mention
	contested    bool // a third value is as close as the rival
	echoed       bool // some earlier value agrees with the claim
	crossed      bool // the reply gives what is used as what is left, or the other way round
}

func (c *checker) dispute(claim *mention) (dispute, bool) {
	sources := c.sources(claim.Kind)
	if claim.Kind == fact.Amount {
		sources = append(sources, c.sources(fact.Count)...)
	}
	d := dispute{claim: claim}
	best, support := -1, -1
	for _, source := range sources {
		relation := relate(claim, source)
		if relation == unrelated || source.denied() {
			continue
		}
		score := closeness(claim, source)
		if relation == agree {
			support = max(support, score)
			continue
		}
		if c.slipped(claim, source) {
			score += 4
		} else if source.Kind != claim.Kind && score == 0 {
			continue
		}
		if score == best && relate(d.rival, source) == differ {
			d.contested = true
		}
		if score > best || score == best && source.in.index > d.rival.in.index {
			d.rival, best, d.contested = source, score, d.contested && score == best
		}
	}
	d.echoed = support >= 0 || isQuantity(claim.Kind) && c.stated[hundredths(claim.Number)] && claim.Number > 31
	if d.rival == nil || support >= best {
		return d, false
	}
	theirs := d.rival.near.attributes()
	// Where a known price is stated, a bare number under an item's name is its stock.
	if support >= 0 && d.rival.Kind != claim.Kind && len(theirs) == 0 {
		return d, false
	}
	// A reply that gives the earlier value too is comparing the two, unless it gives that value another meaning.
	for _, other := range recent(claim.in.mentions, attention) {
		bare := isQuantity(other.Kind) && other.Unit == "" && other.Number == d.rival.Number
		if other == claim || !bare && (other.Kind != claim.Kind || relate(other, d.rival) != agree) {
			continue
		}
		ours := other.near.attributes()
		if d.rival.field == nil || len(ours) == 0 || len(theirs) == 0 || ours.shared(theirs) > 0 {
			return d, false
		}
		d.crossed = d.crossed || ours.hasAny("@left", "@used") && theirs.hasAny("@left", "@used")
	}
	return d, true
}

// closeness says how far two mentions are about one thing, by the words of their clauses and sentences.
func closeness(claim, source *mention) int {
	wide := source.near
	if source.sentence != nil {
		wide = source.sentence.terms
	}
	return 2*min(3, claim.near.shared(source.near)) + min(3, claim.sentence.terms.shared(wide))
}

// slipped says whether two amounts are the same but for two neighbouring digits that changed
// places. Among many short amounts that happens by chance.
func (c *checker) slipped(claim, source *mention) bool {
	if claim.Kind != fact.Amount || claim.Number == source.Number || max(claim.Number, source.Number) > 10*min(claim.Number, source.Number) {
		return false
	}
	value := claim.Value()
	return (len(c.priced) <= shortMessage || len(value) > 5) && swapped(value, source.Value())
}

func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] && a[i] != '.' && b[i] != '.'
		}
	}
	return false
}

// weigh names the kind of a dispute and gives the share of that kind that is real, or 0 if it is not worth a second opinion.
func (c *checker) weigh(d dispute) (kind string, confidence float64) {
	claim, rival, reply := d.claim, d.rival, d.claim.in
	turned := c.lastTurn > rival.in.index || reply.cues.has(another)
	derived := isQuantity(claim.Kind) && !d.crossed && c.follows(claim)
	shared := claim.near.shared(rival.near)
	ours, theirs := claim.near.attributes(), rival.near.attributes()
	// Among the many values of a search result or a long list, one is bound to differ.
	crowded := len(c.priced) > shortMessage || len(rival.in.mentions) > attention || len(reply.mentions) > shortMessage
	sameAttribute := ours.shared(theirs) > 0
	switch {
	case reply.cues.has(corrects), !d.crossed && explained(claim, rival):
		return "", 0
	case c.slipped(claim, rival) && !d.echoed && !derived && !turned && (claim.Number >= 100 || shared > 0 || len(c.numbers) <= 4):
		return "slip", 0.85
	case crowded && (d.echoed || shared == 0 || derived || claim.near.hasAny("@total", "@difference") || claim.cues.has(adjusts)):
		return "", 0
	case turned && (shared == 0 || rival.in.role != dialog.Tool && !sameAttribute || !isQuantity(claim.Kind)), d.echoed && shared == 0:
		return "", 0
	case turned, claim.sentence.cues.has(asks), reply.cues.has(hedges):
		return "value", 0.1
	}
	plain := !d.contested && !derived && rival.asserted() && !claim.cues.has(adjusts|recalls|supposes) && !rival.cues.has(adjusts|recalls) &&
		claim.Ago == rival.Ago && ours.shared(theirs) == len(ours) && !c.asksAnew(claim, rival) && claim.Unit != fact.Relative
	// Prices, times and dates differ from one offer to the next; the terms of a deal do not.
	term := claim.Kind == fact.Amount && ours.shared(dealTerms) > 0 && sameAttribute || claim.Kind == fact.Duration && !claim.Ago && (sameAttribute || shared >= 2)
	term = term || claim.Kind == fact.Date && rival.in.role == dialog.Bot && sameAttribute && ours.hasAny("@renewal") ||
		claim.Kind == fact.Amount && claim.Per != "" && claim.Per != "each" && shared >= 2
	chosen := slices.ContainsFunc(recent(c.lastUser.mentions, attention), func(m *mention) bool { return m.Kind != fact.Date && m.Number == claim.Number })
	switch {
	case rival.field != nil && plain && !chosen && namesKey(claim, rival) && !d.echoedElsewhere() && c.lastChange <= rival.in.index:
		return "field", 0.75
	case rival.in.role == dialog.User && plain && shared > 0:
		return "user", 0.25
	case rival.in.role == dialog.User:
		return "user", 0.15
	case rival.field == nil && plain && term && !d.echoed && claim.Per == rival.Per && sameThing(claim, rival):
		return "value", 0.65
	case plain && (shared > 0 || claim.Per != "" && claim.Per == rival.Per):
		return "value", 0.4
	case plain, shared > 0:
		return "value", 0.3
	}
	return "value", 0.2
}

var dealTerms = terms{"@fee", "@refund", "@limit", "@minimum", "@deposit", "@excess", "@compensation", "@difference", "@owed", "@tax"}

// sameThing says whether one of two mentions adds nothing to the other, as "the fee" does to
// "the change fee", and their messages do not name different orders.
func sameThing(a, b *mention) bool {
	idOf := func(p *passage) string {
		for _, m := range recent(p.mentions, attention) {
			if m.Kind == fact.ID {
				return m.Name
			}
		}
		return ""
	}
	if ours, theirs := idOf(a.in), idOf(b.in); ours != theirs && ours != "" {
		return false
	}
	return a.near.shared(b.about()) == len(a.near) || b.near.shared(a.about()) == len(b.near)
}

// namesKey says whether a claim has the words of a field's key: all of them, or its attribute and half of them.
func namesKey(claim, field *mention) bool {
	shared := claim.near.shared(field.near)
	if field.Kind == fact.Count && field.Unit == "" {
		// A bare number measures something else if it has another size, or the claim a unit that the key does not name.
		latinUnit := claim.Unit < "\x80"
		if max(claim.Number, field.Number) > 20*min(claim.Number, field.Number) || claim.Kind == fact.Count && !field.near.has(stem(claim.Unit)) && latinUnit && claim.Unit != "%" {
			return false
		}
	}
	return shared > 0 && (shared == len(field.near) || 2*shared >= len(field.near) && claim.near.attributes().shared(field.near) > 0)
}

// echoedElsewhere says whether the claim's value is known from outside the rival's result. One from within it is a mix-up of two fields.
func (d dispute) echoedElsewhere() bool {
	fields := d.rival.in.fields
	return d.echoed && !slices.ContainsFunc(fields[:min(len(fields), shortMessage)], func(f *field) bool {
		return slices.ContainsFunc(f.mentions, func(m *mention) bool { return m.Number == d.claim.Number })
	})
}

// asksAnew says whether the claim is about something that the user brought up after the rival was given.
func (c *checker) asksAnew(claim, rival *mention) bool {
	if c.lastUser.index < rival.in.index {
		return false
	}
	return slices.ContainsFunc(claim.sentence.terms, func(term string) bool {
		return c.firstSeen[term] > rival.in.index && c.lastUser.mentionsTerm(term)
	})
}

func (p *passage) mentionsTerm(term string) bool {
	return slices.ContainsFunc(recent(p.sentences, attention), func(s *sentence) bool { return s.terms.has(term) })
}

// checkID finds an id that the dialog has not given, but that is a given one with two characters swapped.
func (c *checker) checkID(claim *mention) {
	if c.ids[claim.Name] || len(claim.Name) < 4 || claim.in.cues.has(corrects|another) {
		return
	}
	for _, source := range c.sources(fact.ID) {
		if swapped(claim.Name, source.Name) && !strings.Contains(strings.ToLower(claim.in.text[:min(len(claim.in.text), 4096)]), source.Name) {
			c.reportPair("id", 0.6, claim, source)
			return
		}
	}
}
