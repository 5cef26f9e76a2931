package consistency

import (
	"fmt"
	"slices"

	"dialogeval/internal/fact"
)

// checkItems checks the prices and times that a reply gives for an item, named by its id, against the item's records.
func (c *checker) checkItems(reply *passage) {
	for from := 0; from < len(reply.sentences); {
		to := from + 1
		for to < len(reply.sentences) && to < from+attention && reply.sentences[to].block == reply.sentences[from].block {
			to++
		}
		c.checkBlock(reply, reply.sentences[from:to])
		from = to
	}
}

func (c *checker) checkBlock(reply *passage, block []*sentence) {
	var owners []*record
	var claims []*mention
	for _, s := range block {
		for _, t := range s.tokens {
			if t.Class == fact.Code || t.Class == fact.Digits && len(t.Text) > 4 {
				owners = append(owners, recent(c.records[t.Text], 8)...)
			}
		}
		claims = append(claims, s.mentions...)
	}
	if len(owners) == 0 || len(owners) > attention {
		return
	}
	c.checkOffer(reply, block, owners)
	var values []*mention
	for _, owner := range owners {
		values = owner.values(values, 2)
	}
	for _, claim := range claims {
		if claim.Kind != fact.Amount && claim.Kind != fact.Time || !claim.asserted() || claim.Bound != fact.Exact {
			continue
		}
		if claim.Kind == fact.Amount && (claim.cues.has(adjusts|recalls) || claim.near.hasAny("@total", "@difference", "@refund", "@left", "@fee", "@discount", "pay")) {
			continue
		}
		if rival := rivalAmong(claim, values); rival != nil && (claim.Kind == fact.Time || !madeOf(claim.Number, values)) {
			confidence := 0.75
			if claim.Kind == fact.Amount && c.priced[hundredths(claim.Number)] || c.lastChange > rival.in.index && claim.near.has("@balance") {
				confidence = 0.3 // it may be the price of the whole order, or have changed since
			}
			c.reportPair("item", confidence, claim, rival)
		}
	}
}

// checkOffer finds an item in a list of available ones whose every record says that it is not.
func (c *checker) checkOffer(reply *passage, block []*sentence, owners []*record) {
	var offer *mention
	for _, m := range reply.mentions[:min(len(reply.mentions), attention)] {
		if m.Name == "available" && m.Negated {
			return
		}
		if m.Name == "available" && m.asserted() && m.Start < block[0].tokens[0].Start {
			offer = m
		}
	}
	if offer == nil || !block[0].item {
		return
	}
	var soldOut *field
	for _, owner := range owners {
		fields := owner.fields[:min(len(owner.fields), attention)]
		at := slices.IndexFunc(fields, func(f *field) bool {
			return f.value == false && (f.key.name == "available" || f.key.name == "in_stock")
		})
		if at < 0 {
			return
		}
		soldOut = fields[at]
	}
	claim := reply.span(block[0].tokens)
	last := block[len(block)-1].tokens
	claim.End = last[len(last)-1].End
	source := &mention{in: soldOut.in, field: soldOut}
	explanation := fmt.Sprintf("The reply lists %s as available, but a tool result has %s.", reply.quote(claim), source.quote())
	c.report("item", 0.75, claim, explanation, source.span())
}

// values appends the mentions of a record and of what it holds, down to a depth.
func (r *record) values(to []*mention, depth int) []*mention {
	for _, f := range r.fields[:min(len(r.fields), attention)] {
		to = append(to, f.mentions...)
	}
	for _, part := range r.parts[:min(len(r.parts), attention)] {
		if depth > 0 && len(to) < 8*attention {
			to = part.values(to, depth-1)
		}
	}
	return to
}

// rivalAmong gives the value that has the claim's attribute, unless some value agrees with the claim.
func rivalAmong(claim *mention, values []*mention) *mention {
	var rival *mention
	best := 0
	attributes := claim.near.attributes()
	for _, value := range values {
		if value.Kind != claim.Kind {
			continue
		}
		if relate(claim, value) != differ {
			return nil
		}
		if attributes.shared(value.near)+attributes.shared(value.field.record.key.terms) == 0 {
			continue
		}
		// The fewer words of the key that the reply lacks, the likelier it is the one meant.
		if score := mostTerms + 2*value.near.shared(claim.sentence.terms) - len(value.near); score > best {
			rival, best = value, score
		}
	}
	return rival
}

// madeOf says whether an amount is a small multiple of one of the values, of the sum or difference of two, or of all.
func madeOf(amount float64, values []*mention) bool {
	var parts []float64
	all := 0.0
	for _, value := range amountsOf(values) {
		if all += value.Number; len(parts) < attention && !slices.Contains(parts, value.Number) {
			parts = append(parts, value.Number)
		}
	}
	for times := 1.0; times <= 6; times++ {
		share := amount / times
		for i, a := range parts {
			if same(a, share) || same(all, share) || slices.ContainsFunc(parts[:i], func(b float64) bool { return same(a+b, share) || same(max(a-b, b-a), share) }) {
				return true
			}
		}
	}
	return false
}
