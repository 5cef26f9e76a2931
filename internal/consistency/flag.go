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
		if s.terms.shared(key.terms) < len(key.terms) || checked[key] {
			continue
		}
		checked[key] = true
		alike := slices.DeleteFunc(slices.Clone(flags), func(other *mention) bool { return other.field.key != key })
		alike, sure := named(reply, s, alike, func(m *mention) *mention { return m })
		// A key that one result repeats is about many things, and says nothing of those it leaves out.
		listed := !sure && len(alike) > 1 && alike[len(alike)-2].in == flag.in
		if !listed && !slices.ContainsFunc(alike, func(other *mention) bool { return other.Negated != alike[0].Negated }) {
			c.checkFlag(reply, s, alike[len(alike)-1], sure)
		}
	}
}

// ascribing words say of something that it has or is what follows.
var ascribing = fact.NewLexicon(`-: have, has, had, got, includes, include, with, without, no, lack, is, isn't, are, aren't, was, wasn't, were, weren't, been,
	it's, you're, there's, they're, that's, fully, completely, already, still, 有, 已, 是, 仍, 还, 未, 没, 不, 无, 含, 带`)

// ascribes finds where a clause says yes or no to a key, and gives which.
func ascribes(clause []fact.Token, key *key) (denied, ok bool) {
	at := len(clause) - 1
	for at > 0 && termsOf(clause[:at], nil).shared(key.terms) == len(key.terms) {
		at--
	}
	// Chinese pairs of characters end one token after they begin.
	if clause[at].Class == fact.Han && at > 0 {
		at--
	}
	before := clause[max(0, at-4):at]
	if slices.ContainsFunc(before, func(t fact.Token) bool { return ascribing().Has(t.Text) }) {
		return fact.Negated(clause, at), true
	}
	// So does a short ending: "assembly is included", "Insurance: No".
	rest := clause[at+1:]
	return denies(rest), len(rest) > 1 && len(rest) <= 5 && (ascribing().Has(rest[0].Text) || rest[0].Text == ":" && isYesOrNo(rest[1].Text))
}

var existence = fact.NewLexicon(`is: no, you have, you still have, there is, there's, 没有, 仍有, 还有, 无`)

func isYesOrNo(word string) bool { return word == "yes" || word == "no" }

func (c *checker) checkFlag(reply *passage, s *sentence, flag *mention, named bool) {
	key := flag.field.key
	for clause := range clauses(s.tokens) {
		if termsOf(clause, nil).shared(key.terms) < len(key.terms) {
			continue
		}
		cues := cuesOf(clause)
		denied, plainly := ascribes(clause, key)
		if !plainly {
			denied = denies(clause)
		}
		denied = denied || soldOut(clause) && !soldOut(key.tokens)
		if denied == flag.Negated || cues.has(foresees|adjusts|requests) || s.follows(clause, "or") || !plainly && s.isDated() {
			return
		}
		confidence := 0.8
		_, isBool := flag.field.value.(bool)
		_, isNumber := flag.field.value.(float64)
		switch {
		case isNumber && slices.ContainsFunc(clause, func(t fact.Token) bool { return t.Class == fact.Digits || t.Text == "zero" || t.Text == "免" }):
			return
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

// soldOut finds a word for "not available", which denies a thing with no word of negation.
func soldOut(tokens []fact.Token) bool {
	return slices.ContainsFunc(fact.Scan(tokens), func(f fact.Fact) bool { return f.Name == "available" && f.Negated })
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

// denies says whether a clause has a denial anywhere in it.
func denies(clause []fact.Token) bool {
	for i := range clause {
		// Looking one token on tells 不 from 不过.
		if fact.Negated(clause, i+1) && (i+1 == len(clause) || clause[i+1].Class != fact.Han || fact.Negated(clause, i+2)) {
			return true
		}
	}
	return false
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
