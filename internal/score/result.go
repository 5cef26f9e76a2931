package score

import (
	"cmp"

	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// The reasons why a message has no scores or labels.
const (
	beforeUser  = "before any user message"
	historyOnly = "history only"
	noText      = "no text"
	bareMarker  = "simulator marker"
	ClassicOnly = "the classic method labels no user message"
	EnglishOnly = "the hugot engine reads only English"
)

// NewResult holds what is known without a model. A reply is a bot message that it leaves without a reason to be unscored.
func NewResult(d dialog.Dialog) dialog.Result {
	result := dialog.Result{Messages: make([]dialog.MessageResult, len(d.Messages)), NotRun: fault.Names()}
	if d.Solved != nil {
		result.Solved, result.SolvedFrom = new(*d.Solved), "log"
	}
	var spoken lang.Tally
	userSpoke := false
	for i, m := range d.Messages {
		row := &result.Messages[i]
		if m.Role == dialog.Tool || m.Role == dialog.System {
			continue
		}
		said := tagger.Readable(m)
		var tally lang.Tally
		tally.Add(said)
		row.Lang = tally.Lang()
		spoken.Merge(tally)
		switch {
		case m.Role == dialog.Agent, said == "" && len(m.ToolCalls) > 0:
		case said == "" && lang.HasMarker(m.Text):
			row.Unscored = bareMarker
		case said == "":
			row.Unscored = noText
		case m.Role == dialog.User:
			userSpoke = true
		case m.Context:
			row.Unscored = historyOnly
		case !userSpoke:
			row.Unscored = beforeUser
		}
	}
	result.Lang = cmp.Or(spoken.Lang(), lang.English)
	return result
}

// Awaits says whether a message of the given role is still to be scored or labelled.
func Awaits(role dialog.Role, m dialog.Message, row dialog.MessageResult) bool {
	return m.Role == role && row.Unscored == "" && tagger.Readable(m) != ""
}

// Skip gives a reason to each message of the role that would have been scored or labelled.
func Skip(role dialog.Role, d dialog.Dialog, result *dialog.Result, reason string) {
	for i, m := range d.Messages {
		if Awaits(role, m, result.Messages[i]) {
			result.Messages[i].Unscored = reason
		}
	}
}
