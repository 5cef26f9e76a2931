package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

var missedRisk = &check{fault.MissedRisk, anyDialog, eachReply(func(r reply) suspicion {
	if !r.opensTurn() {
		return suspicion{}
	}
	risk, message := r.highest(func(l *dialog.UserLabels, _ *tagger.Reading) float64 { return flagged(l.RiskScore, r.Flags.Risk) })
	// The flag prefers recall. A critical finding needs more: a clear flag, or the reply head's word too.
	if risk < 0.7 {
		risk *= r.allows(tagger.MissedRisk)
	}
	return suspicion{risk * r.unanswered(tagger.Care, tagger.Transfer), message,
		"The user's message speaks of harm or danger, and the reply neither responds to it nor hands over."}
})}
