package consistency

import (
	"fmt"
	"slices"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

var verdicts = fact.NewLexicon(`
	inside: still within, still inside, still in, well within, you're within, you are within, is within, it's within, inside the, still under, is under warranty,
		still covered, in time, 期内, 期限内, 期限里, 时限内, 有效期内, 保内, 来得及;
	outside: outside, past the, beyond the, too late, has expired, has closed, has ended, has passed, out of warranty, missed the,
		超期, 过期, 过保, 超过, 超出, 已过, 过了;
	granted: eligible, qualify, qualifies, 符合`)

var assents = fact.NewLexicon(`yes: yes, sure, of course, absolutely, certainly, no problem, 可以, 没问题, 能退, 当然`)

// verdict finds a sentence's ruling on a time limit. It is explicit if it speaks of the limit, and does not only grant what the limit governs.
func verdict(s *sentence, first bool) (inside, explicit, ok bool) {
	if s.cues.has(asks | supposes) {
		return false, false, false
	}
	timed := windowWords().In(s.tokens, "window") || slices.ContainsFunc(s.mentions, func(m *mention) bool { return m.Kind == fact.Duration })
	granted := false
	verdicts().Each(s.tokens, func(group string, start, _ int) {
		negated := fact.Negated(s.tokens, start)
		if group == "granted" {
			granted = !negated
		} else if !ok && (timed || s.tokens[start].Class == fact.Han && group == "inside" || s.tokens[start].Text == "too") {
			inside, explicit, ok = (group == "inside") != negated, true, true
		}
	})
	if ok {
		return inside, explicit, ok
	}
	yes, _ := assents().At(s.tokens, 0)
	granted = granted || first && yes != "" || slices.ContainsFunc(s.mentions, func(m *mention) bool {
		return m.Kind == fact.Permission && !m.Negated && terms{"return", "exchange", "cancel", "refund"}.has(m.Name)
	})
	return true, false, granted && !timed
}

var otherGrounds = fact.NewLexicon(`other: faulty, defective, damaged, broken, wrong item, insurance, but, however, since, because, 质量, 损坏, 破损, 故障, 发错, 但, 不过`)

// checkWindow does the arithmetic of time limits: delivered 12 days ago, returns within 7, "yes, you can".
func (c *checker) checkWindow(reply *passage) {
	if reply.cues.has(excepts | corrects) {
		return
	}
	known := c.agesFor(reply)
	for _, m := range reply.mentions[:min(len(reply.mentions), attention)] {
		if isAge(m) && m.asserted() && m.Bound == fact.Exact && len(c.events) == 0 {
			known = append(known, ageOf(m))
		}
	}
	if len(known) == 0 {
		return
	}
	sentences := reply.sentences[:min(len(reply.sentences), attention)]
	excused := slices.ContainsFunc(sentences, func(s *sentence) bool { return otherGrounds().In(s.tokens, "other") })
	for i, s := range sentences {
		ages, _ := named(reply, s, known, func(a age) *mention { return a.source })
		c.checkAge(s, ages)
		inside, explicit, ok := verdict(s, i == 0)
		if !ok || !explicit && excused {
			continue
		}
		limits := c.limitsFor(s, explicit)
		// With several orders or limits, the ruling must be wrong for each.
		wrong := len(limits) > 0
		for _, limit := range limits {
			wrong = wrong && !slices.ContainsFunc(ages, func(a age) bool { return allows(a, limit, inside) })
		}
		if !wrong {
			continue
		}
		kind, confidence := "window", 0.85
		if !explicit {
			kind, confidence = "window", 0.6
		}
		limit, since, claim := limits[len(limits)-1], ages[len(ages)-1].source, reply.span(s.tokens)
		explanation := fmt.Sprintf("The reply says %s, but %s %s and the limit is %s.", reply.quote(claim), since.in.says(reply), since.quote(), limit.written())
		c.report(kind, confidence, claim, explanation, since.span(), limit.span())
	}
}

var startWords = fact.NewLexicon(`purchase: ordered, bought, purchased, placed, created, order date, 下单, 购买, 买;
	delivery: delivery, delivered, receipt, receiving, 签收, 收货`)

// allows says whether a ruling, that a thing is inside a limit or outside it, can be true given its age.
func allows(a age, limit *mention, inside bool) bool {
	span, words := limit.Number*fact.Minutes(limit.Unit), a.source.words()
	if inside {
		// A limit that runs from delivery may have started long after the purchase.
		later := limit.sentence != nil && startWords().In(recent(limit.sentence.tokens, attention), "delivery") && startWords().In(words, "purchase")
		return later || a.minutes-a.doubt <= span*slackOf(limit)
	}
	// "It broke two days ago" does not tell when it was bought.
	unrelated := a.source.in.role == dialog.User && !eventWords().In(words, "event")
	return unrelated || a.minutes+a.doubt >= span || a.source.Bound == fact.AtLeast
}

// slackOf allows for the weekends among business days.
func slackOf(limit *mention) float64 {
	if limit.Unit == "business day" {
		return 1.8
	}
	return 1
}

// limitsFor gives the limits that a ruling may rest on: its own, else those that share its words, else all.
func (c *checker) limitsFor(s *sentence, explicit bool) []*mention {
	var own, related []*mention
	for _, m := range s.mentions[:min(len(s.mentions), attention)] {
		switch {
		case m.Kind != fact.Duration || isAge(m):
		case isLimit(m):
			own = append(own, m)
		case m.Bound != fact.Exact && !slices.ContainsFunc(recent(c.limits, attention), func(limit *mention) bool { return limit.Number == m.Number }):
			return nil // the ruling is on some other length of time
		}
	}
	if len(own) > 0 {
		return own
	}
	topic := s.terms
	for _, asked := range recent(c.lastUser.sentences, 4) {
		topic = slices.Concat(topic, asked.terms)
	}
	limits := recent(c.limits, attention)
	for _, limit := range limits {
		if limit.about().shared(topic) > 0 {
			related = append(related, limit)
		}
	}
	// A long prompt's rules have exceptions that a bare "yes" may rest on.
	if !explicit {
		return slices.DeleteFunc(related, func(limit *mention) bool { return len(limit.in.sentences) > shortMessage })
	}
	if len(related) > 0 {
		return related
	}
	return limits
}
