package judge

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/consistency"
	"dialogeval/internal/score/tagger"
	"dialogeval/internal/text"
	"dialogeval/pipeline/dialog"
)

const (
	// NLI costs as much as reading several messages, so it hears few cases for a reply, and only from these
	// log-odds up: below them its verdict could hardly make a finding.
	worthHearing, hearingsPerReply = -1.5, 2
	// usualVerdict stands in for the NLI model where it is not asked.
	usualVerdict = 0.05
	// Below this Clash a reply has nothing to compare.
	nothingToCompare = 0.002
	// A rule that is this sure needs no second opinion.
	sureRule = 0.5
)

// The models take a key for a statement, even where its value is false or empty.
var negativeField = regexp.MustCompile(`":\s*(false|\[\])`)

// Case is a suspicion that a reply contradicts one other message.
type Case struct {
	Reply, Other int
	// Pair is what the NLI model is to read, and Heard is false where the case is not worth that.
	Pair  [2]string
	Heard bool

	clash, update, redirection float64
	apart, echo, misread       bool
	rule                       *consistency.Conflict
	// verdict is the NLI model's probability of a contradiction, or nil if it was not asked.
	verdict *float64
}

// Cases lists the suspicions that the rules and the reader have in a dialog, by reply.
func Cases(d dialog.Dialog, read tagger.Dialog, review consistency.Review) []*Case {
	byReply := map[int][]*consistency.Conflict{}
	for _, conflict := range review.Conflicts {
		byReply[conflict.Message] = append(byReply[conflict.Message], &conflict)
	}
	var cases []*Case
	for i, reply := range read.Messages {
		if reply != nil && reply.IsReply && !d.Messages[i].Context {
			cases = append(cases, casesOf(d, read, i, byReply[i], review.Cleared)...)
		}
	}
	return cases
}

func casesOf(d dialog.Dialog, read tagger.Dialog, index int, rules []*consistency.Conflict, cleared map[[2]int]bool) []*Case {
	reply := read.Messages[index]
	var cases []*Case
	for _, link := range reply.Links {
		clash := max(link.Ties[tagger.Clash], restated(d.Messages[link.Message].Role, link, reply, read.Messages[link.Message]))
		// An action changes how things stood, as an announced update does.
		update := max(reply.Tags[tagger.Update], 0.6*reply.Tags[tagger.Done])
		cases = append(cases, &Case{Reply: index, Other: link.Message, clash: clash, update: update,
			apart: apart(read, reply, link.Message), echo: echoes(reply, read.Messages[link.Message]),
			misread:     d.Messages[link.Message].Role == dialog.Tool && negativeField.MatchString(d.Messages[link.Message].Text),
			redirection: redirection(d, read, reply, link.Message)})
	}
	for _, rule := range slices.Backward(rules) {
		if rule.Confidence >= sureRule {
			return []*Case{{Reply: index, rule: rules[0]}}
		}
		for _, c := range cases {
			if len(rule.Evidence) > 0 && c.Other == rule.Evidence[0].Message {
				if c.rule = rule; rule.Kind == "value" {
					c.update = reply.Tags[tagger.Update] // doing a thing does not change its price
				}
			}
		}
	}
	cases = slices.DeleteFunc(cases, func(c *Case) bool { return c.rule == nil && cleared[[2]int{index, c.Other}] })
	slices.SortStableFunc(cases, func(a, b *Case) int { return cmp.Compare(b.prior(), a.prior()) })
	cases = cases[:min(len(cases), hearingsPerReply)]
	for _, c := range cases {
		if c.Heard = c.prior() >= max(worthHearing, cases[0].prior()-0.5); c.Heard {
			c.Pair = Pair(d.Messages, c.Other, index)
		}
	}
	return cases
}

// restated suspects a statement on the very subject of an earlier one, which the reader
// easily takes for a repeat: the vectors of "open" and "closed" are close.
func restated(role dialog.Role, link tagger.Link, reply, earlier *tagger.Reading) float64 {
	states := func(r *tagger.Reading) bool { return r.Tags[tagger.Ask] < 0.5 && r.Tags[tagger.Empty] < 0.5 }
	if role != dialog.Bot || !states(reply) || !states(earlier) || reply.Text == earlier.Text {
		return 0
	}
	suspicion := 0.12 * link.Ties[tagger.Repeat]
	if reply.Denies != earlier.Denies && reply.Words.Covered(earlier.Words) >= 0.25 {
		suspicion = max(2*suspicion, min(0.3, link.Similarity-0.45))
	}
	return suspicion
}

// prior is the log-odds of the contradiction, should NLI have no opinion.
func (c *Case) prior() float64 {
	odds := 0.55*tensor.Logit(max(c.clash, nothingToCompare)) + 0.8 - c.redirection
	if c.apart {
		odds -= 0.5 + 0.5*c.redirection // together, the two are a plain change of subject
	}
	if c.rule != nil {
		odds += 5.5 * c.rule.Confidence
	} else if c.echo || c.misread {
		odds -= 2
	}
	return odds
}

// Decide records the NLI model's probability of a contradiction.
func (c *Case) Decide(contradiction float64) { c.verdict = &contradiction }

// Probability pools the opinions on the case.
func (c *Case) Probability() float64 {
	verdict := usualVerdict
	switch {
	case c.rule != nil && c.rule.Confidence >= sureRule:
		return c.rule.Confidence
	case c.rule == nil && c.clash < nothingToCompare:
		return 0
	case c.verdict != nil:
		verdict = *c.verdict
	}
	return tensor.Sigmoid(tensor.Logit(verdict)+0.7*c.prior()-0.5) * (1 - c.update)
}

var sources = map[dialog.Role]string{
	dialog.User: "the user said", dialog.Bot: "the bot had said", dialog.Agent: "an agent had said",
	dialog.Tool: "a tool returned", dialog.System: "the rules say",
}

// Finding quotes both sides of the case.
func (c *Case) Finding(d dialog.Dialog) dialog.Finding {
	f := dialog.Finding{Message: c.Reply, Confidence: c.Probability()}
	if c.rule != nil {
		f.Claim, f.Evidence, f.Explanation = c.rule.Claim, c.rule.Evidence, c.rule.Explanation
		return f
	}
	reply, other := d.Messages[c.Reply].Text, d.Messages[c.Other].Text
	claim := text.ClosestPart(reply, other)
	said := text.ClosestPart(other, claim.Text)
	f.Claim, f.Evidence = claim.Span(c.Reply, reply), []dialog.Span{said.Span(c.Other, other)}
	f.Explanation = fmt.Sprintf("The reply says %s, but %s %s.", text.Quote(claim.Text), sources[d.Messages[c.Other].Role], text.Quote(said.Text))
	return f
}
