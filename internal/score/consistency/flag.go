package consistency

import (
	"fmt"
	"slices"
	"strings"

	"dialogeval/internal/fact"
)

// flagOf reads a field that says yes or no: a truth value, a word for one, a null or a number of nothing.
func flagOf(p *passage, f *field) (*mention, bool) {
	var yes bool
	switch value := f.value.(type) {
	case bool:
		yes = value
	case nil:
	case float64:
		yes = value != 0
	case string:
		switch strings.ToLower(value[:min(len(value), 8)]) {
		case "yes", "true", "是", "有":
			yes = true
		case "no", "false", "none", "否", "无":
		default:
			return nil, false
		}
	}
	usable := len(f.key.terms) > 0 && !f.key.isID && !f.record.list
	return &mention{Fact: fact.Fact{Negated: yes == denies(f.key.tokens)}, in: p, field: f}, usable
}

// checkFlags compares each clause of a sentence with the yes-or-no fields whose keys it names.
func (c *checker) checkFlags(reply *passage, s *sentence) {
	if s.cues.has(asks|supposes) || len(s.tokens) > 4*attention {
		return
	}
	flags := recent(c.flags, 2*attention)
	checked := map[*key]bool{}
	for _, flag := range slices.Backward(flags) {
		key := flag.field.key
		if checked[key] {
			continue
		}
		checked[key] = true
		names, restates := s.terms.shared(key.terms) == len(key.terms), s.stateOf(key)
		if !names && restates == neither {
			continue
		}
		alike := slices.DeleteFunc(slices.Clone(flags), func(other *mention) bool { return other.field.key != key })
		alike, sure := named(reply, s, alike, func(m *mention) *mention { return m })
		// A key that one result repeats is about many things, and says nothing of those it leaves out.
		listed := !sure && len(alike) > 1 && alike[len(alike)-2].in == flag.in
		if listed || slices.ContainsFunc(alike, func(other *mention) bool { return other.Negated != alike[0].Negated }) {
			continue
		}
		if last := alike[len(alike)-1]; names {
			c.checkFlag(reply, s, last, sure)
		} else if _, isBool := last.field.value.(bool); isBool && (restates == rejects) == last.Negated {
			c.clear(reply, last.in)
		}
	}
}

var existence = fact.NewLexicon(`is: no, you have, you still have, there is, there's, 没有, 仍有, 还有, 无`)

func (c *checker) checkFlag(reply *passage, s *sentence, flag *mention, named bool) {
	key := flag.field.key
	for clause := range clauses(s.tokens) {
		if termsOf(clause, nil).shared(key.terms) < len(key.terms) {
			continue
		}
		cues := cuesOf(clause)
		_, isBool := flag.field.value.(bool)
		_, isNumber := flag.field.value.(float64)
		if isNumber && slices.ContainsFunc(clause, func(t fact.Token) bool { return t.Class == fact.Digits || t.Text == "zero" || t.Text == "免" }) {
			return
		}
		said, plainly := stanceOn(clause, key)
		if flag.Negated && said != affirms || !flag.Negated && !isNumber && said == affirms {
			c.clear(reply, flag.in)
		}
		if said == neither || (said == rejects) == flag.Negated || cues.has(foresees|adjusts|requests) || s.follows(clause, "or") || (!plainly || said == affirms) && s.isDated() {
			return
		}
		confidence := 0.8
		switch {
		case !plainly && (!isBool || len(reply.sentences) > 3):
			confidence = 0.2
		case (isNumber || flag.field.value == nil) && (!existence().In(clause, "is") || len(reply.sentences) > 3 || c.lastResult > flag.in.index):
			confidence = 0.3
		case flag.Negated && cues.has(completes) && reply.index > flag.in.index+1, !named && c.lastResult > flag.in.index, !named && s.item:
			// It may have been done since, or be about another order.
			confidence = 0.3
		case !plainly:
			confidence = 0.65
		}
		span := reply.span(clause)
		c.report("flag", confidence, span, fmt.Sprintf("The reply says %s, but a tool result has %s.", reply.quote(span), flag.quote()), flag.span())
		return
	}
}

// isDated says whether a sentence gives a day or an hour, which may lie ahead.
func (s *sentence) isDated() bool {
	return slices.ContainsFunc(s.mentions, func(m *mention) bool { return m.Kind == fact.Time || m.Kind == fact.Date })
}

// follows says whether a clause of the sentence comes right after a word.
func (s *sentence) follows(clause []fact.Token, word string) bool {
	at := slices.Index(s.tokens, clause[0])
	return at > 0 && s.tokens[at-1].Text == word
}

// named keeps the things that come from the records that a sentence is about: those
// whose ids the reply gave last. If it gave none, it keeps them all.
func named[T any](reply *passage, s *sentence, things []T, source func(T) *mention) ([]T, bool) {
	idOf := func(thing T) string {
		if f := source(thing).field; f != nil {
			for _, r := range []*record{f.record, f.record.root()} {
				if len(r.ids) > 0 {
					return r.ids[0]
				}
			}
		}
		return ""
	}
	ids := make([]string, len(things))
	for i, thing := range things {
		ids[i] = idOf(thing)
	}
	for _, earlier := range slices.Backward(reply.sentences[:slices.Index(reply.sentences, s)+1]) {
		var kept []T
		for i, thing := range things {
			if slices.ContainsFunc(recent(earlier.tokens, 2*attention), func(t fact.Token) bool { return t.Text == ids[i] }) {
				kept = append(kept, thing)
			}
		}
		if kept != nil {
			return kept, true
		}
	}
	return things, false
}
