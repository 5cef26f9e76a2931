package summary

import (
	"cmp"
	"slices"

	"dialogeval/internal/fault"
	"dialogeval/internal/run/store"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

// maxTools bounds the tools that a summary counts. A bot that makes names up has no end of them.
const maxTools = maxAskedValues

// Tool is what came of the calls of one tool, and the figures of the dialogs that made any.
type Tool struct {
	Name string `json:"name"`
	ToolUse
	Cohort
	Baseline *ToolUse `json:"baseline,omitempty"`
}

// ToolUse counts calls, those whose result reports a failure, and incidents of tool-loop.
type ToolUse struct {
	Calls    int `json:"calls"`
	Failures int `json:"failures"`
	Loops    int `json:"loops"`
}

func (u *ToolUse) add(o ToolUse) {
	u.Calls, u.Failures, u.Loops = u.Calls+o.Calls, u.Failures+o.Failures, u.Loops+o.Loops
}

// dialogUse is one dialog's use of a tool, and the messages that its failures and loops come from.
type dialogUse struct {
	ToolUse
	failures, loops []int
}

func toolUses(d *judged) map[string]*dialogUse {
	if !d.hasCalls() {
		return nil
	}
	uses := map[string]*dialogUse{}
	for _, call := range tool.Calls(dialog.Dialog{Messages: Logged(d.Messages)}) {
		use := uses[call.Name]
		if use == nil {
			use = &dialogUse{}
			uses[call.Name] = use
		}
		use.Calls++
		if call.Failed {
			use.Failures, use.failures = use.Failures+1, append(use.failures, call.Result)
		}
	}
	for _, in := range d.incidents {
		if use := uses[calledAt(d.Messages, in.Message)]; in.Fault == fault.ToolLoop && use != nil {
			use.Loops, use.loops = use.Loops+1, append(use.loops, in.Message)
		}
	}
	return uses
}

// Logged gives back what a log said in some rows.
func Logged(rows []store.Message) []dialog.Message {
	messages := make([]dialog.Message, len(rows))
	for i, row := range rows {
		messages[i] = dialog.Message{Role: dialog.Role(row.Role), Text: row.Text, ToolCallID: row.ToolCallID, Error: row.Error}
		for _, call := range row.ToolCalls {
			messages[i].ToolCalls = append(messages[i].ToolCalls, dialog.ToolCall(call))
		}
	}
	return messages
}

// calledAt names the tool that a message calls. Of several, it takes the call that the dialog has made most often by then.
func calledAt(messages []store.Message, at int) string {
	if at < 0 || at >= len(messages) || len(messages[at].ToolCalls) == 0 {
		return ""
	}
	made := map[[2]string]int{}
	for _, m := range messages[:at+1] {
		for _, call := range m.ToolCalls {
			made[[2]string{call.Name, call.Arguments}]++
		}
	}
	return slices.MaxFunc(messages[at].ToolCalls, func(a, b store.ToolCall) int {
		return made[[2]string{a.Name, a.Arguments}] - made[[2]string{b.Name, b.Arguments}]
	}).Name
}

// tools lists first those that fail or loop most.
func (s *Summary) tools() []Tool {
	tools := []Tool{}
	for name, use := range s.cohorts.tools {
		t := Tool{Name: name, ToolUse: *use, Cohort: s.cohorts.total(cohortID{ByTool, name}).cohort()}
		if s.Baseline != nil {
			t.Baseline = cmp.Or(s.Baseline.cohorts.tools[name], &ToolUse{})
		}
		tools = append(tools, t)
	}
	slices.SortFunc(tools, func(a, b Tool) int {
		return cmp.Or(b.Failures+b.Loops-a.Failures-a.Loops, b.Calls-a.Calls, cmp.Compare(a.Name, b.Name))
	})
	return tools
}
