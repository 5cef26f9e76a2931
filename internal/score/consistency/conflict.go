package consistency

import (
	"cmp"
	"fmt"
	"slices"

	"dialogeval/internal/score/toolcheck"
	"dialogeval/pipeline/dialog"
)

// Conflict is a statement of a reply that seems not to be true together with another part of its dialog.
type Conflict struct {
	Message int
	// Kind names the rule that found it, as docs/consistency.md lists them.
	Kind string
	// Confidence is about the share of such conflicts that are real. Below 0.5 it is a suspicion that needs a second opinion.
	Confidence  float64
	Claim       dialog.Span
	Evidence    []dialog.Span
	Explanation string
}

// mostPerReply bounds what a second opinion may cost.
const mostPerReply = 3

// Review is what the rules make of a dialog.
type Review struct {
	// Conflicts are in the order of their messages, the surest of each message first.
	Conflicts []Conflict
	// Cleared holds each reply and tool result that agree in a way that models misread: by a yes-or-no field, by arithmetic or by an unfinished state.
	Cleared map[[2]int]bool
}

// Check reviews each bot message that follows a user message.
func Check(d dialog.Dialog) Review {
	c := checker{dialog: d, calls: toolcheck.Calls(d), memory: newMemory(), cleared: map[[2]int]bool{}}
	keys := map[string]*key{}
	for i, m := range d.Messages {
		p := &passage{index: i, role: m.Role, text: m.Text}
		if m.Role != dialog.Tool || !p.readJSON(keys) {
			p.readProse()
		}
		c.passages = append(c.passages, p)
	}
	changes := map[int]bool{}
	for _, call := range c.calls {
		changes[call.Result] = !call.Failed && !toolcheck.ReadsOnly(call.Name)
	}
	for _, p := range c.passages {
		if changes[p.index] {
			c.lastChange = p.index
		}
		if c.judges(p) {
			c.checkArithmetic(p)
			c.checkItems(p)
			c.checkValues(p)
			c.checkStates(p)
			c.checkWindow(p)
			c.checkRules(p)
			c.checkSupport(p)
		}
		dated := len(c.events) > 0
		if c.remember(p); !dated && len(c.events) > 0 {
			// The first timestamp may come after a ruling on it.
			for _, reply := range c.replies(max(0, p.index-8), p.index) {
				c.checkWindow(reply)
			}
		}
	}
	c.checkCharges()
	return Review{surest(c.found), c.cleared}
}

type checker struct {
	dialog   dialog.Dialog
	passages []*passage
	calls    []toolcheck.Call
	*memory
	found   []Conflict
	cleared map[[2]int]bool
}

func (c *checker) judges(p *passage) bool {
	return p.role == dialog.Bot && !c.dialog.Messages[p.index].Context && c.firstUser >= 0 && p.index > c.firstUser
}

func (c *checker) report(kind string, confidence float64, claim dialog.Span, explanation string, evidence ...dialog.Span) {
	c.found = append(c.found, Conflict{claim.Message, kind, confidence, claim, evidence, explanation})
}

// reportPair reports a claim that one other mention speaks against.
func (c *checker) reportPair(kind string, confidence float64, claim, source *mention) {
	explanation := fmt.Sprintf("The reply says %s, but %s %s.", claim.quote(), source.in.says(claim.in), source.quote())
	c.report(kind, confidence, claim.span(), explanation, source.span())
}

// says names the passage as the source of a statement, seen from a reply.
func (p *passage) says(reply *passage) string {
	switch {
	case p == reply:
		return "it also says"
	case p.role == dialog.Tool && p.index > reply.index:
		return "a later tool result has"
	case p.role == dialog.Tool:
		return "a tool result has"
	case p.role == dialog.System:
		return "the system prompt says"
	case p.role == dialog.User:
		return "the user said"
	}
	return "an earlier reply said"
}

// surest orders the conflicts and keeps the surest few of each reply, one for each claim.
func surest(found []Conflict) []Conflict {
	slices.SortStableFunc(found, func(a, b Conflict) int {
		return cmp.Or(cmp.Compare(a.Message, b.Message), cmp.Compare(b.Confidence, a.Confidence))
	})
	var kept []Conflict
	first := 0
	for _, conflict := range found {
		if len(kept) > 0 && kept[first].Message != conflict.Message {
			first = len(kept)
		}
		if len(kept)-first < mostPerReply && !slices.ContainsFunc(kept[first:], func(k Conflict) bool { return k.Claim == conflict.Claim }) {
			kept = append(kept, conflict)
		}
	}
	return kept
}
