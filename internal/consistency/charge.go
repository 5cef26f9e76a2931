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

var declining = fact.NewLexicon(`no: no, not, don't, instead, rather, too, actually, without, never mind, 不, 算了, 太贵`)

// checkQuotes checks the last quote before a settlement, and the replies before it that named the same amount.
func (c *checker) checkQuotes(replies []*passage, s *settlement, around []*settlement) {
	var quoted *mention
	for back := range min(len(replies), attention) {
		reply := replies[len(replies)-1-back]
		amounts := amountsOf(reply.mentions)
		if quoted != nil {
			at := slices.IndexFunc(amounts, func(m *mention) bool { return m.Number == quoted.Number && dueOf(m) != notDue })
			if at >= 0 && c.misstated(reply, s, around) != nil {
				c.reportCharge("quote", 0.7, amounts[at], s)
			}
			continue
		}
		if back > 2 {
			return
		}
		if !slices.ContainsFunc(amounts, func(m *mention) bool { return dueOf(m) != notDue }) {
			continue
		}
		if quoted = c.misstated(reply, s, around); quoted == nil {
			return
		}
		for _, p := range c.passages[reply.index:s.from] {
			if p.role == dialog.User && declines(p) {
				return
			}
		}
		c.reportCharge("quote", 0.8, quoted, s)
	}
}

// declines says whether a user's answer to a quote may have changed the deal.
func declines(answer *passage) bool {
	for _, s := range answer.sentences {
		if first := s.tokens[0].Text; first == "yes" || first == "好" {
			return false
		}
		if declining().In(s.tokens, "no") {
			return true
		}
	}
	return false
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

// checkRejectedTotals finds a quoted total that a tool then refused, naming that total and the true one.
func (c *checker) checkRejectedTotals() {
	done := 0
	for _, call := range c.calls {
		if !call.Failed {
			continue
		}
		failure := c.passages[call.Result]
		at := slices.IndexFunc(failure.mentions, func(m *mention) bool { return isQuantity(m.Kind) && m.near.has("@total") })
		if at < 0 {
			continue
		}
		total := failure.mentions[at]
		for _, reply := range recent(c.replies(done, call.Message), 4) {
			amounts := recent(amountsOf(reply.mentions), attention)
			if slices.ContainsFunc(amounts, func(m *mention) bool { return same(m.Number, total.Number) }) {
				continue
			}
			for _, m := range amounts {
				offered := slices.ContainsFunc(recent(failure.mentions, attention), func(paid *mention) bool { return same(paid.Number, m.Number) })
				if offered && dueOf(m) == dueTotal {
					c.reportPair("quote", 0.8, m, total)
					break
				}
			}
		}
		done = max(done, call.Message)
	}
}
