package link

import (
	"math"
	"slices"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/internal/lang/fact"
	"dialogeval/pipeline/dialog"
)

var rulings = lang.Words("links", "rulings")

// ruling finds a sentence's ruling on a time limit, or gives no rule.
func ruling(s *statement, first bool) (inside bool, rule Rule) {
	if s.Asks() || s.cues["supposes"] {
		return false, ""
	}
	timed := timeWords().In(s.Tokens, "window") || slices.ContainsFunc(s.values, func(v *value) bool { return v.Kind == extract.Duration })
	stance, _ := stances().At(s.Tokens, 0)
	granted := first && stance == "yes"
	rulings().Each(s.Tokens, func(group string, start, _ int) {
		negated := lang.Negated(s.Tokens, start)
		if group == "granted" {
			granted = !negated
		} else if rule == "" && (timed && (group == "inside" || group == "outside") || group == "plainly inside" || group == "plainly outside") {
			inside, rule = (group == "inside" || group == "plainly inside") != negated, WrongRuling
		}
	})
	permits := func(v *value) bool {
		return v.Kind == extract.Permission && !v.Negated && slices.Contains([]string{"return", "exchange", "cancel", "refund"}, v.Value)
	}
	if rule == "" && !timed && (granted || slices.ContainsFunc(s.values, permits)) {
		return true, GrantedPastLimit
	}
	return inside, rule
}

// proveTimes does the arithmetic of time limits: delivered 12 days ago, returns within 7, "yes, you can".
func (r Reply) proveTimes() (proofs []Proof) {
	known, sentences := r.knownAges(), recent(r.said.statements, mostRecent)
	if len(known) == 0 || slices.ContainsFunc(sentences, func(s *statement) bool { return s.cues["excepts"] || s.cues["corrects"] }) {
		return nil
	}
	excused := slices.ContainsFunc(sentences, func(s *statement) bool { return rulings().In(s.Tokens, "other grounds") })
	for i, s := range sentences {
		ages := r.agesNamed(s, known)
		proofs = append(proofs, proveAge(s, ages)...)
		inside, rule := ruling(s, i == 0)
		if rule == "" || rule == GrantedPastLimit && excused {
			continue
		}
		// With several orders or limits, the ruling must be wrong for each.
		limits := r.limitsFor(s, rule)
		if len(limits) > 0 && !slices.ContainsFunc(limits, func(limit *value) bool {
			return slices.ContainsFunc(ages, func(a age) bool { return a.allows(limit, inside) })
		}) {
			limit, since := limits[len(limits)-1], ages[len(ages)-1]
			proofs = append(proofs, Proof{rule, s.span, []dialog.Span{since.source.field, limit.field}, []string{since.in(limit.Unit), figure(limit.Low), limit.Unit}})
		}
	}
	return proofs
}

func (a age) in(unit string) string { return figure(math.Floor(a.minutes / fact.Minutes(unit))) }

// agesNamed keeps the ages of the records whose ids the sentence has, or else the reply, or else all.
func (r Reply) agesNamed(s *statement, ages []age) []age {
	for _, keys := range []lang.Terms{s.keys, r.said.keys} {
		if named := slices.DeleteFunc(slices.Clone(ages), func(a age) bool {
			return !slices.ContainsFunc(recent(a.source.in.values, mostFields), func(v *value) bool { return v.Kind == extract.ID && keys.Has(v.key) })
		}); len(named) > 0 {
			return named
		}
	}
	return ages
}

// allows says whether a ruling, that a thing is inside a limit or outside it, can be true given its age.
func (a age) allows(limit *value, inside bool) bool {
	words, _ := a.source.clause()
	if !inside {
		// "It broke two days ago" does not tell when it was bought.
		return a.source.in.source == FromUser && !tellsEvent(words) || a.minutes+a.doubt >= limit.minutes() || fact.Bound(a.source.Bound) == fact.AtLeast
	}
	longest := limit.minutes()
	if limit.Unit == "business day" {
		longest = longest*7/5 + 2*minutesInDay
	}
	// A limit that runs from delivery may have started long after the purchase.
	return a.minutes-a.doubt <= longest || eventWords().In(limit.in.Tokens, "delivery") && eventWords().In(words, "purchase")
}

// limitsFor gives the limits that a ruling may rest on: its own, else those that share its words, else all.
func (r Reply) limitsFor(s *statement, rule Rule) (own []*value) {
	limits := recent(r.clock.limits, mostRecent)
	for _, v := range recent(s.values, mostFields) {
		switch {
		case v.Kind != extract.Duration || v.isAge():
		case v.isLimit():
			own = append(own, v)
		case v.Bound != "" && !slices.ContainsFunc(limits, v.equals):
			return nil // the ruling is on some other length of time
		}
	}
	if len(own) > 0 {
		return own
	}
	const shortMessage = 8
	related := slices.DeleteFunc(slices.Clone(limits), func(limit *value) bool {
		// A long prompt's rules have exceptions that a bare "yes" may rest on.
		return limit.in.words.Shared(s.words)+limit.in.words.Shared(r.turn[len(r.turn)-1].words) == 0 ||
			rule == GrantedPastLimit && len(r.messages[limit.span.Message].statements) > shortMessage
	})
	if len(related) > 0 || rule == GrantedPastLimit {
		return related
	}
	return limits
}

// proveAge checks wording such as "was made within the last 24 hours" against timestamps.
func proveAge(s *statement, ages []age) (proofs []Proof) {
	stamped := slices.DeleteFunc(slices.Clone(ages), func(a age) bool { return a.source.Kind != extract.Date })
	for _, v := range recent(s.values, mostFields) {
		if len(stamped) == 0 || v.Kind != extract.Duration || s.Asks() || s.cues["supposes"] || !v.Ago && fact.Bound(v.Bound) != fact.AtMost {
			continue
		}
		before := v.around(longestLead/2, 0)
		if says := rulings().Groups(before); !tellsEvent(v.around(longestLead/2, 2)) || cueWords().In(before, "foresees") || says["rule"] || !v.Ago && !says["past"] {
			continue
		}
		unit := fact.Minutes(v.Unit)
		low, high := (v.Low-1)*unit, (v.High+1)*unit
		switch fact.Bound(v.Bound) {
		case fact.AtMost:
			low, high = 0, v.High*unit
		case fact.AtLeast, fact.About:
			low, high = low/2, math.Inf(1)
		}
		if !slices.ContainsFunc(stamped, func(a age) bool {
			if v.isDenied() {
				return a.minutes-a.doubt < low || a.minutes+a.doubt > high
			}
			return a.minutes+a.doubt >= low && a.minutes-a.doubt <= high
		}) {
			last := stamped[len(stamped)-1]
			proofs = append(proofs, Proof{WrongAge, v.field, []dialog.Span{last.source.field}, []string{last.in(v.Unit), figure(v.Low), v.Unit}})
		}
	}
	return proofs
}

// proveChangedLimit finds a time limit that is not the only one given for the same right, and that nothing else gives.
func (r Reply) proveChangedLimit(s *statement) []Proof {
	const fewestShared = 3
	for _, v := range s.values {
		if v.Kind != extract.Duration || !v.isLimit() || !s.states() || s.cues["corrects"] || r.seen(v.key, anySource...) > 0 {
			continue
		}
		alike := slices.DeleteFunc(slices.Clone(recent(r.clock.limits, mostRecent)), func(old *value) bool { return old.in.words.Shared(s.words) < fewestShared })
		if len(alike) == 1 && alike[0].Unit == v.Unit && !alike[0].in.isRecord() && alike[0].in.words.Covered(s.words) == 1 {
			return []Proof{{Rule: map[bool]Rule{true: ChangedOwnWord, false: ChangedSource}[alike[0].in.source == FromBot], Claim: s.span, Evidence: []dialog.Span{alike[0].in.span}}}
		}
	}
	return nil
}
