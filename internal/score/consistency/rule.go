package consistency

import (
	"fmt"
	"slices"
	"strings"

	"dialogeval/internal/fact"
)

// A row is one case of a table that a prompt spells out, such as "for a gold member, 3 free
// returns on each premium order". Its conditions are the words that tell it from the other rows.
type row struct {
	value      *mention
	opening    []fact.Token // the sentence's first clause, if that comes before its numbers
	conditions terms
}

// tableOf gives the rows of the prompt that give the claim's unit under the claim's own wording.
func (c *checker) tableOf(claim *mention) []row {
	var rows []row
	for _, rule := range recent(c.rules[claim.Kind], attention) {
		if rule.Unit != claim.Unit || rule.Bound != fact.Exact || qualifier(rule) != qualifier(claim) {
			continue
		}
		r := row{value: rule}
		for opening := range clauses(rule.sentence.tokens[:min(rule.sentence.mentions[0].From, 2*reach)]) {
			heading := slices.IndexFunc(opening, func(t fact.Token) bool { return t.Text == ":" })
			r.opening = opening[heading+1:]
			break
		}
		r.conditions = slices.Concat(rule.near, termsOf(r.opening, nil))
		rows = append(rows, r)
	}
	all, counted := slices.Clone(rows), termsOf(claim.sentence.tokens[claim.From:claim.To], nil)
	for i := range rows {
		rows[i].conditions = slices.DeleteFunc(slices.Clone(rows[i].conditions), func(term string) bool {
			return counted.has(term) || !slices.ContainsFunc(all, func(other row) bool { return !other.conditions.has(term) })
		})
	}
	return rows
}

// qualifier is the word that follows the number, if it is not the unit: "free" in "2 free bags".
func qualifier(m *mention) string {
	if m.To-m.From < 3 {
		return ""
	}
	return m.sentence.tokens[m.From+1].Text
}

// checkRules looks up each count that a reply gives in the prompt's tables.
func (c *checker) checkRules(reply *passage) {
	if len(c.rules[fact.Count]) < 2 {
		return
	}
	for _, claim := range reply.mentions[:min(len(reply.mentions), attention)] {
		if claim.Kind != fact.Count || claim.Unit == "" || claim.Bound == fact.AtLeast || !claim.asserted() || qualifier(claim) == "" {
			continue
		}
		rows := c.tableOf(claim)
		if len(rows) < 2 {
			continue
		}
		// The closest source that names a condition decides it: the sentence, the reply, then the tools.
		var wider terms
		for _, s := range reply.sentences[:min(len(reply.sentences), attention)] {
			wider = append(wider, s.terms...)
		}
		for _, known := range []terms{claim.sentence.terms, wider} {
			rows = narrow(rows, known)
		}
		for _, f := range slices.Backward(recent(c.settings, 8*attention)) {
			if value, _ := f.field.value.(string); len(rows) > 1 {
				rows = narrow(rows, termsOf(fact.Tokens(strings.ReplaceAll(value, "_", " ")), nil))
			}
		}
		// A count may be the sum for several people.
		several := claim.sentence.terms.hasAny("@total", "both", "combin") || slices.ContainsFunc(claim.sentence.tokens, func(t fact.Token) bool { return t.Text == "all" })
		fits := func(r row) bool {
			n := r.value.Number
			return n == claim.Number || claim.Per == "" && (n > 1 || several) && isMultiple(claim.Number, n)
		}
		if len(rows) == 1 && !fits(rows[0]) {
			rule := rows[0].value
			evidence, quoted := rule.span(), rule.quote()
			if opening := rows[0].opening; len(opening) > 0 && opening[0].Start < evidence.Start {
				evidence.Start, quoted = opening[0].Start, rule.in.quote(rule.in.span(opening))+" … "+quoted
			}
			explanation := fmt.Sprintf("The reply says %s, but the system prompt says %s.", claim.quote(), quoted)
			c.report("rule", 0.75, claim.span(), explanation, evidence)
		}
	}
}

// narrow keeps the rows that meet most of the known terms. Of "economy" and "basic economy",
// it drops the second when "economy" is known without "basic".
func narrow(rows []row, known terms) []row {
	best := 0
	for _, r := range rows {
		best = max(best, r.conditions.shared(known))
	}
	kept := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.conditions.shared(known) < best })
	return slices.DeleteFunc(slices.Clone(kept), func(r row) bool {
		return slices.ContainsFunc(kept, func(plainer row) bool {
			wider := len(plainer.conditions) < len(r.conditions) && plainer.conditions.shared(r.conditions) == len(plainer.conditions)
			return wider && plainer.value.near.shared(known) > 0 && slices.ContainsFunc(plainer.value.near, func(term string) bool {
				return known.has(term) && plainer.conditions.has(term)
			})
		})
	})
}
