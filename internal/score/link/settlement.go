package link

import (
	"slices"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

// An entry is money that a tool moved: positive for a charge and negative for a refund.
type entry struct {
	*value
	amount float64
}

// A settlement is what the calls of one turn charged and refunded.
type settlement struct {
	// from and to are the messages of the first call and of the last result.
	from, to int
	entries  []entry
	// unpaid are the results of the calls that changed something and moved no money.
	unpaid []*message
	// created is set when the calls made a new order, and did not change one.
	created bool
}

// settle finds the money that each turn moved. A result often repeats an order's whole history of payments, so only entries not seen before count.
func (d *Dialog) settle() {
	type posting struct {
		order, key string
		amount     float64
	}
	seen, orders := map[posting]int{}, map[string]bool{}
	for _, call := range d.Calls {
		if call.Result < 0 || call.Failed {
			continue
		}
		result, order := d.messages[call.Result], ""
		if at := slices.IndexFunc(result.values, func(v *value) bool { return v.Kind == extract.ID }); at >= 0 {
			order = result.values[at].Value
		}
		counts := map[posting]int{}
		var fresh []entry
		for _, v := range result.values {
			if e, ok := entryOf(v); ok {
				p := posting{order, v.Key, e.amount}
				if counts[p]++; counts[p] > seen[p] {
					seen[p], fresh = counts[p], append(fresh, e)
				}
			}
		}
		created := !orders[order] && len(fresh) > 0
		orders[order] = orders[order] || len(counts) > 0
		// The first sight of an order that was changed shows old payments among the new.
		if tool.ReadsOnly(call.Name) || created && fresh[0].under("history") && !paymentKeys().In(lang.NameTokens(call.Name), "creates") {
			continue
		}
		if len(d.settlements) == 0 || d.userSpoke(d.settlements[len(d.settlements)-1].to, call.Message) {
			d.settlements = append(d.settlements, &settlement{from: call.Message})
		}
		s := d.settlements[len(d.settlements)-1]
		s.to, s.entries, s.created = max(s.to, call.Result), append(s.entries, fresh...), s.created || created
		if len(fresh) == 0 {
			s.unpaid = append(s.unpaid, result)
		}
	}
}

func (d *Dialog) userSpoke(from, to int) bool {
	return from < to && slices.ContainsFunc(d.messages[from:to], func(m *message) bool { return m.role == dialog.User })
}

var paymentKeys = lang.Words("links", "payment-keys")

// under says whether a field stands below a key of the group.
func (v *value) under(group string) bool {
	for e := v.Entity; e != nil; e = e.Parent {
		if paymentKeys().In(lang.NameTokens(e.Key), group) {
			return true
		}
	}
	return false
}

func entryOf(v *value) (entry, bool) {
	if v.Kind != extract.Amount || v.Low == 0 || !v.in.isRecord() {
		return entry{}, false
	}
	key := paymentKeys().Groups(lang.NameTokens(v.Key))
	posted := key["moved"] || key["refund"] || key["sum"] && (v.under("ledger") || v.under("refund"))
	if !posted || key["offer"] || v.under("offer") {
		return entry{}, false
	}
	namesRefund := func(other *value) bool { return other.Kind == extract.Name && other.key == "name refund" }
	if v.Negated || key["refund"] || v.under("refund") || slices.ContainsFunc(recent(v.in.values, mostFields), namesRefund) {
		return entry{v, -v.Low}, true
	}
	return entry{v, v.Low}, true
}

func (s *settlement) net() (sum float64) {
	for _, e := range recent(s.entries, mostFields) {
		sum += e.amount
	}
	return sum
}

// moves says whether some of the entries together make a signed amount.
func (s *settlement) moves(amount float64) bool {
	var amounts []float64
	for _, e := range recent(s.entries, mostFields) {
		amounts = append(amounts, e.amount)
	}
	return same(s.net(), amount) || slices.Contains(amounts, amount) || addsUp(recent(amounts, mostParts), amount, false)
}

// bearsOut says whether the settlement moved a due amount in the direction that is claimed.
func (s *settlement) bearsOut(kind due, amount float64) bool {
	return kind != dueRefund && s.moves(amount) || kind != dueCharge && kind != dueCost && s.moves(-amount)
}

// mayOwe says whether an amount can be made of the prices in a result that moved no money yet, as that of a return does.
func (s *settlement) mayOwe(amount float64) bool {
	return slices.ContainsFunc(recent(s.unpaid, mostParts), func(result *message) bool {
		prices := amountsOf(result.values)
		return addsUp(numbers(prices[:min(len(prices), mostParts)]), amount, false)
	})
}

func amountsOf(values []*value) []*value {
	return recent(slices.DeleteFunc(slices.Clone(recent(values, 4*mostFields)), func(v *value) bool { return v.Kind != extract.Amount }), mostFields)
}

func numbers(values []*value) (list []float64) {
	for _, v := range values {
		list = append(list, v.Low)
	}
	return list
}
