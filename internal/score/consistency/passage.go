package consistency

import (
	"iter"
	"slices"
	"strings"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

// A passage is a message as the rules read it: sentences, or else the fields of a JSON value.
type passage struct {
	index     int
	role      dialog.Role
	text      string
	runes     []rune // filled on first need
	sentences []*sentence
	fields    []*field
	mentions  []*mention
	cues      cue
}

type sentence struct {
	tokens   []fact.Token
	mentions []*mention
	terms    terms
	cues     cue
	// block numbers the paragraphs and the outermost items of lists.
	block int
	// line and indent place the sentence in its message; item is set on a line of a list.
	line, indent int
	item         bool
}

// A mention is a fact with the words around it.
type mention struct {
	fact.Fact
	in       *passage
	sentence *sentence // nil in JSON
	field    *field    // nil in prose
	clause   []fact.Token
	near     terms
	cues     cue    // of the clause
	hours    *hours // those that a time begins or ends
}

// A cue is a set of kinds of wording that change what a statement commits to.
type cue uint32

const (
	asks      cue = 1 << iota
	supposes      // a condition
	corrects      // an announced correction or update
	another       // a turn to some other item
	adjusts       // a value that is new, extra or partial
	hedges        // a rule of thumb or an example
	refuses       // a failure or a no
	excepts       // a favour against the rule
	recalls       // a value said to be an earlier one
	completes     // an action said to be done
	requests      // something that the speaker asks the other to do or give
	foresees      // something that is yet to happen, or only possible
)

var cueNames = map[string]cue{
	"supposes": supposes, "corrects": corrects, "another": another, "adjusts": adjusts, "hedges": hedges,
	"refuses": refuses, "excepts": excepts, "recalls": recalls, "completes": completes, "foresees": foresees, "requests": requests,
}

var cueWords = fact.NewLexicon(`
	supposes: if, unless, otherwise, once, whether, in case, provided, as long as, when, 如果, 若, 如, 的话, 否则, 一旦, 假如, 除非, 只要, 要是;
	corrects: correction, correct that, my mistake, my error, i was wrong, misspoke, misread, i said, i told you, i quoted, i gave, actually, oversight, update, has changed, have changed,
		revised, rechecked, re-checked, checked again, double-checked, just changed, just been, just come, apologies for the confusion, apologize for the confusion,
		gone up, gone down, dropped, moved, pushed, slipped, brought forward, extended, rescheduled, postponed,
		更正, 纠正, 说错, 看错, 算错, 弄错, 搞错, 有误, 刚才, 刚刚, 更新, 最新, 重新核, 变更, 推迟, 提前到, 延长, 顺延, 改到, 改为, 改成;
	another: another, other, others, else, instead, alternative, alternatively, different, second, next, also, too, what about, how about, cheaper, as well,
		options, find, search, looking for, prefer, rather, anything,
		另, 其他, 其它, 别的, 换, 再, 还有, 第二, 推荐, 周边, 附近, 那个, 找, 返程, 回程, 顺便;
	adjusts: new, now, extra, additional, more, less, plus, after, before, without, excluding, rest, first, half, save, saves, saving, upgrade, reduced,
		现在, 新, 额外, 另, 再, 加, 多, 少, 省, 后, 其余, 剩下, 首, 补, 降, 涨, 超了, 超出;
	hedges: usually, typically, normally, generally, for example, e.g, might, could, 一般, 通常, 例如, 比如, 可能;
	refuses: sorry, unfortunately, unable, couldn't, could not, failed, can't, cannot, not available, unavailable, 抱歉, 遗憾, 无法, 不能, 没有;
	excepts: exception, goodwill, one-off, one-time, courtesy, waive, waived, this once, anyway, even though, although, 破例, 特殊, 特批, 例外, 减免, 免除, 虽然;
	recalls: previously, originally, original, previous, earlier, old, current, currently, already, 原, 之前, 此前, 原来;
	none: less than, more than, 最多, 至少, 多少;
	requests: please, let me know, i want, i need, i'd like, i would like, 请, 建议, 麻烦, 我要, 我想, 帮我;
	completes: done, successfully, has been, have been, i've, booked, confirmed, 已, 成功, 好了;
	foresees: will, you'll, we'll, i'll, it'll, they'll, won't, would, be, can, should, to get, until, 会, 将, 可以, 即可, 才能, 预计, 需要`)

func cuesOf(tokens []fact.Token) (cues cue) {
	cueWords().Each(tokens, func(name string, _, _ int) { cues |= cueNames[name] })
	return cues
}

func (c cue) has(any cue) bool { return c&any != 0 }

func (p *passage) slice(start, end int) []rune {
	if p.runes == nil {
		p.runes = []rune(p.text)
	}
	return p.runes[start:end]
}

// readProse cuts the passage into sentences and notes how they are laid out.
func (p *passage) readProse() {
	previous, end := &sentence{}, 0
	for _, tokens := range fact.Sentences(fact.Tokens(p.text)) {
		s := &sentence{tokens: tokens, block: previous.block, line: previous.line, indent: previous.indent, item: previous.item}
		gap := string(p.slice(end, tokens[0].Start))
		if breaks := strings.Count(gap, "\n"); breaks > 0 || end == 0 {
			lastLine := gap[strings.LastIndexByte(gap, '\n')+1:]
			s.line, s.indent = s.line+breaks, len(lastLine)-len(strings.TrimLeft(lastLine, " \t"))
			numbered := len(tokens) > 2 && tokens[0].Class == fact.Digits && strings.Contains(".)、", tokens[1].Text)
			s.item = numbered || len(tokens) > 1 && strings.Contains("-*•", tokens[0].Text)
			if breaks > 1 && s.indent == 0 || numbered && s.indent == 0 {
				s.block++
			}
			if numbered {
				s.tokens = tokens[2:]
			} else if s.item {
				s.tokens = tokens[1:]
			}
		}
		p.readSentence(s)
		p.sentences = append(p.sentences, s)
		p.mentions = append(p.mentions, s.mentions...)
		p.cues |= s.cues
		previous, end = s, tokens[len(tokens)-1].End
	}
}

var clauseBreaks = fact.NewLexicon(`-: but, and, or, so, because, since, as, which, while, plus, with, 、, 但, 或, 所以, (, ), —`)

// clauses cuts a sentence at its commas and conjunctions.
func clauses(tokens []fact.Token) iter.Seq[[]fact.Token] {
	return func(yield func([]fact.Token) bool) {
		from := 0
		for i := 0; i <= len(tokens); i++ {
			if i < len(tokens) && !breaksClause(tokens[i]) {
				continue
			}
			if i > from && !yield(tokens[from:i]) {
				return
			}
			from = i + 1
		}
	}
}

func breaksClause(t fact.Token) bool { return t.Text == "," || clauseBreaks().Has(t.Text) }

// reach is how many tokens on each side of a value can belong to its clause.
const reach = 16

func (p *passage) readSentence(s *sentence) {
	facts := fact.Scan(s.tokens)
	inValue := make([]bool, len(s.tokens))
	for _, f := range facts {
		for i := f.From; i < f.To && isValue(f.Kind); i++ {
			inValue[i] = true
		}
	}
	termsIn := func(from, to int) terms {
		return termsOf(s.tokens[from:to], func(i int) bool { return inValue[from+i] })
	}
	breaks := func(i int) bool { return !inValue[i] && breaksClause(s.tokens[i]) }
	s.terms, s.cues = termsIn(0, len(s.tokens)), cuesOf(s.tokens)
	if fact.IsQuestion(s.tokens) {
		s.cues |= asks
	}
	for n, f := range facts {
		low, high := max(0, f.From-reach), min(len(s.tokens), f.To+reach)
		if n > 0 && facts[n-1].Kind == f.Kind {
			low = max(low, facts[n-1].To)
		}
		if n+1 < len(facts) && facts[n+1].Kind == f.Kind {
			high = min(high, facts[n+1].From)
		}
		from, to := f.From, f.To
		for from > low && !breaks(from-1) {
			from--
		}
		for to < high && !breaks(to) {
			to++
		}
		m := &mention{Fact: f, in: p, sentence: s, clause: s.tokens[from:to], near: termsIn(from, to)}
		if len(m.near) == 0 {
			m.near = termsIn(low, to)
		}
		if last := s.tokens[f.To-1]; f.Kind == fact.Count && last.Class == fact.Word && f.Unit == fact.Singular(last.Text) && f.Unit != last.Text {
			m.near = append(m.near, termsOf([]fact.Token{last}, nil)...) // the thing counted
		}
		m.cues = cuesOf(m.clause)
		s.mentions = append(s.mentions, m)
	}
	markHours(s)
}

func isValue(kind fact.Kind) bool { return kind != fact.Status && kind != fact.Permission }

// denied says whether the text denies a value, as in "not $20".
func (m *mention) denied() bool {
	if m.sentence == nil {
		return false
	}
	from := max(0, m.From-3)
	if m.Bound != fact.Exact {
		from = max(0, m.From-5)
	}
	return fact.Negated(m.sentence.tokens[from:], m.From-from)
}

// asserted says whether the text commits to the mention, and does not ask, suppose or deny it.
func (m *mention) asserted() bool {
	return m.sentence == nil || !m.sentence.cues.has(asks|supposes) && (!isValue(m.Kind) || !m.denied())
}

// span covers the mention's clause or field.
func (m *mention) span() dialog.Span {
	if m.field != nil {
		return dialog.Span{Message: m.in.index, Start: m.field.start, End: m.field.end}
	}
	return m.in.span(m.clause)
}

func (p *passage) span(tokens []fact.Token) dialog.Span {
	return dialog.Span{Message: p.index, Start: tokens[0].Start, End: tokens[len(tokens)-1].End}
}

// shortMessage is the most sentences of a message that is taken to be about one matter.
const shortMessage = 12

// longestQuote is in code points.
const longestQuote = 90

// quote gives a part of the text on one line, for an explanation.
func (p *passage) quote(span dialog.Span) string {
	text := string(p.slice(span.Start, min(span.End, span.Start+longestQuote)))
	text = strings.Join(strings.Fields(strings.ReplaceAll(strings.TrimLeft(text, "# "), "**", "")), " ")
	if span.End > span.Start+longestQuote {
		text += "…"
	}
	return "“" + strings.TrimRight(text, ".。!！,，") + "”"
}

func (m *mention) quote() string {
	span := m.span()
	// Of a long clause, keep the words that lead up to the value.
	for rest := m.clause; len(rest) > 1 && m.End > span.Start+longestQuote; rest = rest[1:] {
		span.Start = rest[1].Start
	}
	return m.in.quote(span)
}

// written is the value alone, as the text has it.
func (m *mention) written() string { return string(m.in.slice(m.Start, m.End)) }

func (p *passage) hasValue() bool {
	return slices.ContainsFunc(recent(p.mentions, attention), func(m *mention) bool { return isValue(m.Kind) })
}
