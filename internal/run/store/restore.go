package store

import "dialogeval/pipeline/dialog"

// historyOnly is the reason that a bot's message has no score when the log gives it as history.
const historyOnly = "history only"

// Restore gives the messages back in the form that a scorer takes, with the text as it is stored.
func (d Dialog) Restore() dialog.Dialog {
	restored := dialog.Dialog{ID: d.Session.SessionID, Incomplete: d.Session.Incomplete, Messages: make([]dialog.Message, len(d.Messages))}
	for i, row := range d.Messages {
		m := dialog.Message{Role: dialog.Role(row.Role), Text: row.Text, Media: row.Media, Error: row.Error, ToolCallID: row.ToolCallID, Context: row.Unscored == historyOnly}
		for _, call := range row.ToolCalls {
			m.ToolCalls = append(m.ToolCalls, dialog.ToolCall(call))
		}
		restored.Messages[i] = m
	}
	return restored
}
