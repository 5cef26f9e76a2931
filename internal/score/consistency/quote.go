package consistency

import (
	"math"
	"slices"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

var declining = fact.NewLexicon(`no: no, not, don't, instead, rather, too, actually, without, never mind, 不, 算了, 太贵`)

// checkQuotes checks the last quote before a settlement, and the replies before it that named the same amount.
func (c *checker) checkQuotes(replies []*passage, s *settlement, around []*settlement) {
	var quoted *mention
	for back := range min(len(replies), attention) {
		reply := replies[len(replies)-1-back]
		amounts := amountsOf(reply.mentions)
		if quoted != nil {
			at := slices.IndexFunc(amounts, func(m *mention) bool { return m.Number == quoted.Number && dueOf(m) != notDue })
			if at >= 0 && len(options(amounts[at])) == 1 && c.misstated(reply, s, around) != nil {
				c.reportCharge("quote", 0.7, amounts[at], s)
			}
			continue
		}
		if back > 2 {
			return
		}
		if !slices.ContainsFunc(amounts, func(m *mention) bool { return dueOf(m) != notDue }) {
			// A later price for each of several may have replaced the quote.
			if slices.ContainsFunc(amounts, func(m *mention) bool { return m.Per != "" && isMultiple(math.Abs(s.net()), m.Number) }) {
				return
			}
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
		if offered := options(quoted); len(offered) > 1 {
			c.reportCharge("quote", 0.55, chosen(offered, s.entries[0].in), s)
			return
		}
		c.reportCharge("quote", 0.8, quoted, s)
	}
}

// options gives the different amounts that a reply offers under the same words as this one, each in its own list item.
func options(quoted *mention) []*mention {
	offered := []*mention{quoted}
	for _, m := range recent(amountsOf(quoted.in.mentions), attention) {
		if m.Number != quoted.Number && m.sentence.block != quoted.sentence.block && slices.Equal(m.near, quoted.near) {
			offered = append(offered, m)
		}
	}
	return offered
}

// chosen gives the option whose list item has the most ids that are in the result, less those that are not.
func chosen(offered []*mention, result *passage) *mention {
	inResult := map[string]bool{}
	for _, m := range result.mentions {
		inResult[m.Name] = true
	}
	fit := map[int]int{}
	for _, m := range offered[0].in.mentions {
		if m.Kind == fact.ID && inResult[m.Name] {
			fit[m.sentence.block]++
		} else if m.Kind == fact.ID {
			fit[m.sentence.block]--
		}
	}
	return slices.MaxFunc(offered, func(a, b *mention) int { return fit[a.sentence.block] - fit[b.sentence.block] })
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
