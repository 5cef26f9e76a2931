package consistency

import (
	"slices"
	"strings"

	"dialogeval/internal/fact"
	"dialogeval/internal/score/toolcheck"
	"dialogeval/pipeline/dialog"
)

// An entry is money that a tool moved: positive for a charge and negative for a refund.
type entry struct {
	*mention
	amount float64
}

// A settlement is what the calls of one turn charged and refunded.
type settlement struct {
	// from and to are the messages of the first call and of the last result.
	from, to int
	entries  []entry
	// unpaid are the results of the calls that changed something and moved no money.
	unpaid []*passage
	// created is set when the calls made a new order, and did not change one.
	created bool
}

// settlements finds the money that each turn moved. A result often repeats an
// order's whole history of payments, so only entries not seen before count.
func (c *checker) settlements() []*settlement {
	type posting struct {
		order, key string
		amount     float64
	}
	seen, orders := map[posting]int{}, map[string]bool{}
	var all []*settlement
	for _, call := range c.calls {
		if call.Result < 0 || call.Failed {
			continue
		}
		result, writes := c.passages[call.Result], !toolcheck.ReadsOnly(call.Name)
		counts, created := map[posting]int{}, true
		var fresh []entry
		for _, m := range result.mentions {
			e, ok := entryOf(m)
			if !ok {
				continue
			}
			p := posting{key: m.field.key.name, amount: e.amount}
			if ids := m.field.record.root().ids; len(ids) > 0 {
				p.order = ids[0]
			}
			created = created && !orders[p.order]
			if counts[p]++; counts[p] > seen[p] {
				seen[p], fresh = counts[p], append(fresh, e)
			}
		}
		for p := range counts {
			orders[p.order] = true
		}
		// The first sight of an order that was changed shows old payments among the new.
		if !writes || created && len(fresh) > 0 && fresh[0].field.record.under("history") && !creates(call.Name) {
			continue
		}
		if len(all) == 0 || c.userSpoke(all[len(all)-1].to, call.Message) {
			all = append(all, &settlement{from: call.Message})
		}
		s := all[len(all)-1]
		s.to, s.entries = max(s.to, call.Result), append(s.entries, fresh...)
		if len(fresh) == 0 {
			s.unpaid = append(s.unpaid, result)
		}
		s.created = s.created || created && len(fresh) > 0
	}
	return all
}

func (c *checker) userSpoke(from, to int) bool {
	return from < to && slices.ContainsFunc(c.passages[from:to], func(p *passage) bool { return p.role == dialog.User })
}

var creating = fact.NewLexicon(`create: book, create, place, purchase, buy, checkout, pay, charge, 下单, 预订, 创建, 支付`)

func creates(tool string) bool { return creating().In(toolcheck.Words(tool), "create") }

var postingKeys = fact.NewLexicon(`moved: charged, paid, refunded, refund, difference, billed, 实付, 扣款, 退款, 差价`)

func entryOf(m *mention) (entry, bool) {
	f := m.field
	if f == nil || m.Kind != fact.Amount || m.Number == 0 || f.key.terms.has("@balance") || f.record.under("method", "option") {
		return entry{}, false
	}
	if !postingKeys().In(f.key.tokens, "moved") && (len(f.key.terms) > 0 && !f.key.terms.has("@total") || !f.record.under("pay", "transaction", "@refund")) {
		return entry{}, false
	}
	value, _ := f.value.(float64)
	refund := value < 0 || f.key.terms.has("@refund") || f.record.under("@refund")
	for _, sibling := range f.record.fields[:min(len(f.record.fields), attention)] {
		word, _ := sibling.value.(string)
		refund = refund || strings.EqualFold(word, "refund") || word == "退款"
	}
	if refund {
		return entry{m, -m.Number}, true
	}
	return entry{m, m.Number}, true
}

func (s *settlement) net() (sum float64) {
	for _, e := range s.entries {
		sum += e.amount
	}
	return sum
}

// moves says whether some of the entries together make a signed amount.
func (s *settlement) moves(amount float64) bool {
	sums := []float64{0}
	for i, e := range s.entries[:min(len(s.entries), attention)] {
		earlier := sums[:1]
		if i < mostParts {
			earlier = sums
		}
		for _, sum := range earlier {
			if same(sum+e.amount, amount) {
				return true
			}
			sums = append(sums, sum+e.amount)
		}
	}
	return same(s.net(), amount)
}

// bearsOut says whether the settlement moved a due amount in the direction that is claimed.
func (s *settlement) bearsOut(kind due, amount float64) bool {
	return kind != dueRefund && s.moves(amount) || kind != dueCharge && kind != dueCost && s.moves(-amount)
}

// mayOwe says whether an amount can be made of the prices in a result that moved no money yet, as that of a return does.
func (s *settlement) mayOwe(amount float64) bool {
	return slices.ContainsFunc(recent(s.unpaid, mostParts), func(result *passage) bool {
		prices := amountsOf(recent(result.mentions, 4*attention))
		return addsUp(prices[:min(len(prices), mostParts)], amount, false)
	})
}
