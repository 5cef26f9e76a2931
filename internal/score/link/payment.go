package link

import (
	"math"
	"slices"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// A due is what an amount in a reply says will change hands.
type due string

// The dues, in the order in which their words count.
const (
	notDue    due = ""
	dueRefund due = "refund"
	dueCharge due = "charge"
	dueEither due = "either" // a difference, in no stated direction
	dueCost   due = "cost"   // a price, which may be that of a new item and not what is paid for the change
	dueTotal  due = "total"
)

var dueWords = lang.Words("links", "due-words")

func dueOf(v *value) due {
	if v.Kind != extract.Amount || v.Per != "" || v.Bound != "" || v.isDenied() {
		return notDue
	}
	clause, _ := v.clause()
	has := map[string]bool{}
	dueWords().Each(clause, func(group string, _, end int) {
		// "refunded to the original card" is still a refund.
		has[group] = has[group] || group != "other" || clause[end-1].Start <= v.End+1
	})
	for _, kind := range []due{dueRefund, dueCharge, dueEither, dueCost, dueTotal} {
		if has[string(kind)] && !has["other"] {
			return kind
		}
	}
	return notDue
}

// comparePayments holds an amount against the money that has moved so far.
func (r Reply) comparePayments(f Features, v *value) {
	kind := dueOf(v)
	if kind == notDue {
		return
	}
	f["due_"+string(kind)] = 1
	at, _ := slices.BinarySearchFunc(r.settlements, r.Index, func(s *settlement, index int) int { return s.to - index })
	for _, s := range recent(r.settlements[:at], 4) {
		f.Flag("due_borne_out", s.bearsOut(kind, v.Low))
		f.Flag("due_moved", s.bearsOut(dueEither, v.Low))
		f.Flag("due_owed", s.mayOwe(v.Low))
		f.Flag("due_settled_in_turn", s.to > r.turnStart() && len(s.entries) > 0)
	}
}

// provePayments compares what the bot quoted before its calls, and reported after them, with the money that they moved.
func (d *Dialog) provePayments() {
	all := d.settlements
	for i, s := range all {
		from, to := 0, len(d.messages)
		if i > 0 {
			from = all[i-1].to
		}
		if i+1 < len(all) {
			to = all[i+1].from
		}
		if len(s.entries) > 0 {
			around := all[max(0, i-4):min(len(all), i+5)]
			d.proveQuotes(d.repliesBetween(from, s.from+1), s, around)
			if after := d.repliesBetween(s.to, to); len(after) > 0 && !d.userSpoke(s.to, after[0].index) {
				d.proveReceipt(after[0], s, around)
			}
		}
	}
	d.proveRefusedTotals()
}

func (d *Dialog) repliesBetween(from, to int) []*message {
	return slices.DeleteFunc(slices.Clone(d.messages[min(from, to):to]), func(m *message) bool { return !m.isReply() })
}

func (d *Dialog) misstate(rule Rule, claim dialog.Span, s *settlement) {
	proof := Proof{Rule: rule, Claim: claim, Working: []string{figure(math.Abs(s.net())), string(dueCharge)}}
	if s.net() < 0 {
		proof.Working[1] = string(dueRefund)
	}
	for _, e := range recent(s.entries, mostParts) {
		proof.Evidence = append(proof.Evidence, e.field)
	}
	d.misstatedPayments[claim.Message] = append(d.misstatedPayments[claim.Message], proof)
}

// misstated gives the amount that a reply names as due, if the settlement bears out none that it names.
func (d *Dialog) misstated(reply *message, s *settlement, around []*settlement) (wrong *value) {
	var dues []*value
	whole := 0.0
	for _, other := range around {
		whole += other.net()
	}
	for _, v := range amountsOf(reply.values) {
		kind := dueOf(v)
		if kind == notDue && same(v.Low, math.Abs(s.net())) || kind != notDue && s.bearsOut(kind, v.Low) {
			return nil
		}
		if kind == notDue || v.Low == 0 {
			continue
		}
		dues = append(dues, v)
		elsewhere := same(v.Low, math.Abs(whole)) && !same(whole, s.net()) || slices.ContainsFunc(around, func(other *settlement) bool {
			return other != s && other.bearsOut(kind, v.Low) || kind == dueRefund && other.mayOwe(v.Low)
		})
		// The total of a changed order is its new worth, not what was paid for the change.
		if !elsewhere && (s.created || kind != dueTotal && (kind != dueCost || !d.messages[s.to].keys.Has(v.key))) && (wrong == nil || kind != dueTotal || dueOf(wrong) == dueTotal) {
			wrong = v
		}
	}
	// The reply may give a difference for each item and no sum.
	if wrong != nil && !same(wrong.Low, math.Abs(s.net())) && len(dues) > 1 && addsUp(numbers(recent(dues, mostParts-2)), s.net(), true) {
		return nil
	}
	return wrong
}

var receiptWords = lang.Words("links", "receipt-words")

// proveReceipt checks the reply that reports a settlement: its amounts, or else which way it says the money went.
func (d *Dialog) proveReceipt(reply *message, s *settlement, around []*settlement) {
	if wrong := d.misstated(reply, s, around); wrong != nil && wrong.isAsserted() && !slices.ContainsFunc(reply.statements, (*statement).Asks) {
		d.misstate(WrongReceipt, wrong.field, s)
	}
	refunds := slices.ContainsFunc(s.entries, func(e entry) bool { return e.amount < 0 })
	if len(amountsOf(reply.values)) > 0 || refunds == slices.ContainsFunc(s.entries, func(e entry) bool { return e.amount > 0 }) {
		return
	}
	says := map[string]*statement{}
	for _, said := range reply.statements {
		receiptWords().Each(said.Tokens, func(way string, start, _ int) {
			if !said.Asks() && !said.cues["supposes"] && !said.cues["refuses"] && !lang.Negated(said.Tokens, start) {
				says[way] = said
			}
		})
	}
	switch {
	case refunds && says["charged"] != nil && says["refunded"] == nil:
		d.misstate(WrongDirection, says["charged"].span, s)
	case refunds || says["charged"] != nil || len(s.unpaid) > 0:
	case says["refunded"] != nil:
		d.misstate(WrongDirection, says["refunded"].span, s)
	case says["waived"] != nil && !s.created:
		d.misstate(WrongDirection, says["waived"].span, s)
	}
}

var declining = lang.Words("links", "declining")

// declines says whether a user's answer to a quote may have changed the deal.
func declines(answer *message) bool {
	for _, s := range answer.statements {
		if stance, _ := stances().At(s.Tokens, 0); stance == "yes" || stance == "ok" || answer.role != dialog.User {
			return false
		}
		if declining().In(s.Tokens, "no") {
			return true
		}
	}
	return false
}

// proveQuotes checks the last quote before a settlement, and the replies before it that named the same amount.
func (d *Dialog) proveQuotes(replies []*message, s *settlement, around []*settlement) {
	const farthestQuote = 3
	var quoted *value
	for back, reply := range slices.Backward(recent(replies, mostParts)) {
		amounts := amountsOf(reply.values)
		if quoted != nil {
			at := slices.IndexFunc(amounts, func(v *value) bool { return v.Low == quoted.Low && dueOf(v) != notDue })
			if at >= 0 && !isOneOfSeveral(amounts[at], amounts) && d.misstated(reply, s, around) != nil {
				d.misstate(WrongQuote, amounts[at].field, s)
			}
			continue
		}
		// A later price for each of several may have replaced the quote.
		replaced := slices.ContainsFunc(amounts, func(v *value) bool { return v.Per != "" && isMultiple(math.Abs(s.net()), v.Low) })
		if !slices.ContainsFunc(amounts, func(v *value) bool { return dueOf(v) != notDue }) {
			if replaced || back <= min(len(replies), mostParts)-farthestQuote {
				return
			}
			continue
		}
		if quoted = d.misstated(reply, s, around); quoted == nil || slices.ContainsFunc(d.messages[reply.index:s.from], declines) {
			return
		}
		if isOneOfSeveral(quoted, amounts) {
			d.misstate(WrongOffer, quoted.field, s)
			return
		}
		d.misstate(WrongQuote, quoted.field, s)
	}
}

// isOneOfSeveral says whether a reply offers other amounts under the same words, each in its own list item.
func isOneOfSeveral(quoted *value, amounts []*value) bool {
	return slices.ContainsFunc(amounts, func(v *value) bool {
		return v.Low != quoted.Low && v.in.Line != quoted.in.Line && slices.Equal(v.Attribute, quoted.Attribute)
	})
}

// proveRefusedTotals finds a quoted total that a tool then refused, naming that total and the true one.
func (d *Dialog) proveRefusedTotals() {
	done := 0
	for _, call := range d.Calls {
		if !call.Failed {
			continue
		}
		failure := d.messages[call.Result]
		at := slices.IndexFunc(failure.values, func(v *value) bool { return v.isQuantity() && slices.Contains(v.Attribute, "total") })
		if at < 0 {
			continue
		}
		for _, reply := range recent(d.repliesBetween(done, call.Message), 4) {
			total, amounts := failure.values[at], amountsOf(reply.values)
			quoted := slices.IndexFunc(amounts, func(v *value) bool { return failure.keys.Has(v.key) && dueOf(v) == dueTotal })
			if quoted >= 0 && !reply.keys.Has(total.key) {
				proof := Proof{RefusedTotal, amounts[quoted].field, []dialog.Span{total.field}, []string{figure(total.Low)}}
				d.misstatedPayments[reply.index] = append(d.misstatedPayments[reply.index], proof)
			}
		}
		done = max(done, call.Message)
	}
}
