package consistency

import (
	"fmt"
	"math"
	"slices"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

// A due is what an amount in a reply says will change hands.
type due uint8

const (
	notDue due = iota
	dueTotal
	dueCost   // a price, which may be that of a new item and not what is paid for the change
	dueEither // a difference, in no stated direction
	dueCharge
	dueRefund
)

var dueWords = fact.NewLexicon(`
	refund: refund, refunded, refunds, credited, back to, save, savings, reimbursed, 退款, 退还, 退回, 退您;
	charge: additional, extra, charged, to pay, payment of, amount due, you owe, deducted, upgrade cost, 补, 扣, 支付, 实付, 加收;
	cost: will cost, would cost;
	either: difference, 差价;
	total: total, 共, 合计, 总价, 总额;
	other: balance, budget, limit, remaining, left, original, previous, previously, current, originally, each, available, 余额, 预算, 原`)

func dueOf(m *mention) due {
	if m.Kind != fact.Amount || m.Per != "" || m.Bound != fact.Exact || m.denied() {
		return notDue
	}
	has := map[string]bool{}
	dueWords().Each(m.clause, func(group string, _, end int) {
		// "refunded to the original card" is still a refund.
		has[group] = has[group] || group != "other" || m.clause[end-1].End <= m.Start || m.clause[end-1].Start <= m.End+1
	})
	switch {
	case has["other"]:
		return notDue
	case has["refund"]:
		return dueRefund
	case has["charge"]:
		return dueCharge
	case has["either"]:
		return dueEither
	case has["cost"]:
		return dueCost
	case has["total"]:
		return dueTotal
	}
	return notDue
}

// checkCharges compares what the bot quoted before its calls, and reported after them, with the money that they moved.
func (c *checker) checkCharges() {
	all := c.settlements()
	for i, s := range all {
		if len(s.entries) == 0 {
			continue
		}
		from, to := 0, len(c.passages)
		if i > 0 {
			from = all[i-1].to
		}
		if i+1 < len(all) {
			to = all[i+1].from
		}
		around := all[max(0, i-4):min(len(all), i+5)]
		c.checkQuotes(c.replies(from, s.from+1), s, around)
		if after := c.replies(s.to, to); len(after) > 0 && !c.userSpoke(s.to, after[0].index) {
			c.checkReceipt(after[0], s, around)
		}
	}
	c.checkRejectedTotals()
}

func (c *checker) replies(from, to int) []*passage {
	var replies []*passage
	for _, p := range c.passages[min(from, to):to] {
		if c.judges(p) && len(p.sentences) > 0 {
			replies = append(replies, p)
		}
	}
	return replies
}

// misstated gives the amount that a reply names as due, if the settlement bears out none that it names.
func (c *checker) misstated(reply *passage, s *settlement, around []*settlement) *mention {
	var dues []*mention
	var wrong *mention
	whole := 0.0
	for _, other := range around {
		whole += other.net()
	}
	for _, m := range recent(amountsOf(reply.mentions), attention) {
		kind := dueOf(m)
		if kind == notDue && same(m.Number, math.Abs(s.net())) || kind != notDue && s.bearsOut(kind, m.Number) {
			return nil
		}
		if kind == notDue || m.Number == 0 {
			continue
		}
		dues = append(dues, m)
		elsewhere := len(around) > 1 && same(m.Number, math.Abs(whole)) && !same(whole, s.net()) || slices.ContainsFunc(around, func(other *settlement) bool {
			return other != s && other.bearsOut(kind, m.Number) || kind == dueRefund && other.mayOwe(m.Number)
		})
		// The total of a changed order is its new worth, not what was paid for the change.
		if elsewhere || !s.created && (kind == dueTotal || kind == dueCost && c.priced[hundredths(m.Number)]) {
			continue
		}
		if wrong == nil || kind != dueTotal || dueOf(wrong) == dueTotal {
			wrong = m
		}
	}
	// The reply may give a difference for each item and no sum.
	if wrong != nil && !same(wrong.Number, math.Abs(s.net())) && len(dues) > 1 && addsUp(recent(dues, mostParts), s.net(), true) {
		return nil
	}
	return wrong
}

var receiptWords = fact.NewLexicon(`
	charged: charged, payment has been processed, payment was processed, payment for, deducted, 扣款, 扣除, 扣费;
	refunded: refund, refunded, credited, 退款, 退回, 退还`)

// checkReceipt checks the reply that reports a settlement: its amounts, or else which way it says the money went.
func (c *checker) checkReceipt(reply *passage, s *settlement, around []*settlement) {
	if wrong := c.misstated(reply, s, around); wrong != nil && wrong.asserted() {
		c.reportCharge("charge", 0.85, wrong, s)
	}
	if len(amountsOf(reply.mentions)) > 0 {
		return
	}
	refunds := slices.ContainsFunc(s.entries, func(e entry) bool { return e.amount < 0 })
	charges := slices.ContainsFunc(s.entries, func(e entry) bool { return e.amount > 0 })
	var charged, refunded *sentence
	for _, said := range reply.sentences {
		receiptWords().Each(said.tokens, func(way string, start, _ int) {
			switch {
			case said.cues.has(asks|supposes) || fact.Negated(said.tokens, start):
			case way == "charged":
				charged = said
			default:
				refunded = said
			}
		})
	}
	wrong := charged
	if charges {
		wrong = refunded
	}
	if wrong != nil && refunds != charges && (charged == nil || refunded == nil) && (refunds || len(s.unpaid) == 0) {
		c.reportCharge("direction", 0.6, &mention{in: reply, sentence: wrong, clause: wrong.tokens}, s)
	}
	for _, w := range waiversOf(reply) {
		if charges && !refunds && charged == nil && (w.terms.has("@difference") || len(s.unpaid) == 0 && !s.created && len(w.terms) <= 4) {
			explanation := fmt.Sprintf("The reply says %s, but the tool charged %s.", reply.quote(w.span), number(s.net()))
			c.report("direction", 0.6, w.span, explanation, s.entries[0].span())
		}
	}
}

func (c *checker) reportCharge(kind string, confidence float64, claim *mention, s *settlement) {
	verb := "charged"
	if s.net() < 0 {
		verb = "refunded"
	}
	var evidence []dialog.Span
	for _, e := range s.entries[:min(len(s.entries), mostParts)] {
		evidence = append(evidence, e.span())
	}
	explanation := fmt.Sprintf("The reply says %s, but the tool %s %s.", claim.quote(), verb, number(math.Abs(s.net())))
	c.report(kind, confidence, claim.span(), explanation, evidence...)
}
