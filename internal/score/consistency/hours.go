package consistency

import (
	"math"

	"dialogeval/internal/fact"
)

const halfDay, wholeDay = 12 * 60, 24 * 60 // minutes

// hours is a stretch of the day, such as a shop's opening hours. It may pass midnight.
type hours struct{ start, length float64 }

var spanWords = fact.NewLexicon(`to: to, -, ~, —, until, till, through, 到, 至; and: and`)

// markHours gives each two times of a sentence that bound a stretch their hours.
func markHours(s *sentence) {
	for i := 1; i < len(s.mentions); i++ {
		from, to := s.mentions[i-1], s.mentions[i]
		// A part of the day, such as 下午, may stand after the link.
		if from.Kind != fact.Time || to.Kind != fact.Time || to.From-from.To > 3 {
			continue
		}
		link, _ := spanWords().At(s.tokens, from.To)
		if link == "to" || link == "and" && from.From > 0 && s.tokens[from.From-1].Text == "between" {
			from.hours = &hours{from.Number, after(from.Number, to.Fact)}
			to.hours = from.hours
		}
	}
}

// after is the minutes from start to the next moment that a time can mean.
func after(start float64, time fact.Fact) float64 {
	period := float64(wholeDay)
	if time.Unit == fact.HalfDay {
		period = halfDay
	}
	return math.Mod(time.Number-start+wholeDay, period)
}

func (h *hours) hold(time fact.Fact) bool { return h != nil && after(h.start, time) <= h.length }

func (m *mention) opens() bool { return m.Number == m.hours.start }

func relateTimes(claim, source *mention) relation {
	gap := math.Abs(claim.Number - source.Number)
	switch {
	case gap == 0, gap == halfDay && (claim.Unit == fact.HalfDay || source.Unit == fact.HalfDay):
		return agree
	case claim.hours != nil && source.hours != nil && claim.opens() != source.opens():
		return unrelated
	case claim.hours == nil && source.hours.hold(claim.Fact), source.hours == nil && claim.hours.hold(source.Fact):
		return unrelated // a time within the hours equals neither of their ends
	}
	return differ
}
