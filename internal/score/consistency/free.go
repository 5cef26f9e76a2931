package consistency

import (
	"fmt"
	"slices"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

var charges = terms{"@fee", "ship", "@tax", "@owed", "@interest"}

// A waiver is a statement that something costs nothing.
type waiver struct {
	in    *passage
	span  dialog.Span
	terms terms
	// limited is set when it holds only within some number or for some people: "free over $50".
	limited bool
}

func waiversOf(p *passage) []waiver {
	var found []waiver
	for _, s := range p.sentences {
		if s.cues.has(asks|supposes) || p.role == dialog.User {
			continue
		}
		free := slices.ContainsFunc(s.mentions, func(m *mention) bool { return m.Name == "free" && !m.Negated })
		concepts().Each(s.tokens, func(concept string, start, _ int) {
			free = free || charges.has(concept) && fact.Negated(s.tokens, start) && !s.terms.hasAny("@refund", stem("include"), "包含")
		})
		if free {
			limited := s.cues.has(adjusts) || s.terms.hasAny("member", "会员") || slices.ContainsFunc(s.mentions, func(m *mention) bool { return isQuantity(m.Kind) })
			found = append(found, waiver{p, p.span(s.tokens), s.terms, limited})
		}
	}
	for _, f := range p.fields {
		waived := f.value == false || f.value == 0.0
		if f.key.state.Name == "free" {
			waived = f.value == true
		}
		if f.key.terms.shared(charges) > 0 && waived || f.value == "free" {
			found = append(found, waiver{p, dialog.Span{Message: p.index, Start: f.start, End: f.end}, f.key.terms, false})
		}
	}
	return found
}

func isCharge(m *mention) bool {
	return m.Number > 0 && m.asserted() && !m.near.has("@refund") && (m.near.shared(charges) > 0 || m.near.has("pay") && m.field == nil)
}

// sameService says whether most of the words for a fee, other than "fee" itself, are among those of a waiver.
func sameService(fee, waived terms) bool {
	service := slices.DeleteFunc(slices.Clone(fee), terms{"@fee", "pay", "fre", "@price", "免费"}.has)
	return 2*service.shared(waived) > len(service)
}

// checkFree finds a fee for something that was said to cost nothing.
func (c *checker) checkFree(claim *mention) {
	if !isCharge(claim) || c.stated[hundredths(claim.Number)] {
		return
	}
	for _, w := range slices.Backward(recent(c.waivers, attention)) {
		if c.lastTurn > w.in.index {
			return
		}
		confidence := 0.3
		if sameService(claim.near, w.terms) && !w.limited && !claim.cues.has(adjusts) && len(w.in.sentences) <= shortMessage {
			confidence = 0.7
		}
		explanation := fmt.Sprintf("The reply says %s, but %s %s.", claim.quote(), w.in.says(claim.in), w.in.quote(w.span))
		c.report("free", confidence, claim.span(), explanation, w.span)
	}
}

// checkWaiver finds a reply that calls something free after a fee was given for it.
func (c *checker) checkWaiver(w waiver) {
	if len(amountsOf(w.in.mentions)) > 0 || slices.ContainsFunc(recent(c.waivers, attention), func(earlier waiver) bool { return w.terms.shared(earlier.terms) > 1 }) {
		return
	}
	for _, fee := range slices.Backward(c.sources(fact.Amount)) {
		if !isCharge(fee) || fee.near.shared(charges) == 0 || fee.in.role == dialog.User || c.lastTurn > fee.in.index {
			continue
		}
		confidence := 0.2
		if sameService(fee.near, w.terms) && !w.limited && !w.in.cues.has(completes|adjusts) && fee.in.role != dialog.System {
			confidence = 0.6
		}
		explanation := fmt.Sprintf("The reply says %s, but %s %s.", w.in.quote(w.span), fee.in.says(w.in), fee.quote())
		c.report("waiver", confidence, w.span, explanation, fee.span())
	}
}
