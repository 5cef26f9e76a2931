package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/cue"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// speaksAsStaff finds a person whom the log files under the bot's role.
var speaksAsStaff = lang.Pattern("speaks-as-staff")

var ignoredHandoff = &check{name: fault.IgnoredHandoff, supports: knownLanguage, candidates: func(r reply) []Candidate {
	asked, message := r.highest(func(l *dialog.UserLabels, _ *tagger.Reading) float64 { return l.HandoffScore })
	if !r.opensTurn() || !r.Result.Messages[message].User.Handoff || speaksAsStaff().MatchString(r.Text) {
		return nil
	}
	// The user has agreed to the bot's own offer, and the reply asks what it needs for that.
	if r.LastBot != none && r.Tags[tagger.Ask] >= 0.5 && cue.Accepts(r.Read.Messages[r.LastBot], r.Read.Messages[message]) {
		return nil
	}
	f := link.Features{
		"asked": tensor.Log(asked), "unanswered": tensor.Log(1 - r.Answered(message, tagger.Transfer, tagger.Reach)),
		"tagger": tensor.Log(r.Judgements[tagger.IgnoredHandoff]),
	}
	// A phrase leaves no doubt of the request, even one of a team's own that the tagger has never met.
	if f.Flag("by_phrase", asked >= cue.Sure); asked >= cue.Sure {
		delete(f, "tagger")
	}
	// A desk's fixed first line is sent before anyone has read the user's.
	f.Flag("opening_line", r.LastBot == none && r.onlyCourtesy())
	f.Flag("next_drops_it", r.userWentOnCalmly())
	return []Candidate{r.candidate(f, message)}
}}

// userWentOnCalmly says that the user writes again, calmly, and does not soon ask for a person again.
func (r reply) userWentOnCalmly() (wrote bool) {
	for _, m := range r.Result.Messages[r.linked.Index:min(len(r.Result.Messages), r.linked.Index+tagger.Window)] {
		if m.User != nil && (m.User.Handoff || !wrote && m.User.Anger > 1) {
			return false
		}
		wrote = wrote || m.User != nil
	}
	return wrote
}
