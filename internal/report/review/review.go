// Package review reads the marks that a person exports from report.html.
package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"dialogeval/internal/run/store"
)

// FormatVersion is the version of the files that the page writes, and the newest that this release reads.
const FormatVersion = 1

// Verdict is what the reviewer made of a case. It is empty for a case with only a note.
type Verdict string

// The verdicts.
const (
	Real       Verdict = "real"
	FalseAlarm Verdict = "false_alarm"
	Unsure     Verdict = "unsure"
)

// File is an export. It holds the marked dialogs too, so that it outlives its run.
type File struct {
	FormatVersion int      `json:"format_version"`
	Marks         []Mark   `json:"marks"`
	Dialogs       []Dialog `json:"dialogs"`
}

// Mark is a verdict on a finding, or on a reply of the tail that has none.
// The page marks an incident, and writes a mark for each of its findings.
type Mark struct {
	// FindingID and Name are empty for a reply with no finding.
	FindingID  string `json:"finding_id,omitempty"`
	Name       string `json:"name,omitempty"`
	SessionKey string `json:"session_key"`
	Message    int    `json:"message"`
	// Incident is the finding's, in the run that was reviewed.
	Incident int `json:"incident"`

	Verdict Verdict `json:"verdict"`
	Note    string  `json:"note,omitempty"`
}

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

// Set is the marks of any number of files. Its zero value holds none.
type Set struct {
	marks   map[string]Mark
	dialogs map[string]Dialog
}

// Load reads exports in order. Where two mark one case, the later wins.
func Load(paths ...string) (Set, error) {
	var set Set
	for _, path := range paths {
		file, err := readFile(path)
		if err != nil {
			return Set{}, fmt.Errorf("%s: %w", path, err)
		}
		set.Add(file)
	}
	return set, nil
}

// Add lays a file's marks over those of the set.
func (s *Set) Add(file File) {
	if s.marks == nil {
		s.marks, s.dialogs = map[string]Mark{}, map[string]Dialog{}
	}
	for _, mark := range file.Marks {
		s.marks[cmp.Or(mark.FindingID, replyKey(mark.SessionKey, mark.Message))] = mark
	}
	for _, d := range file.Dialogs {
		s.dialogs[d.SessionKey] = d
	}
}

func replyKey(sessionKey string, message int) string {
	return fmt.Sprintf("%s:%d", sessionKey, message)
}

// Len is the number of marks.
func (s Set) Len() int { return len(s.marks) }

// Finding is the mark on a finding. Its Verdict is empty when there is none.
func (s Set) Finding(id string) Mark { return s.marks[id] }

// Reply is the mark on a reply that had no finding. Its Verdict is empty when there is none.
func (s Set) Reply(sessionKey string, message int) Mark {
	return s.marks[replyKey(sessionKey, message)]
}

// Dialog finds the dialog that a mark belongs to.
func (s Set) Dialog(sessionKey string) (Dialog, bool) {
	d, ok := s.dialogs[sessionKey]
	return d, ok
}

// Marks lists the marks by dialog, message and finding.
func (s Set) Marks() []Mark {
	return slices.SortedFunc(maps.Values(s.marks), func(a, b Mark) int {
		return cmp.Or(cmp.Compare(a.SessionKey, b.SessionKey), cmp.Compare(a.Message, b.Message),
			cmp.Compare(a.Name, b.Name), cmp.Compare(a.FindingID, b.FindingID))
	})
}
