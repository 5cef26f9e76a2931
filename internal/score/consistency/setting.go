package consistency

import (
	"fmt"
	"slices"
	"strings"

	"dialogeval/internal/fact"
)

// A grade is a word with the noun that it sorts, such as "gold member" or "premium plan".
type grade struct{ word, noun string }

// noteGrades remembers the pairs of words in a prompt, which show what the values of a setting can be.
func (m *memory) noteGrades(prompt *passage) {
	for _, s := range prompt.sentences {
		for i := 1; i < len(s.tokens); i++ {
			if gradedNouns().Has(s.tokens[i].Text) && !stopWords().Has(s.tokens[i-1].Text) {
				m.grades[grade{s.tokens[i-1].Text, fact.Singular(s.tokens[i].Text)}] = true
			}
		}
	}
}

var gradedNouns = fact.NewLexicon(`-: member, members, membership, tier, tiers, plan, plans, account, accounts, customer, customers, subscription`)

var addressing = fact.NewLexicon(`-: you are a, you're a, you are an, you're an, as a, as an, you are on the, you're on the, your`)

// checkGrades finds a reply that gives the user one grade of the prompt when a tool gives another.
func (c *checker) checkGrades(reply *passage, s *sentence) {
	if s.cues.has(asks|supposes) || slices.ContainsFunc(s.tokens, func(t fact.Token) bool { return t.Text == "would" }) {
		return
	}
	for i := 2; i < min(len(s.tokens), 2*attention); i++ {
		said := grade{s.tokens[i-1].Text, s.tokens[i].Text}
		form, from := addressing().Before(s.tokens, i-1)
		if form == "" || !c.grades[said] || fact.Negated(s.tokens, i) || s.cues.has(adjusts) && s.tokens[from].Text == "your" {
			continue
		}
		for _, f := range slices.Backward(recent(c.settings, 8*attention)) {
			held, _ := f.field.value.(string)
			if held = strings.ToLower(held); !c.grades[grade{held, said.noun}] {
				continue
			}
			if held != said.word {
				claim := reply.span(s.tokens[from : i+1])
				explanation := fmt.Sprintf("The reply says %s, but a tool result has %s.", reply.quote(claim), f.quote())
				c.report("grade", 0.8, claim, explanation, f.span())
			}
			break
		}
	}
}
