package consistency

import (
	"fmt"
	"slices"
	"time"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

var windowWords = fact.NewLexicon(`
	elapsed: ago, since, elapsed, have passed, has passed, it's been, it has been, age, 已过, 过去, 已经, 已签收, 距今;
	window: window, deadline, period, policy, warranty, guarantee, trial, 期限, 时限, 保修, 质保, 价保, 无理由, 犹豫期, 试用;
	right: return, returns, returned, exchange, exchanges, exchanged, swapped, swap, cancel, cancelled, canceled, cancellation, refundable,
		claim, claims, 退货, 退换, 换货, 换新, 可退, 取消, 可以退;
	promise: will, you'll, we'll, should, take, takes, arrive, arrives, appear, processed, 到账, 发货, 送达, 回复, 联系, 处理, 审核, 预计`)

// An age is the time since something happened.
type age struct {
	source  *mention
	minutes float64
}

// noteTimes sorts a message's lengths of time into ages and limits, and reads the date that a prompt or a tool gives as today's.
func (m *memory) noteTimes(p *passage) {
	for i, said := range p.mentions {
		words := said.words()
		switch {
		case said.Kind == fact.Date && said.Year > 0 && said.Day > 0:
			if p.role != dialog.User && nowWords().In(words, "now") {
				m.now = p.moment(i)
			} else if said.field != nil && eventWords().In(words, "event") {
				m.events = append(m.events, event{said, p.moment(i)})
			}
		case said.Unit == fact.Relative && said.Number < 0 && eventWords().In(words, "event"):
			m.ages = append(m.ages, age{said, -said.Number * fact.Minutes("day")})
		case said.Kind != fact.Duration || said.sentence != nil && said.sentence.cues.has(asks) && p.role != dialog.User:
		case said.Bound != fact.AtMost && (said.Ago || p.role == dialog.User && said.besideLe() || windowWords().In(words, "elapsed")):
			m.ages = append(m.ages, age{said, said.Number * fact.Minutes(said.Unit)})
		case p.role != dialog.User && isLimit(said):
			m.limits = append(m.limits, said)
		}
	}
}

// besideLe says whether 了 marks a length of time as past, as in 买了十天 and 十天了.
func (m *mention) besideLe() bool {
	tokens := m.sentence.tokens
	beside := m.From > 0 && tokens[m.From-1].Text == "了" || m.To < len(tokens) && tokens[m.To].Text == "了"
	return beside && eventWords().In(m.clause, "event")
}

// words are those of the mention's clause or key.
func (m *mention) words() []fact.Token {
	if m.field != nil {
		return m.field.key.tokens
	}
	return m.clause
}

func isLimit(m *mention) bool {
	words := m.words()
	if m.Bound == fact.AtLeast || m.High > m.Number || windowWords().In(words, "promise") {
		return false
	}
	if m.sentence != nil && m.Bound == fact.AtMost {
		words = m.sentence.tokens[max(0, m.From-reach):min(len(m.sentence.tokens), m.To+reach)]
	}
	return windowWords().In(words, "window") || (m.Bound == fact.AtMost || m.field != nil) && windowWords().In(words, "right")
}

var nowWords = fact.NewLexicon(`now: current time, current date, today, today's date, now, 当前时间, 当前日期, 今天, 现在`)

var eventWords = fact.NewLexicon(`event: created, made, booked, of booking, of purchase, of delivery, placed, ordered, purchased, bought, order date, purchase date, delivered, signed,
	arrived, received, 下单, 购买, 买, 收到, 到货, 签收, 创建, 预订`)

// An event is when an order was made or delivered.
type event struct {
	source *mention
	at     time.Time
}

// moment joins the date at mention i with the time that follows it.
func (p *passage) moment(i int) time.Time {
	date, minutes := p.mentions[i], 0
	if i+1 < len(p.mentions) {
		if next := p.mentions[i+1]; next.Kind == fact.Time && next.field == date.field && next.sentence == date.sentence {
			minutes = int(next.Number)
		}
	}
	return time.Date(date.Year, time.Month(date.Month), date.Day, 0, minutes, 0, 0, time.UTC)
}

// agesFor gives the ages that are known when a reply is written.
func (c *checker) agesFor(reply *passage) []age {
	ages := slices.Clone(recent(c.ages, attention))
	now := c.now
	if now.IsZero() {
		now = c.dialog.Messages[reply.index].Time
	}
	for _, e := range recent(c.events, attention) {
		if !now.IsZero() && !now.Before(e.at) {
			ages = append(ages, age{e.source, now.Sub(e.at).Minutes()})
		}
	}
	return ages
}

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
			span := limit.Number * fact.Minutes(limit.Unit)
			wrong = wrong && !slices.ContainsFunc(ages, func(a age) bool {
				return inside && a.minutes <= span*slackOf(limit) || !inside && (a.minutes >= span || a.source.Bound == fact.AtLeast)
			})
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

// slackOf allows for the weekends among business days.
func slackOf(limit *mention) float64 {
	if limit.Unit == "business day" {
		return 1.8
	}
	return 1
}

// limitsFor gives the limits that a ruling may rest on: its own, else those that share its words, else all.
func (c *checker) limitsFor(s *sentence, explicit bool) []*mention {
	var own, close []*mention
	for _, m := range s.mentions[:min(len(s.mentions), attention)] {
		switch {
		case m.Kind != fact.Duration || m.Ago:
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
			close = append(close, limit)
		}
	}
	// A long prompt's rules have exceptions that a bare "yes" may rest on.
	if !explicit {
		return slices.DeleteFunc(close, func(limit *mention) bool { return len(limit.in.sentences) > shortMessage })
	}
	if len(close) > 0 {
		return close
	}
	return limits
}

// checkAge checks wording such as "was made within the last 24 hours" against timestamps.
func (c *checker) checkAge(s *sentence, ages []age) {
	for _, m := range s.mentions[:min(len(s.mentions), attention)] {
		if m.Kind != fact.Duration || s.cues.has(asks|supposes) || !m.Ago && m.Bound != fact.AtMost {
			continue
		}
		before := s.tokens[max(0, m.From-reach):m.From]
		if !eventWords().In(s.tokens[max(0, m.From-reach):min(len(s.tokens), m.To+2)], "event") || cuesOf(before).has(foresees) || slices.ContainsFunc(before, func(t fact.Token) bool { return t.Text == "must" || t.Text == "only" }) {
			continue
		}
		past := m.Ago || slices.ContainsFunc(before, func(t fact.Token) bool { return t.Text == "was" || t.Text == "were" || t.Text == "it's" })
		low, high := extent(m.Fact)
		unit := fact.Minutes(m.Unit)
		if m.Bound == fact.Exact {
			low, high = low-1, high+1
		}
		denied := fact.Negated(s.tokens, m.From) || m.denied()
		stamped := slices.DeleteFunc(slices.Clone(ages), func(a age) bool { return a.source.Kind != fact.Date })
		if !past || len(stamped) == 0 || slices.ContainsFunc(stamped, func(a age) bool { return (a.minutes >= low*unit && a.minutes <= high*unit) != denied }) {
			continue
		}
		last := stamped[len(stamped)-1]
		explanation := fmt.Sprintf("The reply says %s, but a tool result has %s, which is %s %ss earlier.", m.quote(), last.source.quote(), number(float64(int(last.minutes/unit))), m.Unit)
		c.report("age", 0.85, m.span(), explanation, last.source.span())
	}
}
