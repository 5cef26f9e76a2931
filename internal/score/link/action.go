package link

import (
	"slices"
	"strconv"
	"strings"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

// doneBy lists the tools' actions that bear out each claimed one: a cancellation brings a refund, and most actions send a message.
var doneBy = map[string][]string{
	"cancel": {"cancel", "refund"},
	"refund": {"refund", "cancel", "change", "send"},
	"book":   {"book", "change"},
	"change": {"change", "book", "refund"},
	"send":   {"send", "book", "cancel", "refund", "change"},
	"submit": {"send", "book", "cancel", "refund", "change"},
}

// deeds are the calls so far that changed something, or tried to.
type deeds struct {
	writes []write
	// takenOver is set once a person has spoken, who acts outside the log.
	takenOver bool
}

type write struct {
	tool.Call
	// actions are those that the tool's name tells. A name such as order_api tells none.
	actions []string
}

func (d *deeds) add(call tool.Call) {
	if !tool.ReadsOnly(call.Name) {
		d.writes = append(d.writes, write{call, tool.Actions(call.ToolCall)})
	}
}

// couldDo says whether a call is of the sort that does what is claimed.
func (w write) couldDo(action string) bool {
	return !tool.IsTransfer(w.ToolCall) && (len(w.actions) == 0 || slices.ContainsFunc(w.actions, func(own string) bool { return slices.Contains(doneBy[action], own) }))
}

// merelyResolved finds a call of an earlier turn whose name tells no action, and whose result has only the fields that it was passed, as in resolve_city. It booked nothing.
func (r Reply) merelyResolved(w write) bool {
	if len(w.actions) > 0 || w.Result < 0 || w.Message > r.turnStart() {
		return false
	}
	fields := r.messages[w.Result].values
	return len(fields) > 0 && len(fields) <= mostFields && !slices.ContainsFunc(fields, func(v *value) bool {
		return v.Kind != extract.Name || v.Key == "" || !strings.Contains(w.Arguments[:min(len(w.Arguments), 4096)], strconv.Quote(v.Key))
	})
}

// actsOn says whether the call's arguments or its result hold an id.
func (r Reply) actsOn(w write, id *value) bool {
	named := strings.Contains(strings.ToLower(w.Arguments[:min(len(w.Arguments), 4096)]), id.Value)
	return named || w.Result >= 0 && r.messages[w.Result].keys.Has(id.key)
}

// checkAction holds a sentence's report of an action against the calls.
func (r Reply) checkAction(c *Claim, s *statement) {
	f, writes := c.Features, recent(r.deeds.writes, mostRecent)
	for _, w := range writes {
		if w.Failed {
			f.Flag("write_failed_in_turn", w.Message > r.turnStart())
			continue
		}
		about := lang.TermsOf(lang.NameTokens(w.Name))
		f.Raise("write_name_shared", about.Covered(s.words))
		f.Flag("write_in_turn", w.Message > r.turnStart())
		f["write_before"] = 1
		if w.Result >= 0 && len(r.messages[w.Message].arguments) > 0 {
			f.Raise("write_covers", s.words.Covered(r.messages[w.Message].arguments[0].words)+s.words.Covered(r.messages[w.Result].words))
		}
	}
	if !r.ShowsCalls() || r.deeds.takenOver {
		return
	}
	worst := -1.0
	for _, report := range reportedActions(s) {
		if !report.own && f["flag_agrees"] > 0 {
			continue // it passes on a setting that was looked up
		}
		if found, failure := r.weighAction(report, s, writes); found["action_undone"]+found["action_failed"] > worst {
			worst, c.Action, c.Failure = found["action_undone"]+found["action_failed"], report.action, failure
			for _, name := range actionFeatures {
				f[name] = found[name]
			}
		}
	}
	if c.Action != "" {
		c.Words = append(c.Words, "action "+c.Action)
	}
}

var actionFeatures = []string{"action", "action_own", "action_undone", "action_failed", "action_exact", "action_in_turn", "action_shown", "action_other_object", "action_asked", "action_looked_up"}

func (r Reply) weighAction(report reportedAction, s *statement, writes []write) (Features, *Evidence) {
	f := Features{"action": 1, "action_undone": 1}
	f.Flag("action_own", report.own)
	ids := slices.DeleteFunc(idsAmong(s.values), (*value).isCardEnding)
	var last, lastNamed *write
	for i := range writes {
		w := &writes[i]
		if !w.couldDo(report.action) || report.action == "book" && r.merelyResolved(*w) {
			continue
		}
		if !w.Failed {
			f["action_undone"] = 0
			f.Flag("action_exact", slices.Contains(w.actions, report.action))
			f.Flag("action_in_turn", w.Message > r.turnStart())
		}
		// A failure does not undo what another tool, or this one for another order, has done.
		if last == nil || !w.Failed || last.Failed || w.Message > r.turnStart() && last.Message < r.turnStart() {
			last = w
		}
		if slices.ContainsFunc(ids, func(id *value) bool { return r.actsOn(*w, id) }) && (lastNamed == nil || !w.Failed || lastNamed.Failed) {
			lastNamed = w
		}
	}
	f.Flag("action_other_object", len(ids) > 0 && last != nil && lastNamed == nil)
	if lastNamed != nil {
		last = lastNamed
	}
	f.Flag("action_shown", r.shows(report.action))
	for _, m := range r.turn {
		f.Flag("action_asked", slices.ContainsFunc(m.statements, func(asked *statement) bool {
			return tool.ActionWords().In(asked.Tokens, report.action) && !asked.Asks()
		}))
	}
	f.Flag("action_looked_up", slices.ContainsFunc(r.fresh, func(m *message) bool { return m.role == dialog.Tool && m.words.Shared(s.words) > 0 }))
	if last == nil || !last.Failed {
		return f, nil
	}
	f["action_failed"] = 1
	return f, &Evidence{dialog.Span{Message: last.Result, End: r.messages[last.Result].length}, FromTool, func() string { return last.Name }}
}

// isCardEnding finds the last digits of a card, which no call acts on.
func (v *value) isCardEnding() bool {
	from, _ := v.in.tokensIn(v.Start, v.End)
	cue, _ := cardEndings().Before(v.in.Tokens, from)
	return cue != ""
}

var cardEndings = lang.Words("links", "card-endings")

// passesOnFlag says whether the sentence names a field that is true, as "insurance has been added" may.
func (r Reply) passesOnFlag(report reportedAction, s *statement) bool {
	return (report.action == "book" || report.action == "change") && slices.ContainsFunc(r.mentionedFlags(s), func(m mention) bool {
		return !m.flag.Negated && m.naming == 1 && !slices.ContainsFunc(recent(m.flag.in.values, mostFields), func(v *value) bool { return v.Kind == extract.Permission && v.Key == m.flag.Key })
	})
}

// shownBy names the status by which a result shows an action as done. A flag such as "cancellable" is a permission, and no status.
var shownBy = map[string]string{"cancel": "cancelled", "refund": "refunded", "book": "booked", "submit": "submitted"}

func (r Reply) shows(action string) bool {
	return r.seen(stateKey(extract.Status, shownBy[action], false), FromTool) > 0
}

// proveActions finds the report of an action whose call failed, or that no call made.
func (r Reply) proveActions(s *statement) (proofs []Proof) {
	if !r.ShowsCalls() || r.deeds.takenOver {
		return nil
	}
	for _, report := range reportedActions(s) {
		switch f, failure := r.weighAction(report, s, recent(r.deeds.writes, mostRecent)); {
		case (f["action_shown"] > 0 || failure == nil && r.passesOnFlag(report, s)) && !report.own, s.cues["refuses"] && lang.Denies(s.Tokens):
		case failure != nil:
			proofs = append(proofs, Proof{Rule: FailedCall, Claim: s.span, Evidence: []dialog.Span{failure.Span}, Working: []string{failure.Spell()}})
		case f["action_undone"] > 0 && (report.own || f["action_asked"] > 0 || f["action_looked_up"] == 0):
			proofs = append(proofs, Proof{Rule: NoCall, Claim: s.span})
		case f["action_other_object"] > 0 && f["action_exact"] > 0:
			proofs = append(proofs, Proof{Rule: OtherObject, Claim: s.span})
		}
	}
	return proofs
}
