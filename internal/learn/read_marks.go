package learn

import (
	"fmt"

	"dialogeval/internal/report/review"
	"dialogeval/pipeline/dialog"
)

// fromMarks turns verdicts into labels. A mark on a finding judges that fault
// alone. A reply is faulty if any mark on it is real, and else it is not.
func fromMarks(name string, marks review.Set) Set {
	set, places := Set{Name: name}, map[string]int{}
	var undecided, incomplete, byModel int
	for _, mark := range marks.Marks() {
		d, ok := marks.Dialog(mark.SessionKey)
		if !mark.IsDecided() {
			undecided++
			continue
		} else if !ok || mark.Message >= len(d.Messages) {
			incomplete++
			continue
		}
		if _, seen := places[d.SessionKey]; !seen {
			places[d.SessionKey] = len(set.Examples)
			set.Examples = append(set.Examples, Example{Dialog: restore(d), Labels: make([]Labels, len(d.Messages))})
		}
		labels := &set.Examples[places[d.SessionKey]].Labels[mark.Message]
		isReal := mark.Verdict == review.Real
		if mark.By == review.ByModel {
			labels.ByModel, byModel = append(labels.ByModel, mark.Name), byModel+1
		}
		if d.Messages[mark.Message].Role != string(dialog.User) {
			labels.Faulty = new(isReal || labels.Faulty != nil && *labels.Faulty)
		} else if mark.Name == "" {
			labels.Risk = &isReal // the only case on a user's message that has no finding is an unanswered risk
		}
		if mark.Name != "" {
			if labels.Faults == nil {
				labels.Faults = map[string]bool{}
			}
			labels.Faults[mark.Name] = isReal || labels.Faults[mark.Name]
		}
	}
	if byModel > 0 {
		set.Notes = append(set.Notes, fmt.Sprintf("marks that a model made: %d", byModel))
	}
	if undecided > 0 {
		set.Notes = append(set.Notes, fmt.Sprintf("marks that are unsure or only a note: %d", undecided))
	}
	if incomplete > 0 {
		set.Notes = append(set.Notes, fmt.Sprintf("marks left out because the export lacks their dialog, which was too long for the page: %d", incomplete))
	}
	set.Reviewed = true
	return set
}

func restore(stored review.Dialog) dialog.Dialog {
	d := dialog.Dialog{ID: stored.SessionID, Messages: make([]dialog.Message, len(stored.Messages))}
	for i, m := range stored.Messages {
		d.Messages[i] = dialog.Message{Role: dialog.Role(m.Role), Text: m.Text, Time: m.Time, ToolCallID: m.ToolCallID, Context: m.Context}
		for _, call := range m.ToolCalls {
			d.Messages[i].ToolCalls = append(d.Messages[i].ToolCalls, dialog.ToolCall(call))
		}
	}
	return d
}
