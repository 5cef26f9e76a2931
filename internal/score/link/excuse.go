package link

import (
	"slices"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// MayDifferFrom says that an earlier message is the bot's own, and that the reply announces a correction or is about something else.
func (r Reply) MayDifferFrom(earlier int) bool {
	m := r.messages[earlier]
	return m.role == dialog.Bot && (r.says("corrects") || r.said.namesOtherID(m) || r.said.pricesOtherThing(m))
}

// namesOtherID takes an id with its characters swapped for the same one, misquoted.
func (m *message) namesOtherID(earlier *message) bool {
	now, then := idsAmong(recent(m.values, mostFields)), idsAmong(recent(earlier.values, mostFields))
	return len(now) > 0 && len(then) > 0 && !slices.ContainsFunc(now, func(v *value) bool {
		return slices.ContainsFunc(then, func(old *value) bool { return sameCharacters(v.key, old.key) })
	})
}

// pricesOtherThing tells a figure for the setup fee from an earlier one for the monthly fee.
func (m *message) pricesOtherThing(earlier *message) bool {
	then := earlier.compounds()
	return slices.ContainsFunc(m.compounds(), func(now compound) bool {
		return !earlier.words.Has(now.modifier) && slices.ContainsFunc(then, func(old compound) bool { return old.head == now.head && !m.words.Has(old.modifier) })
	})
}

// A compound is two content words in a row.
type compound struct{ modifier, head string }

// compounds gives those that stand before a figure in its clause.
func (m *message) compounds() (found []compound) {
	for _, v := range recent(m.values, mostParts) {
		if !v.isQuantity() && v.Kind != extract.Time {
			continue
		}
		tokens, at := v.clause()
		previous, end := "", -1
		lang.EachTerm(tokens[:at], func(term string, from, to int) {
			if from == end {
				found = append(found, compound{previous, term})
			}
			previous, end = term, to
		})
	}
	return found
}
