package consistency

import (
	"fmt"
	"math"
	"slices"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

// checkProduct checks a sentence that gives a count and its total, with or after the rate, and no other number.
func (c *checker) checkProduct(s *sentence) {
	var rate, count, total *mention
	for _, m := range s.mentions {
		switch {
		case !isQuantity(m.Kind):
		case m.Bound != fact.Exact || m.High > m.Number:
			return
		case m.Kind == fact.Amount && m.Per != "" && rate == nil:
			rate = m
		case m.Kind == fact.Amount && m.near.has("@total") && total == nil:
			total = m
		case m.Kind != fact.Amount && count == nil:
			count = m
		default:
			return
		}
	}
	if rate == nil && count != nil && total != nil {
		rate = c.onlyRate(count.Unit, total.Unit)
	}
	if rate == nil || count == nil || total == nil || rate.Per != count.Unit && (rate.Per != "each" || count.Kind != fact.Count) {
		return
	}
	if s.cues.has(adjusts) || s.terms.hasAny("@discount", "@tax", stem("include"), "ship") || c.follows(total) || c.stated[hundredths(total.Number)] {
		return
	}
	if isMultiple(total.Number, rate.Number*count.Number) {
		return // it may be for several people
	}
	explanation := fmt.Sprintf("The reply gives a total of %s, but %s at %s comes to %s.", total.written(), count.written(), rate.in.quote(rate.span()), number(rate.Number*count.Number))
	c.report("arithmetic", 0.75, total.span(), explanation, rate.span(), count.span())
}

func isMultiple(whole, part float64) bool {
	times := math.Round(whole / part)
	return times >= 1 && same(whole, times*part)
}

// onlyRate gives the price that the dialog has given for one of a unit, if it has given just one.
func (c *checker) onlyRate(per, currency string) *mention {
	var rate *mention
	for _, m := range c.sources(fact.Amount) {
		if m.Per != per || per == "" || m.Unit != currency || m.Bound != fact.Exact || m.in.index < c.lastTurn {
			continue
		}
		if rate != nil && rate.Number != m.Number {
			return nil
		}
		rate = m
	}
	return rate
}

// mostParts bounds the search among the ways to add up a list.
const mostParts = 8

// checkTotal checks the total in sentence i against the amounts listed just before it.
func (c *checker) checkTotal(reply *passage, i int) {
	s := reply.sentences[i]
	amounts := amountsOf(s.mentions)
	at := slices.IndexFunc(amounts, func(m *mention) bool { return m.near.has("@total") })
	if at < 0 || at < len(amounts)-1 || !amounts[at].asserted() {
		return
	}
	total, parts := amounts[at], slices.Clone(amounts[:at])
	for j := i - 1; j >= max(0, i-attention) && at == 0; j-- {
		before := reply.sentences[j]
		if !before.item && (len(parts) > 0 || j < i-1) && before.block != s.block || slices.ContainsFunc(before.mentions, func(m *mention) bool { return m.Kind == fact.Amount && m.near.has("@total") }) {
			break
		}
		parts = append(amountsOf(before.mentions), parts...)
	}
	if len(parts) < 2 || len(parts) > mostParts || total.Bound != fact.Exact || total.near.hasAny("@difference", "additional", "sav", "extra") || total.near.has("@refund") && reply.cues.has(adjusts) {
		return
	}
	sum := 0.0
	var evidence []dialog.Span
	for _, part := range parts {
		if part.Unit != total.Unit || part.Bound != fact.Exact || part.High > part.Number || part.Per != "" {
			return
		}
		sum, evidence = sum+part.Number, append(evidence, part.span())
	}
	// A total may count each part for several people, leave some out, or take a discount off.
	for times := 1.0; times <= 6; times++ {
		if addsUp(parts, total.Number/times, true) {
			return
		}
	}
	if c.follows(total) {
		return
	}
	confidence := 0.7
	if c.stated[hundredths(total.Number)] || c.stated[hundredths(total.Number-sum)] {
		confidence = 0.3
	}
	explanation := fmt.Sprintf("The reply gives a total of %s, but the amounts that it lists add up to %s.", total.written(), number(sum))
	c.report("total", confidence, total.span(), explanation, evidence...)
}

func amountsOf(mentions []*mention) []*mention {
	var amounts []*mention
	for _, m := range mentions {
		if m.Kind == fact.Amount {
			amounts = append(amounts, m)
		}
	}
	return amounts
}

// addsUp says whether some of the parts make the total. If signed, each may be taken off instead of added.
func addsUp(parts []*mention, total float64, signed bool) bool {
	if len(parts) == 0 {
		return same(total, 0)
	}
	n, rest := parts[0].Number, parts[1:]
	return addsUp(rest, total-n, signed) || addsUp(rest, total, signed) || signed && addsUp(rest, total+n, signed)
}
