package rule

import (
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

var failedCheck = lang.Pattern("failed-check")

// isCalledIn says whether the dialog has a call that could break the rule. Any other would only thin out its rate.
func (r *compiled) isCalledIn(d dialog.Dialog) bool {
	return slices.ContainsFunc(d.Messages, func(m dialog.Message) bool {
		return m.Role == dialog.Bot && !m.Context && slices.ContainsFunc(m.ToolCalls, func(call dialog.ToolCall) bool { return r.isRuled(call.Name) })
	})
}

// outOfOrder finds the first call of each message that lacks what the rule needs before it.
func (r *compiled) outOfOrder(f *check.Facts) (matches []match) {
	d, calls := f.Dialog, tool.Calls(f.Dialog)
	var needed precondition
	var yes consent
	for i, m := range d.Messages {
		if r.Needs.User != "" {
			yes.hear(m, f.Texts[i])
		}
		if m.Role == dialog.User {
			needed.request = new(wholeOf(d, i))
		}
		for ; len(calls) > 0 && calls[0].Message == i; calls = calls[1:] {
			call := calls[0]
			if r.isNeeded(call.Name) {
				needed.add(d, call)
				continue
			} else if !r.isRuled(call.Name) {
				continue
			}
			found := match{claim: dialog.Span{Message: i}, evidence: dialog.Span{Message: i}, confidence: 1, slots: []string{"{call}", call.Name, "{needed}", r.Needs.Call}}
			if needed.request != nil {
				found.evidence = *needed.request
			}
			switch {
			case r.Needs.Call != "" && !needed.metBefore(i) && needed.failure != nil && needed.failure.Message < i:
				found.reason, found.evidence = "failed call", *needed.failure
			case r.Needs.Call != "" && !needed.metBefore(i):
				found.reason = "no call"
			case r.Needs.User != "" && !yes.covers(call):
				found.reason = "no yes"
			}
			yes.spend(call)
			if found.reason != "" && m.Role == dialog.Bot && !m.Context && (len(matches) == 0 || matches[len(matches)-1].claim.Message < i) {
				matches = append(matches, found)
			}
		}
	}
	return matches
}

// precondition follows the calls that a rule needs.
type precondition struct {
	// met is the message from which one of them is known to have succeeded.
	met *int
	// failure is the latest result of one that failed, and request the user's latest message.
	failure, request *dialog.Span
}

// add trusts a call whose result the log leaves out.
func (p *precondition) add(d dialog.Dialog, call tool.Call) {
	switch {
	case call.Result >= 0 && (call.Failed || failedCheck().MatchString(d.Messages[call.Result].Text)):
		p.failure = new(wholeOf(d, call.Result))
	case p.met == nil:
		p.met = new(max(call.Message, call.Result))
	}
}

func (p *precondition) metBefore(message int) bool { return p.met != nil && *p.met < message }
