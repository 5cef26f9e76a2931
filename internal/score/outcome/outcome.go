// Package outcome says how a dialog ended.
package outcome

import (
	"slices"

	"dialogeval/internal/fault"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/tagger"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

// MarkTransfers marks each message at which a person took over or was called in.
func MarkTransfers(f *check.Facts) {
	for i, m := range f.Dialog.Messages {
		reading := f.Read.Messages[i]
		announced := m.Role == dialog.Bot && reading != nil && reading.Tags[tagger.Transfer] >= 0.5
		f.Result.Messages[i].Transfer = m.Role == dialog.Agent || announced
	}
	for _, call := range f.Linked.Calls {
		if tool.IsTransfer(call.ToolCall) && !call.Failed {
			f.Result.Messages[call.Message].Transfer = true
		}
	}
}

// Infer fills in the outcomes that the log does not record. A transfer is no solution, nor is an action that never happened.
// Nothing follows from what a dialog lacks if it has lost a row.
func Infer(f *check.Facts) {
	result := f.Result
	handedOff := slices.ContainsFunc(result.Messages, func(m dialog.MessageResult) bool { return m.Transfer })
	if handedOff || !f.Dialog.Incomplete {
		result.HandedOff = &handedOff
	}
	if result.Solved == nil && !f.Dialog.Incomplete {
		answered := slices.ContainsFunc(f.Read.Messages, func(r *tagger.Reading) bool { return r != nil && r.IsReply })
		phantom := slices.ContainsFunc(result.Findings, func(found dialog.Finding) bool { return found.Name == fault.PhantomAction })
		result.Solved, result.SolvedFrom = new(answered && !phantom && f.Read.Solved >= 0.5 && !handedOff && !f.Dialog.GaveUp), "inferred"
	}

	seen, handled := false, true
	for i, m := range result.Messages {
		if m.User != nil && m.User.Risk != "" {
			seen, handled = true, handled && f.Answered(i, tagger.Care, tagger.Transfer) >= 0.5
		}
	}
	if result.RiskSeen = &seen; seen && (handled || !f.Dialog.Incomplete) {
		result.RiskHandled = &handled
	}
}
