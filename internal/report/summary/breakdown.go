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

// breakdowns holds a tally for each value of each meta key. A key with too many values has a nil map.
type breakdowns struct {
	asked []string
	keys  map[string]map[string]*tally
}

func (b *breakdowns) add(d *judged) {
	for key, value := range d.Session.Meta {
		groups := b.groupsOf(key)
		if groups == nil {
			continue
		}
		if groups[value] == nil && len(groups) >= maxValues && !slices.Contains(b.asked, key) {
			b.keys[key] = nil
			continue
		}
		groupOf(groups, value, func() *tally { return newTally(d.kinds) }).add(d)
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
