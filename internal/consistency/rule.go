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
	conditions terms
}

// tableOf gives the rows of the prompt that give the claim's unit under the claim's own wording.
func (c *checker) tableOf(claim *mention) []row {
	var rows []row
	for _, rule := range recent(c.rules[claim.Kind], attention) {
		if rule.Unit != claim.Unit || rule.Bound != fact.Exact || !slices.Equal(qualifiers(rule), qualifiers(claim)) {
			continue
		}
		conditions := rule.near
		for opening := range clauses(rule.sentence.tokens) {
			if opening[len(opening)-1].End <= rule.sentence.mentions[0].Start {
				heading := slices.IndexFunc(opening, func(t fact.Token) bool { return t.Text == ":" })
				conditions = slices.Concat(conditions, termsOf(opening[heading+1:], nil))
			}
			break
		}
		rows = append(rows, row{rule, conditions})
	}
	all := slices.Clone(rows)
	for i := range rows {
		rows[i].conditions = slices.DeleteFunc(slices.Clone(rows[i].conditions), func(term string) bool {
			return !slices.ContainsFunc(all, func(other row) bool { return !other.conditions.has(term) })
		})
	}
	return rows
}

// qualifiers is the word that follows the number, if it is not the unit: "free" in "2 free bags".
func qualifiers(m *mention) []string {
	if m.Kind != fact.Count || m.To-m.From < 3 {
		return nil
	}
	return []string{m.sentence.tokens[m.From+1].Text}
}

// checkRules looks up each count that a reply gives in the prompt's tables.
func (c *checker) checkRules(reply *passage) {
	if len(c.rules[fact.Count]) < 2 {
		return
	}
	for _, claim := range reply.mentions[:min(len(reply.mentions), attention)] {
		if claim.Kind != fact.Count || claim.Unit == "" || claim.Bound == fact.AtLeast || !claim.asserted() || qualifiers(claim) == nil {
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
		// A count may be for several people, or just what is used of an allowance.
		fits := func(r row) bool {
			n := r.value.Number
			return n == claim.Number || n > 0 && claim.Per == "" && claim.Number >= 2*n && int(claim.Number)%max(1, int(n)) == 0
		}
		if len(rows) == 1 && !fits(rows[0]) {
			rule := rows[0].value
			evidence := rule.span()
			evidence.Start = rule.sentence.tokens[0].Start
			explanation := fmt.Sprintf("The reply says %s, but for this case (%s) the system prompt says %s.", claim.quote(), strings.Join(rows[0].conditions, ", "), rule.quote())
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
