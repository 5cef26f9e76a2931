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
	// A request that no phrase confirms must be a clear one, and the reply head, which has seen both sides, can overrule it.
	if r.Result.Messages[message].User.HandoffScore < cue.Sure {
		asked *= min(1, asked/0.85) * r.allows(reader.IgnoredHandoff)
	}
	if r.LastBot == none && (openingLine.MatchString(r.text) || r.userWentOnCalmly()) {
		asked *= doubtful
	}
	return suspicion{asked * r.unanswered(reader.Transfer, reader.Reach), message,
		"The user asked for a person, and the reply neither transfers nor says how or when to reach one."}
})}

// userWentOnCalmly says that the user writes again, calmly, and never renews the request. Where the request
// opens the log, the desk had then routed the chat to a person, whom the log files under the bot's role.
func (r reply) userWentOnCalmly() bool {
	wrote := false
	for _, m := range r.Result.Messages[r.index:] {
		if m.User != nil && (m.User.Handoff || !wrote && m.User.Anger > 1) {
			return false
		}
		wrote = wrote || m.User != nil
	}
	return wrote
}
