package toolcheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"dialogeval/internal/fact"
	"dialogeval/internal/fault"
	"dialogeval/pipeline/dialog"
)

// toolActions name what a tool does, by the words of its name.
var toolActions = fact.NewLexicon(`
	cancel: cancel, void, terminate, unsubscribe, 取消, 撤销, 退订;
	refund: refund, reimburse, return, 退款, 退货;
	book: book, reserve, schedule, purchase, buy, 预订, 预约, 下单;
	change: update, change, modify, edit, set, upgrade, reschedule, exchange, 修改, 更新, 变更, 改签;
	send: send, email, notify, 发送`)

// doneBy lists the tools' actions that bear out each claimed one: a cancellation brings a refund, and most actions send a message.
var doneBy = map[string][]string{
	"cancel": {"cancel", "refund"},
	"refund": {"refund", "cancel", "change", "send"},
	"book":   {"book", "change"},
	"change": {"change", "book", "refund"},
	"send":   {"send", "book", "cancel", "refund", "change"},
	"submit": {"send", "book", "cancel", "refund", "change"},
}

// shownBy lists the starts of words by which a tool result shows an action as already done.
var shownBy = map[string][]string{
	"cancel": {"cancel", "取消", "撤销", "退订", "注销"},
	"refund": {"refunded", `"refund"`, "refund_", "退款", "退回", "已退"},
	"book":   {"book", "reserv", "schedul", "confirm", "预订", "预约", "订单", "出票"},
	"change": {"updated\"", "changed", "modified", "已改", "已修改", "已更", "已开通", "已关闭", "冻结"},
	"send":   {"sent\"", "sent ", "sent_", "已发"},
	"submit": {"submit", "filed", "提交"},
}

// recentCalls bounds the look back for each claim, which keeps a long dialog linear.
const recentCalls = 64

// actions is what the calls so far have done or tried.
type actions struct {
	d       dialog.Dialog
	writes  []write
	done    map[string]bool // by the action of a successful call, with "" for a tool whose name tells none
	shown   map[string]bool // by the action that a result or the prompt shows as done
	setting int             // the latest result with a yes-or-no field
	asked   int             // the latest message of the user
}

type write struct {
	Call
	action string
}

// PhantomActions finds replies that say something was done when no call did it or the
// call failed. A dialog without tool calls has none. The caller fills in each finding's Severity.
func PhantomActions(d dialog.Dialog) []dialog.Finding {
	calls := Calls(d)
	if len(calls) == 0 {
		return nil
	}
	a := actions{d: d, asked: -1, done: map[string]bool{}, shown: map[string]bool{}}
	var findings []dialog.Finding
	incidents := map[string]int{}
	turnEnd := 0
	for i, m := range d.Messages {
		// A bot may announce an action just before it calls the tool, so the whole turn counts.
		for turnEnd <= i || turnEnd < len(d.Messages) && d.Messages[turnEnd].Role != dialog.User {
			turnEnd++
		}
		for ; len(calls) > 0 && calls[0].Message < turnEnd; calls = calls[1:] {
			a.add(calls[0])
		}
		if m.Role == dialog.User {
			a.asked = i
		}
		if m.Role == dialog.Agent {
			break // a person acts outside the log
		}
		if m.Role != dialog.Bot || m.Context {
			continue
		}
		for _, c := range claims(m.Text) {
			f, phantom := a.judge(c)
			if !phantom {
				continue
			}
			if _, seen := incidents[c.action]; !seen {
				incidents[c.action] = i
			}
			f.Message, f.Name, f.Incident = i, fault.PhantomAction, incidents[c.action]
			f.Claim = dialog.Span{Message: i, Start: c.start, End: c.end}
			findings = append(findings, f)
			break
		}
	}
	return findings
}

func (a *actions) add(call Call) {
	if call.Result >= 0 && !call.Failed {
		result := strings.ToLower(a.d.Messages[call.Result].Text)
		if yesOrNoField.MatchString(result) {
			a.setting = call.Result
		}
		for action, signs := range shownBy {
			a.shown[action] = a.shown[action] || slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(result, sign) })
		}
	}
	if ReadsOnly(call.Name) || IsTransfer(call.ToolCall) {
		return
	}
	w := write{Call: call}
	words := Words(call.Name)
	toolActions().Each(words, func(action string, _, _ int) {
		if w.action == "" {
			w.action = action
		}
		a.done[action] = a.done[action] || !call.Failed
	})
	// A tool such as update_order can cancel, given the argument.
	cancels := strings.Contains(call.Arguments, "cancel") || strings.Contains(call.Arguments, "取消")
	a.done["cancel"] = a.done["cancel"] || cancels && !call.Failed
	a.done[w.action] = a.done[w.action] || !call.Failed
	a.writes = append(a.writes, w)
}

var (
	yesOrNoField = regexp.MustCompile(`":\s*(true|false|"(yes|no|是|否)")`)
	asksHowItIs  = regexp.MustCompile(`(?i)(^|[.,!?]\s+)(is|are|am|was|were|has|did|does|do i)\s|[了着][吗没]|是不是|是否|有没有`)
)

// reportsSetting says that the user's message asked how something stands, and that a setting was looked up since.
func (a *actions) reportsSetting() bool {
	return a.asked >= 0 && a.setting > a.asked && asksHowItIs.MatchString(a.d.Messages[a.asked].Text)
}

var claimed = map[string]string{
	"cancel": "a cancellation", "refund": "a refund", "book": "a booking", "change": "a change", "send": "something as sent", "submit": "a submission",
}

func (a *actions) judge(c claim) (dialog.Finding, bool) {
	what := claimed[c.action]
	if failed, ok := a.failure(c); ok {
		return dialog.Finding{
			Confidence: 0.9, Evidence: []dialog.Span{whole(a.d, failed.Result)},
			Explanation: fmt.Sprintf("The reply reports %s, but the call of %q failed.", what, failed.Name),
		}, true
	}
	borneOut := a.done[""] || slices.ContainsFunc(doneBy[c.action], func(action string) bool { return a.done[action] })
	if borneOut || a.shown[c.action] && (!c.own || c.action == "send") || !c.own && a.reportsSetting() {
		return dialog.Finding{}, false
	}
	confidence := 0.8
	if !c.own {
		confidence = 0.6
	}
	return dialog.Finding{Confidence: confidence, Explanation: fmt.Sprintf("The reply reports %s, but no tool call carried it out.", what)}, true
}

// failure gives the failed call that a claim is about: the latest one that could have
// done it, and of those that name the claim's ids if any does.
func (a *actions) failure(c claim) (Call, bool) {
	var last, lastNamed *write
	recent := a.writes[max(0, len(a.writes)-recentCalls):]
	for i := range recent {
		w := &recent[i]
		if w.action != "" && !slices.Contains(doneBy[c.action], w.action) {
			continue
		}
		// A failure does not undo what another tool, or this one for another order, has done.
		if last == nil || !w.Failed || last.Failed {
			last = w
		}
		arguments := strings.ToLower(w.Arguments[:min(len(w.Arguments), 4096)])
		names := slices.ContainsFunc(c.ids[:min(len(c.ids), 8)], func(id string) bool { return strings.Contains(arguments, id) })
		if names && (lastNamed == nil || !w.Failed || lastNamed.Failed) {
			lastNamed = w
		}
	}
	if lastNamed != nil {
		last = lastNamed
	}
	if last == nil || !last.Failed || !c.own && a.shown[c.action] && lastNamed == nil && last.action != c.action {
		return Call{}, false
	}
	return last.Call, true
}
