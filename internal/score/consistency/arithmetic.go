package consistency

import (
	"fmt"
	"math"
	"slices"

	"dialogeval/internal/fact"
)

// checkArithmetic checks a reply against itself: its equations, comparisons and totals.
func (c *checker) checkArithmetic(reply *passage) {
	for i, s := range reply.sentences {
		if len(s.mentions) > attention {
			continue
		}
		c.checkEquations(reply, s)
		c.checkComparisons(s)
		c.checkProduct(s)
		c.checkTotal(reply, i)
	}
}

func number(n float64) string {
	n = math.Round(n*100) / 100
	return fact.Fact{Number: n, High: n}.Value()
}

var operators = fact.NewLexicon(`+: +; -: -; *: *, x, ×; /: /, ÷; =: =`)

// checkEquations works out each written chain such as "$105 + 2 x $30 = $165". A chain
// with brackets around sums, or with any other word between its numbers, is left alone.
func (c *checker) checkEquations(reply *passage, s *sentence) {
	var sum, product float64
	first, pending, operands := 0, "", 0
	for i := 0; i < len(s.tokens); i++ {
		t := s.tokens[i]
		operator := operators().Name(t.Text)
		switch {
		case t.Class == fact.Digits:
			value := fact.Scan(s.tokens[i : i+1])
			if len(value) == 0 || value[0].Kind == fact.ID {
				return
			}
			n := value[0].Number
			switch pending {
			case "":
				first, sum, product, operands = i, 0, n, 0
			case "+":
				sum, product = sum+product, n
			case "-":
				sum, product = sum+product, -n
			case "*":
				product *= n
			case "/":
				product /= n
			case "=":
				goesOn := slices.ContainsFunc(s.tokens[i+1:min(i+3, len(s.tokens))], func(t fact.Token) bool { return operators().Has(t.Text) })
				result := math.Abs(sum + product)
				if operands > 1 && !goesOn && !math.IsInf(result, 0) && math.Abs(result-n) > roundingOf(n) {
					span := reply.span(s.tokens[first : i+1])
					c.report("arithmetic", 0.9, span, fmt.Sprintf("The reply says %s, but that comes to %s.", reply.quote(span), number(result)), span)
				}
				first, sum, product, operands = i, 0, n, 0
			}
			pending, operands = "", operands+1
		case operator != "":
			if operands == 0 || pending != "" {
				if operator != "-" || pending != "=" {
					return
				}
				continue
			}
			pending = operator
		case t.Text == "(":
			end := i + slices.IndexFunc(s.tokens[i:min(len(s.tokens), i+reach)], func(t fact.Token) bool { return t.Text == ")" })
			if pending != "" || end < i || slices.ContainsFunc(s.tokens[i:end], func(t fact.Token) bool { return operators().Has(t.Text) }) {
				return
			}
			i = end
		case t.Text == "%" || t.Text == "折" || t.Text == "万":
			return
		case t.Class == fact.Mark && t.Text != "," && t.Text != ":":
		case pending != "":
			return
		case t.Class == fact.Mark:
			operands = 0
		}
	}
}

// roundingOf is how far a written number may be from the exact one.
func roundingOf(n float64) float64 {
	switch {
	case n == math.Trunc(n):
		return 0.99
	case same(n, math.Round(n*10)/10):
		return 0.1
	}
	return 0.0151
}

var comparisons = fact.NewLexicon(`
	below: within, under, below, less than, lower than, cheaper than, 低于, 少于, 不足, 不到;
	above: exceeds, exceed, exceeding, over, above, more than, higher than, greater than, 超过, 超出, 高于, 大于`)

var linking = fact.NewLexicon(`-: which, is, that, that's, it, still, well, not, does, doesn't, isn't, just, slightly, and, so, now, 已, 经, 未, 没, 有, 不, 并, 还`)

// checkComparisons checks wording such as "$171, which is not more than $100".
func (c *checker) checkComparisons(s *sentence) {
	for i := 1; i < len(s.mentions); i++ {
		a, b := s.mentions[i-1], s.mentions[i]
		if a.Kind != b.Kind || !isQuantity(a.Kind) || a.Unit != b.Unit || a.Unit == "" || a.Per != b.Per || a.Bound != fact.Exact || !relatesPlainly(s, a, b) {
			continue
		}
		at := a.To
		for at < b.From && (linking().Has(s.tokens[at].Text) || s.tokens[at].Text == ",") {
			at++
		}
		way, end := comparisons().At(s.tokens, at)
		linked := slices.ContainsFunc(s.tokens[a.To:at], func(t fact.Token) bool { return t.Text != "," && t.Text != "and" })
		if way == "" || !linked || b.From-end > 4 || (way == "above") != fact.Negated(s.tokens, at) == (a.Number > b.Number) || a.Number == b.Number {
			continue
		}
		span := a.in.span(s.tokens[a.From:b.To])
		c.report("arithmetic", 0.85, span, fmt.Sprintf("The reply says %s, which is the wrong way round.", a.in.quote(span)), span)
	}
}

// relatesPlainly rules out "$20 is under the $50 limit" said of a difference, and comparisons that are only supposed.
func relatesPlainly(s *sentence, a, b *mention) bool {
	return b.From-a.To <= 10 && !s.cues.has(asks) && !a.cues.has(supposes) && !b.cues.has(supposes)
}
