package link

import (
	"math/bits"
	"slices"

	"dialogeval/extract"
	"dialogeval/internal/lang"
)

// An anchoring ties a sentence to records by exact values alone, as a flight's number, its times and its price tie it to one flight.
type anchoring struct {
	// block holds the values of the sentence, of its headings and of the lines that go with it.
	block []*value
	// matches has, for each record, a bit for each value of the block that it or a record above it holds.
	matches map[*statement]uint64
}

// standsAlone says whether a line names an entity of its own, so that the lines beside it are about others.
func (s *statement) standsAlone() bool {
	return s.Item && (len(s.values) >= 3 || len(s.values) == 2 && (s.values[0].Kind == extract.ID || s.values[0].Kind == extract.Name))
}

// companions are the sentences near sentence i that describe the same entity.
func (r Reply) companions(i int) (found []*statement) {
	s := r.said.statements[i]
	for _, other := range r.said.statements[max(0, i-siblingLines):min(len(r.said.statements), i+siblingLines)] {
		beside := other.parent == s.parent && other.Paragraph == s.Paragraph && (other.Line == s.Line || !s.Numbered && !s.standsAlone())
		if other != s && (beside || other.parent == s) {
			found = append(found, other)
		}
	}
	return found
}

func (r Reply) anchoring(i int) anchoring {
	const mostBits = 64
	a := anchoring{matches: map[*statement]uint64{}}
	var lines []*statement
	for s := r.said.statements[i]; s != nil; s = s.parent {
		lines = append(lines, s)
	}
	for _, s := range append(lines, r.companions(i)...) {
		for _, v := range s.values[:min(len(s.values), mostFields)] {
			if !v.isState() && len(a.block) < mostBits && !slices.ContainsFunc(a.block, func(known *value) bool { return known.key == v.key }) {
				a.block = append(a.block, v)
			}
		}
	}
	return a
}

func (a anchoring) match(s *statement) uint64 {
	if s == nil {
		return 0
	}
	matched, known := a.matches[s]
	if !known {
		matched = a.match(s.parent)
		for bit, v := range a.block {
			if s.keys.Has(v.key) || len(v.words) > 0 && v.words.Covered(s.words) == 1 {
				matched |= 1 << bit
			}
		}
		a.matches[s] = matched
	}
	return matched
}

// beside counts the values other than v that a record shares with the block.
func (a anchoring) beside(s *statement, v *value) int {
	matched := a.match(s)
	if bit := slices.IndexFunc(a.block, func(known *value) bool { return known.key == v.key }); bit >= 0 {
		matched &^= 1 << bit
	}
	return bits.OnesCount64(matched)
}

// anchor finds the field that the value should have come from, going by its neighbours and by the words before it, and says whether it did.
// It gives that field if it holds another value.
func (r Reply) anchor(f Features, v, support *value, near neighbourhood) (expected *value) {
	bestEqual, bestOther := -1.0, -1.0
	named := map[string]bool{}
	for _, s := range near.statements {
		if s.source != FromTool && s.source != FromCall {
			continue
		}
		for _, other := range s.values[:min(len(s.values), mostFields)] {
			attribute := lang.Terms(other.Attribute).Covered(v.Attribute)
			sameKey := support != nil && other.Key != "" && other.Key == support.Key
			equal := v.equals(other)
			if !equal && (!v.isLike(other) || attribute == 0 && !sameKey && (support != nil || v.Kind == extract.Name)) {
				continue
			}
			if !equal && v.Kind == extract.Amount && f["worked_out"] > 0 && attribute == 0 {
				continue // a sum is in no field
			}
			if attribute >= 0.5 && s.isRecord() {
				named[other.key] = true
				f.Flag("named_field_agrees", equal)
			}
			// Of two that fit alike, the newer one counts.
			fit := float64(near.beside(s, v)) + attribute + float64(count(s.span.Message > r.turnStart()))/2
			switch {
			case equal:
				bestEqual = max(bestEqual, fit)
			case fit >= bestOther && !slices.ContainsFunc(near.block, other.equals):
				bestOther, expected = fit, other
				f["anchor_attribute"], f["anchor_same_key"], f["anchor_values"] = attribute, float64(count(sameKey)), float64(near.beside(s, v))
			}
		}
	}
	f.Count("named_fields", len(named))
	f.Flag("named_field_differs", len(named) > 0 && f["named_field_agrees"] == 0)
	f["anchor_equal"], f["anchor_other"], f["anchor_lead"] = bestEqual+1, bestOther+1, bestOther-bestEqual
	if bestOther <= bestEqual {
		return nil
	}
	return expected
}

// compareLatest holds a value against the latest of its sort from the user, from a call and from the bot: the day that was asked for, the count that was booked.
// It gives the one that has overtaken it.
func (r Reply) compareLatest(f Features, v *value) (overtaking *value) {
	for _, source := range []Source{FromBot, FromUser, FromCall} {
		name, distinct := "latest_"+source.String(), map[string]bool{}
		var latest *value
		for _, other := range slices.Backward(recent(r.values[source], mostRecent)) {
			if v.Kind == extract.Name || !v.isLike(other) || other.Bound != "" || v.Kind != other.Kind || (v.Kind == extract.Date || v.Kind == extract.Count && source != FromCall) && v.Unit != other.Unit {
				continue
			}
			if distinct[other.key] = true; latest == nil || other.span.Message == latest.span.Message && v.equals(other) {
				latest = other
			}
		}
		if f.Count(name+"_choices", len(distinct)); latest == nil {
			continue
		}
		if f.Flag(name+"_agrees", v.equals(latest)); !v.equals(latest) && !r.said.keys.Has(latest.key) {
			f[name+"_differs"] = 1 + lang.Terms(v.Attribute).Covered(lang.NewTerms(latest.Attribute, latest.in.words))
			if f.Count(name+"_age", r.turnsSince(latest.span.Message)+1); source != FromBot {
				overtaking = latest
			}
		}
	}
	return overtaking
}
