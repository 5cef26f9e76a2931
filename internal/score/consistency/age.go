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
	// doubt is how many minutes it may be out, for want of an hour or a time zone.
	doubt float64
}

// noteTimes sorts a message's lengths of time into ages and limits, and reads the date that a prompt or a tool gives as today's.
func (m *memory) noteTimes(p *passage) {
	for i, said := range p.mentions {
		words := said.words()
		switch {
		case said.Kind == fact.Date && said.Year > 0 && said.Day > 0:
			if said.sentence != nil {
				words = said.sentence.tokens[max(0, said.From-6):said.From]
			}
			if p.role != dialog.User && nowWords().In(words, "now") {
				m.now = p.moment(i)
			} else if said.field != nil && eventWords().In(words, "event") {
				m.events = append(m.events, event{said, p.moment(i)})
			}
		case said.Unit == fact.Relative && said.Number < 0 && eventWords().In(words, "event"):
			m.ages = append(m.ages, age{said, -said.Number * fact.Minutes("day"), fact.Minutes("day") / 2})
		case said.Kind != fact.Duration || said.sentence != nil && said.sentence.cues.has(asks) && p.role != dialog.User:
		case isAge(said):
			m.ages = append(m.ages, ageOf(said))
		case p.role != dialog.User && isLimit(said):
			m.limits = append(m.limits, said)
		}
	}
}

func ageOf(m *mention) age { return age{source: m, minutes: m.Number * fact.Minutes(m.Unit)} }

func isAge(m *mention) bool {
	return m.Kind == fact.Duration && m.Bound != fact.AtMost &&
		(m.Ago || m.in.role == dialog.User && m.besideLe() || windowWords().In(m.words(), "elapsed") && !windowWords().In(m.words(), "window") && m.Bound != fact.AtLeast)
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
	arrived, received, came, got it, 下单, 购买, 买, 收到, 到货, 签收, 创建, 预订`)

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
			a := age{source: e.source, minutes: now.Sub(e.at).Minutes()}
			if c.now.IsZero() || isMidnight(now) || isMidnight(e.at) {
				a.doubt = fact.Minutes("day")
			}
			ages = append(ages, a)
		}
	}
	return ages
}

func isMidnight(t time.Time) bool { return t.Hour() == 0 && t.Minute() == 0 }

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
		fits := func(a age) bool {
			if denied {
				return a.minutes-a.doubt < low*unit || a.minutes+a.doubt > high*unit
			}
			return a.minutes+a.doubt >= low*unit && a.minutes-a.doubt <= high*unit
		}
		stamped := slices.DeleteFunc(slices.Clone(ages), func(a age) bool { return a.source.Kind != fact.Date })
		if !past || len(stamped) == 0 || slices.ContainsFunc(stamped, fits) {
			continue
		}
		last := stamped[len(stamped)-1]
		explanation := fmt.Sprintf("The reply says %s, but a tool result has %s, which is %s %ss earlier.", m.quote(), last.source.quote(), number(float64(int(last.minutes/unit))), m.Unit)
		c.report("age", 0.85, m.span(), explanation, last.source.span())
	}
}
