package link

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/internal/lang/fact"
	"dialogeval/pipeline/dialog"
)

// weekWords tell of opening, join two days into a range, make an exception, or name several days by their numbers.
var weekWords = lang.Words("links", "week-words")

// days has a bit for each day of the week.
type days uint8

// A stretch is some days that a sentence names together, or some times.
type stretch struct {
	days  days
	times []fact.Fact
	at    int // the token of the last
}

// stretches reads "Monday to Friday from 9 am to 5 pm, and weekends until noon" as days, times, days, times.
func stretches(tokens []lang.Token) (found []stretch) {
	const widestGap = 4
	facts, previous, i := fact.Scan(tokens), fact.Fact{}, 0
	add := func(named days, times ...fact.Fact) {
		if last := len(found) - 1; last < 0 || (found[last].days == 0) != (named == 0) || named != 0 && i > found[last].at+widestGap {
			found = append(found, stretch{})
		}
		last := &found[len(found)-1]
		last.days, last.times, last.at = last.days|named, append(last.times, times...), i
	}
	for i = range tokens {
		if group, _ := weekWords().At(tokens, i); group != "" && group[0] <= '7' {
			for _, day := range group {
				add(1 << (day - '1'))
			}
		}
		if len(facts) == 0 || facts[0].From != i {
			continue
		}
		f := facts[0]
		if facts = facts[1:]; f.Kind == fact.Time {
			add(0, f)
		} else if f.Unit == fact.Weekday {
			day := int(f.Number) - 1
			if group, end := weekWords().At(tokens, previous.To); previous.Unit == fact.Weekday && group == "through" && end == i {
				for between := int(previous.Number) % 7; between != day; between = (between + 1) % 7 {
					add(1 << between)
				}
			}
			add(1 << day)
		}
		previous = f
	}
	return found
}

func daysIn(tokens []lang.Token) (all days) {
	for _, s := range stretches(tokens) {
		all |= s.days
	}
	return all
}

// timetable gives, for each day, the times under the keys that name it in the latest results. Those of several shops are pooled.
func (r Reply) timetable() (table [7][]*value, listed days) {
	const longestKey = 40
	for _, m := range recent(r.results, mostParts) {
		for _, v := range m.values[:min(len(m.values), 2*mostPostings)] {
			if v.Kind != extract.Time || v.Key == "" || len(v.Key)+len(v.Entity.Key) > longestKey {
				continue
			}
			named := cmp.Or(daysIn(lang.Tokens(strings.ReplaceAll(v.Key, "_", " "))), daysIn(lang.Tokens(v.Entity.Key)))
			for day := range table {
				if named&(1<<day) != 0 {
					table[day], listed = append(table[day], v), listed|1<<day
				}
			}
		}
	}
	return table, listed
}

// givesHours finds a sentence that says when something is open, with no exception.
func (s *statement) givesHours() bool {
	said := weekWords().Groups(s.Tokens)
	return said["open"] && !said["except"] && s.states() && !lang.Denies(s.Tokens)
}

// proveHours holds the opening hours that the reply gives against a result that lists them by day.
func (r Reply) proveHours() []Proof {
	const fewestDays = 4
	sentences := recent(r.said.statements, freshStatements)
	if !slices.ContainsFunc(sentences, (*statement).givesHours) {
		return nil
	}
	table, listed := r.timetable()
	if bits.OnesCount8(uint8(listed)) < fewestDays {
		return nil
	}
	// A day that the reply names twice has hours of its own.
	var once, twice days
	for _, s := range sentences {
		for _, part := range stretches(s.Tokens) {
			once, twice = once|part.days, twice|once&part.days
		}
	}
	for _, s := range slices.DeleteFunc(slices.Clone(sentences), func(s *statement) bool { return !s.givesHours() }) {
		said := stretches(s.Tokens)
		for i := 0; len(said)%2 == 0 && i < len(said) && (said[i].days == 0) != (said[i+1].days == 0); i += 2 {
			named, times := (said[i].days|said[i+1].days)&^twice, slices.Concat(said[i].times, said[i+1].times)
			for day, fields := range table {
				if named&(1<<day) != 0 && len(times) == 2 && rulesOut(fields, times) {
					return []Proof{{Rule: WrongHours, Claim: s.span, Evidence: []dialog.Span{fields[0].field}}}
				}
			}
		}
	}
	return nil
}

// rulesOut says whether a day's fields lack one of the times. One time throughout stands for a day with no hours, or with no closing.
func rulesOut(fields []*value, times []fact.Fact) bool {
	known := slices.ContainsFunc(fields, func(v *value) bool { return v.Low != fields[0].Low })
	return known && slices.ContainsFunc(times, func(t fact.Fact) bool {
		return !slices.ContainsFunc(fields, func(v *value) bool { return int(v.Low)%720 == int(t.Number)%720 })
	})
}
