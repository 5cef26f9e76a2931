package link

import (
	"slices"
	"time"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/internal/lang/fact"
	"dialogeval/pipeline/dialog"
)

// A clock holds what a dialog says of time: what day it is, how old things are, and which limits apply.
type clock struct {
	now    time.Time
	events []event
	ages   []age
	limits []*value
}

// An event is when an order was made or delivered.
type event struct {
	source *value
	at     time.Time
}

// An age is the time since something happened.
type age struct {
	source  *value
	minutes float64
	// doubt is how many minutes it may be out, for want of an hour or a time zone.
	doubt float64
}

const minutesInDay = 24 * 60

var timeWords = lang.Words("links", "time-words")

var eventWords = lang.Words("links", "event-words")

func tellsEvent(tokens []lang.Token) bool { return len(eventWords().Groups(tokens)) > 0 }

// around gives the tokens near a value in its sentence, or those of its key.
func (v *value) around(before, after int) []lang.Token {
	if v.in.isRecord() {
		return lang.NameTokens(v.Key)
	}
	from, to := v.in.tokensIn(v.Start, v.End)
	return v.in.Tokens[max(0, from-before):min(len(v.in.Tokens), to+after)]
}

func (v *value) minutes() float64 { return v.Low * fact.Minutes(v.Unit) }

// note sorts a message's dates and lengths of time.
func (c *clock) note(m *message) {
	for i, v := range m.values {
		switch year, _, day := v.date(); {
		case year > 0 && day > 0:
			at := v.day()
			if i+1 < len(m.values) && m.values[i+1].Kind == extract.Time && m.values[i+1].in == v.in && m.values[i+1].Key == v.Key {
				at = at.Add(time.Duration(m.values[i+1].Low) * time.Minute)
			}
			if words := v.around(6, 0); m.role != dialog.User && timeWords().In(words, "now") {
				c.now = at
			} else if v.in.isRecord() && tellsEvent(words) {
				c.events = append(c.events, event{v, at})
			}
		case v.Unit == fact.Relative && v.Low < 0 && tellsEvent(v.around(8, 4)):
			c.ages = append(c.ages, age{v, -v.Low * minutesInDay, minutesInDay / 2})
		case v.Kind != extract.Duration || v.in.Asks() && m.role != dialog.User:
		case v.isAge():
			c.ages = append(c.ages, age{source: v, minutes: v.minutes()})
		case m.role != dialog.User && v.isLimit():
			c.limits = append(c.limits, v)
		}
	}
}

// perfective marks a length of time as past, as in 买了十天.
var perfective = lang.Words("links", "perfective")

func (v *value) isAge() bool {
	if v.Kind != extract.Duration || fact.Bound(v.Bound) == fact.AtMost {
		return false
	}
	clause, _ := v.clause()
	says := timeWords().Groups(clause)
	return v.Ago || v.in.source == FromUser && perfective().In(v.around(1, 1), "any") && tellsEvent(clause) ||
		says["elapsed"] && !says["window"] && fact.Bound(v.Bound) != fact.AtLeast
}

func (v *value) isLimit() bool {
	clause, _ := v.clause()
	says, atMost := timeWords().Groups(clause), fact.Bound(v.Bound) == fact.AtMost
	if fact.Bound(v.Bound) == fact.AtLeast || v.High > v.Low || says["promise"] {
		return false
	}
	if atMost {
		says = timeWords().Groups(v.around(longestLead/2, longestLead/2))
	}
	return says["window"] || (atMost || v.in.isRecord()) && says["right"]
}

// knownAges are those that hold when the reply is written.
func (r Reply) knownAges() []age {
	ages, now := slices.Clone(recent(r.clock.ages, mostRecent)), r.clock.now
	if now.IsZero() {
		now = r.Messages[r.Index].Time
	}
	isMidnight := func(t time.Time) bool { return t.Hour()+t.Minute() == 0 }
	for _, e := range recent(r.clock.events, mostRecent) {
		if !now.IsZero() && !now.Before(e.at) {
			unsure := r.clock.now.IsZero() || isMidnight(now) || isMidnight(e.at)
			ages = append(ages, age{e.source, now.Sub(e.at).Minutes(), float64(minutesInDay * count(unsure))})
		}
	}
	for _, v := range recent(r.said.values, mostFields) {
		if v.isAge() && v.isAsserted() && v.Bound == "" && len(r.clock.events) == 0 {
			ages = append(ages, age{source: v, minutes: v.minutes()})
		}
	}
	return ages
}
