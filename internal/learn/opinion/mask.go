package opinion

import (
	"slices"

	"dialogeval/internal/run/mask"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// masked copies a dialog, and hides personal data in every part that a prompt or a marks file takes.
func masked(masker *mask.Masker, d store.Dialog) store.Dialog {
	original := dialog.Dialog{Meta: d.Session.Meta}
	for _, row := range d.Messages {
		m := dialog.Message{Role: dialog.Role(row.Role), Text: row.Text, Error: row.Error}
		for _, call := range row.ToolCalls {
			m.ToolCalls = append(m.ToolCalls, dialog.ToolCall(call))
		}
		original.Messages = append(original.Messages, m)
	}
	scope := masker.Dialog(original)
	d.Session.SessionID, d.Messages, d.Findings = scope.Label(scope.Text(d.Session.SessionID)), slices.Clone(d.Messages), slices.Clone(d.Findings)
	for i := range d.Messages {
		row := &d.Messages[i]
		row.Text, row.Error, row.ToolCalls = scope.Text(row.Text), scope.Text(row.Error), slices.Clone(row.ToolCalls)
		for j := range row.ToolCalls {
			row.ToolCalls[j].Arguments = scope.Text(row.ToolCalls[j].Arguments)
		}
	}
	for i := range d.Findings {
		d.Findings[i].Explanation = scope.Text(d.Findings[i].Explanation)
	}
	return d
}
