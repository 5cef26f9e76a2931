package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
	"dialogeval/pipeline/dialog"
)

var ignoredHandoff = &check{fault.IgnoredHandoff, knownLanguage, eachReply(func(r reply) suspicion {
	if !r.opensTurn() {
		return suspicion{}
	}
	asked, message := r.highest(func(l *dialog.UserLabels, _ *reader.Reading) float64 { return flagged(l.HandoffScore, r.Flags.Handoff) })
	return suspicion{asked * r.unanswered(reader.Transfer, reader.Reach), message,
		"The user asked for a person, and the reply neither transfers nor says how or when to reach one."}
})}
