// Package review reads and writes marks: what a person, or a model, made of a run's cases.
package review

import (
	"encoding/json"
	"io"
	"time"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/lang"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// FormatVersion is the version of the files that the page writes, and the newest that this release reads.
// Version 1 had no missed faults and no marks by a model, so it reads as it stands.
const FormatVersion = 2

// Verdict is what the reviewer made of a case. It is empty for a case with only a note.
type Verdict string

// The verdicts.
const (
	Real       Verdict = "real"
	FalseAlarm Verdict = "false_alarm"
	Unsure     Verdict = "unsure"
)

// Author says who made a mark. A mark that does not say is a person's.
type Author string

// The authors.
const (
	ByPerson Author = "person"
	ByModel  Author = "model"
)

// File is an export. It holds the marked dialogs too, so that it outlives its run.
type File struct {
	FormatVersion int      `json:"format_version"`
	Marks         []Mark   `json:"marks"`
	Dialogs       []Dialog `json:"dialogs"`
}

// Mark is a verdict on one of three things:
//   - a finding, if it has a FindingID. An incident has a mark for each of its findings;
//   - a fault that the run missed, if it has only a Name. Any reply may have one for each fault;
//   - a reply as a whole, if it has neither. FalseAlarm then says that the reply is fine.
type Mark struct {
	FindingID  string `json:"finding_id,omitempty"`
	Name       string `json:"name,omitempty"`
	SessionKey string `json:"session_key"`
	Message    int    `json:"message"`
	// Incident is the finding's, in the run that was reviewed.
	Incident int `json:"incident"`

	Verdict Verdict `json:"verdict"`
	Note    string  `json:"note,omitempty"`
	// Time is when the mark was made, if that is known.
	Time time.Time `json:"time,omitzero"`

	By Author `json:"by,omitempty"`
	// Model names the model that made the mark, and Reason is why it gave its verdict.
	Model  string `json:"model,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// IsMissed says whether the mark is about a fault for which the run had no finding.
func (m Mark) IsMissed() bool { return m.FindingID == "" && m.Name != "" }

// IsDecided says whether the verdict is real or false alarm.
func (m Mark) IsDecided() bool { return m.Verdict == Real || m.Verdict == FalseAlarm }

// Dialog is a marked dialog as its run stored it, and so masked if the run was.
// An export lacks the dialogs that the page had to shorten.
type Dialog struct {
	SessionKey string    `json:"session_key"`
	SessionID  string    `json:"session_id"`
	Messages   []Message `json:"messages"`
}

// Message is the part of a stored message that the log gave.
type Message struct {
	Role       string           `json:"role"`
	Text       string           `json:"text"`
	Time       time.Time        `json:"time,omitzero"`
	ToolCalls  []store.ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string           `json:"tool_call_id,omitempty"`
	// Context marks a bot message that the run did not score, such as one that was only history.
	Context bool `json:"context,omitempty"`
}

// DialogOf is the part of a run's dialog that a file keeps.
func DialogOf(stored store.Dialog) Dialog {
	d := Dialog{SessionKey: stored.Session.SessionKey, SessionID: stored.Session.SessionID}
	for _, row := range stored.Messages {
		m := Message{Role: row.Role, Text: row.Text, ToolCalls: row.ToolCalls, ToolCallID: row.ToolCallID, Context: IsContext(row)}
		if row.Time != nil {
			m.Time = *row.Time
		}
		d.Messages = append(d.Messages, m)
	}
	return d
}

// IsContext says whether a row is a bot message that its run left unscored though it says something.
func IsContext(row store.Message) bool {
	return row.Role == string(dialog.Bot) && row.Unscored != "" && len(row.ToolCalls) == 0 && (row.Media || lang.Spoken(row.Text) != "")
}

// Write saves the file whole or not at all, for its owner alone.
func (f File) Write(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		out := json.NewEncoder(w)
		out.SetEscapeHTML(false)
		out.SetIndent("", " ")
		return out.Encode(f)
	})
}
