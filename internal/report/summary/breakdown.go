package summary

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
)

// A meta key is broken down unasked if it has few values, as a bot's version has and a user's id has not.
const (
	maxKeys        = 32
	maxValues      = 24
	maxAskedValues = 500
)

// Other is the group that takes the dialogs of a meta key with too many values, after the first few hundred.
const Other = "(other)"

// None is the group of the dialogs that lack a meta key.
const None = "(none)"

// Asked says whether a meta key was broken down because the options name it.
func (s *Summary) Asked(key string) bool { return slices.Contains(s.options.By, key) }

// breakdowns holds a tally for each value of each meta key. A key with too many values has a nil map.
type breakdowns struct {
	asked []string
	keys  map[string]map[string]*tally
	// without tallies, for each key, the dialogs that lack it.
	without map[string]*tally
}

// add takes the tally of the dialogs before d, all of which lack a key that d is the first to have.
func (b *breakdowns) add(d *judged, before *tally) {
	for key, value := range d.Session.Meta {
		groups := b.groupsOf(key)
		if groups == nil {
			continue
		}
		if b.without[key] == nil {
			b.without[key] = before.clone()
		}
		if value == None {
			continue
		}
		if groups[value] == nil && len(groups) >= maxValues && !slices.Contains(b.asked, key) {
			b.keys[key] = nil
			continue
		}
		groupOf(groups, value, func() *tally { return newTally(d.kinds) }).add(d)
	}
	for key, without := range b.without {
		if value, has := d.Session.Meta[key]; b.keys[key] == nil {
			delete(b.without, key)
		} else if !has || value == None {
			without.add(d)
		}
	}
}

// groupOf finds or makes the group of a value.
func groupOf[T any](groups map[string]*T, value string, create func() *T) *T {
	if groups[value] == nil && len(groups) >= maxAskedValues {
		value = Other
	}
	if groups[value] == nil {
		groups[value] = create()
	}
	return groups[value]
}

// groupsOf keeps, of too many keys, those that sort first: these are the same in any order of the dialogs.
func (b *breakdowns) groupsOf(key string) map[string]*tally {
	if groups, seen := b.keys[key]; seen {
		return groups
	}
	b.keys[key] = map[string]*tally{}
	unasked, last := 0, ""
	for known := range b.keys {
		if !slices.Contains(b.asked, known) {
			unasked, last = unasked+1, max(last, known)
		}
	}
	if unasked > maxKeys {
		delete(b.keys, last)
	}
	return b.keys[key]
}

func (b *breakdowns) result(logsErrors bool) []Breakdown {
	out := []Breakdown{}
	for _, key := range slices.Sorted(maps.Keys(b.keys)) {
		groups := b.keys[key]
		if len(groups) < 2 && !slices.Contains(b.asked, key) {
			continue
		}
		breakdown := Breakdown{Key: key}
		for _, value := range slices.SortedFunc(maps.Keys(groups), numbersFirst) {
			breakdown.Groups = append(breakdown.Groups, Group{value, groups[value].figures(logsErrors)})
		}
		if without := b.without[key]; without.outcomes.Dialogs > 0 {
			breakdown.Groups = append(breakdown.Groups, Group{None, without.figures(logsErrors)})
		}
		out = append(out, breakdown)
	}
	return out
}

// numbersFirst puts a concurrency of 5 before one of 10.
func numbersFirst(a, b string) int {
	number := func(s string) float64 {
		if value, err := strconv.ParseFloat(s, 64); err == nil {
			return value
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(a, b))
}
