package summary

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"

	"dialogeval/internal/fault"
)

// Sets says which figures count a dialog, so that each figure can lead to its cases.
// A name maps to the messages that count, or to none where the dialog does as a whole:
//
//	dialog                     the dialog is no probe
//	fault/NAME                 it has the fault
//	hit/METRIC, miss/METRIC    it, or a message, is in a rate's count, or only among its cases
//	meta/HASH                  it is in a group of a breakdown; see GroupSet
//	threat                     the messages that threaten
//	level/N, level/N/NAME      the answers at an anger level that have any fault, or that one
//	answers/N                  all the answers at that level
//	score/BIN, grid/X/Y        the replies in a bar of the histogram, or in a cell of the grid
//	tail/NAME, tail/NAME/BIN   the replies in a row of the tail, or in one of its bars
type Sets map[string][]int

// SetName joins the parts of a set's name.
func SetName(kind string, parts ...any) string {
	for _, part := range parts {
		kind += "/" + fmt.Sprint(part)
	}
	return kind
}

// Add counts some messages in a set or, without any, the dialog.
func (s Sets) Add(name string, messages ...int) {
	s[name] = append(s[name], messages...)
}

func (s Sets) addRate(metric string, r rate, messages ...int) {
	if r.hits > 0 {
		s.Add("hit/"+metric, messages...)
	} else if r.cases > 0 {
		s.Add("miss/"+metric, messages...)
	}
}

// addRates asks the tallies themselves what they make of one dialog, or of one message.
func (s Sets) addRates(d *judged) {
	s.Add("dialog")
	alone := newTally(d.kinds)
	alone.add(d)
	for metric, r := range alone.rates() {
		s.addRate(metric, r)
	}
	for i, f := range alone.faults {
		if f.dialogs.hits > 0 {
			s.Add("fault/" + d.kinds[i].Name)
		}
	}
	for i := range d.Messages {
		var t traffic
		t.add(&d.Messages[i])
		s.addRate(IntentAccuracy, t.intents, i)
		s.addRate(FallbackRate, t.fallback, i)
		if t.errors.hits > 0 {
			s.addRate(ErrorRate, t.errors, i)
		}
		if is(d.Messages[i].Threat) {
			s.Add("threat", i)
		}
	}
}

func (s Sets) addLevels(d *judged) {
	found, ofAnswer := map[int][]string{}, map[int]bool{}
	for _, f := range d.Findings {
		if !slices.Contains(found[f.Message], f.Name) {
			found[f.Message] = append(found[f.Message], f.Name)
		}
		ofAnswer[f.Message] = ofAnswer[f.Message] || d.subjects[f.Name] != fault.UserMessages
	}
	for i, level := range d.level {
		if level == unlabelled {
			continue
		}
		if ofAnswer[i] || isAnswer(&d.Messages[i]) {
			s.Add(SetName("answers", level), i)
		}
		if ofAnswer[i] {
			s.Add(SetName("level", level), i)
		}
		for _, name := range found[i] {
			if d.subjects[name] != fault.UserMessages || d.Messages[i].Anger != nil {
				s.Add(SetName("level", level, name), i)
			}
		}
	}
}

// GroupSet names the set of a breakdown's group. It is a hash, since a log's keys and values may be of any length.
func GroupSet(key, value string) string {
	hash := fnv.New64a()
	_, _ = fmt.Fprintf(hash, "%q%q", key, value) // a hash takes every write
	return "meta/" + strconv.FormatUint(hash.Sum64(), 36)
}

// groupSets holds the set of each value of each key that is broken down.
type groupSets map[string]map[string]string

func (s *Summary) groupSets() groupSets {
	sets := groupSets{}
	for _, b := range s.Breakdowns {
		sets[b.Key] = map[string]string{}
		for _, group := range b.Groups {
			sets[b.Key][group.Value] = GroupSet(b.Key, group.Value)
		}
	}
	return sets
}

func (g groupSets) addTo(sets Sets, meta map[string]string) {
	for key, names := range g {
		value, has := meta[key]
		if !has {
			value = None
		} else if names[value] == "" {
			value = Other
		}
		sets.Add(names[value])
	}
}
