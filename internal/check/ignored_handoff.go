package check

import (
	"dialogeval/internal/cue"
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
	"dialogeval/pipeline/dialog"
)

var ignoredHandoff = &check{fault.IgnoredHandoff, knownLanguage, eachReply(func(r reply) suspicion {
	if !r.opensTurn() {
		return suspicion{}
	}
	asked, message := r.highest(func(l *dialog.UserLabels, _ *reader.Reading) float64 { return flagged(l.HandoffScore, r.Flags.Handoff) })
	// The reply head has seen both sides, so its firm no outweighs a request that no phrase confirms.
	if r.Result.Messages[message].User.HandoffScore < cue.Sure {
		asked *= min(1, r.Judgements[reader.IgnoredHandoff]/0.2)
	}
	return suspicion{asked * r.unanswered(reader.Transfer, reader.Reach), message,
		"The user asked for a person, and the reply neither transfers nor says how or when to reach one."}
})}
