package link

import (
	"math"
	"slices"
	"strconv"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

var operators = lang.Words("links", "operators")

// proveEquations works out each written chain such as "$105 + 2 x $30 = $165". A chain with
// brackets around sums, mixed units, or any other word between its numbers is left alone.
func proveEquations(s *statement) (proofs []Proof) {
	isOperator := func(t lang.Token) bool { return operators().Has(t.Text) }
	units := map[string]bool{}
	for _, v := range s.values {
		if v.Kind == extract.Duration || v.Kind == extract.Count && lang.Units().Has(v.Unit) {
			units[v.Unit] = true
		}
	}
	var sum, product float64
	first, pending, operands := 0, "", 0
	for i := 0; i < len(s.Tokens) && len(units) < 2; i++ {
		t := s.Tokens[i]
		switch operator := operators().Name(t.Text); {
		case t.Class == lang.Digits:
			n, _ := strconv.ParseFloat(t.Text, 64) // the class holds nothing else
			switch pending {
			case "+":
				sum, product = sum+product, n
			case "-":
				sum, product = sum+product, -n
			case "*":
				product *= n
			case "/":
				product /= n
			default:
				goesOn := slices.ContainsFunc(s.Tokens[i+1:min(i+3, len(s.Tokens))], isOperator)
				if result := math.Abs(sum + product); pending == "=" && operands > 1 && !goesOn && !math.IsInf(result, 0) && math.Abs(result-n) > roundingOf(n) {
					proofs = append(proofs, Proof{WrongEquation, s.between(first, i+1), []dialog.Span{s.between(first, i+1)}, []string{figure(result)}})
				}
				first, sum, product, operands = i, 0, n, 0
			}
			pending, operands = "", operands+1
		case operator == "-" && pending == "=":
		case operator == "-" && i > 0 && s.Tokens[i-1].End == t.Start: // a range
			return proofs
		case operator == "scale", operator != "" && (operands == 0 || pending != ""), t.Class == lang.Code:
			return proofs
		case operator != "":
			pending = operator
		case t.Text == "(":
			end := i + slices.IndexFunc(s.Tokens[i:], func(t lang.Token) bool { return t.Text == ")" })
			if pending != "" || end < i || slices.ContainsFunc(s.Tokens[i:end], isOperator) {
				return proofs
			}
			i = end
		case t.Class == lang.Mark && t.Text != "," && t.Text != ":":
		case pending != "":
			return proofs
		case t.Class == lang.Mark:
			operands = 0
		}
	}
	return proofs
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

var comparisons = lang.Words("links", "comparisons")

// proveComparisons checks wording such as "$171, which is not more than $100".
func proveComparisons(s *statement) (proofs []Proof) {
	quantities := slices.DeleteFunc(slices.Clone(s.values), func(v *value) bool { return !v.isQuantity() })
	for i := 1; i < len(quantities) && !s.Asks() && !s.cues["supposes"]; i++ {
		a, b := quantities[i-1], quantities[i]
		if a.Kind != b.Kind || a.Unit != b.Unit || a.Unit == "" || a.Per != b.Per || a.Bound != "" || a.Low == b.Low {
			continue
		}
		at, next := s.tokensIn(a.End, b.Start)
		way, end := comparisons().At(s.Tokens, at)
		linked := false
		for ; at < next && (way == "links" || way == "joins" || s.Tokens[at].Text == ","); way, end = comparisons().At(s.Tokens, at) {
			at, linked = at+1, linked || way == "links"
		}
		if (way == "above" || way == "below") && linked && next-end <= 4 && ((way == "above") != lang.Negated(s.Tokens, at)) != (a.Low > b.Low) {
			span := dialog.Span{Message: s.span.Message, Start: a.Start, End: b.End}
			proofs = append(proofs, Proof{Rule: WrongComparison, Claim: span, Evidence: []dialog.Span{span}})
		}
	}
	return proofs
}

func (v *value) isTotal() bool {
	return v.Kind == extract.Amount && slices.Contains(v.Attribute, "total")
}

var adjustments = lang.Words("links", "adjustments")

// proveProduct checks a sentence that gives a count and its total, with or after the rate, and no other number.
func (r Reply) proveProduct(s *statement) []Proof {
	var rate, counted, total *value
	for _, v := range s.values {
		switch {
		case !v.isQuantity():
		case !v.isExact():
			return nil
		case v.Kind == extract.Amount && v.Per != "" && rate == nil:
			rate = v
		case v.isTotal() && total == nil:
			total = v
		case v.Kind != extract.Amount && counted == nil:
			counted = v
		default:
			return nil
		}
	}
	if counted == nil || total == nil || s.cues["adjusts"] || adjustments().In(s.Tokens, "any") || r.seen(total.key, grounds...) > 0 {
		return nil
	}
	if rates := slices.DeleteFunc(r.recentOf(extract.Amount), func(v *value) bool { return v.Per == "" || v.Per != counted.Unit }); rate == nil && len(rates) == 1 {
		rate = rates[0]
	}
	// A multiple may be for several people.
	if rate == nil || rate.Per != counted.Unit && (rate.Per != "each" || counted.Kind != extract.Count) || isMultiple(total.Low, rate.Low*counted.Low) {
		return nil
	}
	return []Proof{{WrongProduct, total.field, []dialog.Span{rate.field, counted.span}, []string{figure(counted.Low), figure(rate.Low), figure(rate.Low * counted.Low)}}}
}

func isMultiple(whole, part float64) bool {
	times := math.Round(whole / part)
	return times >= 1 && same(whole, times*part)
}

// proveTotal checks the total in sentence i against the amounts listed just before it.
func (r Reply) proveTotal(i int) []Proof {
	s := r.said.statements[i]
	parts := amountsOf(s.values)
	if len(parts) == 0 || slices.IndexFunc(parts, (*value).isTotal) != len(parts)-1 {
		return nil
	}
	total := parts[len(parts)-1]
	if parts = parts[:len(parts)-1]; len(parts) == 0 {
		for back, before := range slices.Backward(recent(r.said.statements[:i], mostRecent)) {
			if !before.Item && (len(parts) > 0 || back < min(i, mostRecent)-1) && before.Line != s.Line || slices.ContainsFunc(before.values, (*value).isTotal) {
				break
			}
			parts = append(amountsOf(before.values), parts...)
		}
	}
	clause, _ := total.clause()
	unlike := func(v *value) bool { return v.Unit != total.Unit || !v.isExact() || v.Per != "" }
	if len(parts) < 2 || len(parts) > mostParts-2 || !total.isAsserted() || unlike(total) || slices.ContainsFunc(parts, unlike) || adjustments().In(clause, "any") {
		return nil
	}
	proof, sum := Proof{Rule: WrongTotal, Claim: total.field}, 0.0
	for _, part := range parts {
		sum, proof.Evidence = sum+part.Low, append(proof.Evidence, part.field)
	}
	// A total may leave parts out, take a discount off, or count each part for a party: a small one, unless the user is alone, or one that the dialog speaks of.
	const smallParty = 6
	isAlone := slices.ContainsFunc(recent(r.users, mostParts), func(m *message) bool {
		return slices.ContainsFunc(recent(m.statements, mostParts), func(s *statement) bool { return alone().In(s.Tokens, "any") })
	})
	for times := 1.0; times <= mostTimes; times++ {
		counted := times == 1 || times <= smallParty && !isAlone || r.seen(numberKey(times), anySource...) > 0 || r.said.keys.Has(numberKey(times))
		if counted && addsUp(numbers(parts), total.Low/times, true) {
			return nil
		}
	}
	if r.seen(total.key, anySource...)+r.seen(numberKey(math.Abs(total.Low-sum)), anySource...) > 0 {
		return nil
	}
	proof.Working = []string{figure(sum)}
	return []Proof{proof}
}

// mostTimes is the largest party for which a total is tried.
const mostTimes = 12

var alone = lang.Words("links", "alone")
