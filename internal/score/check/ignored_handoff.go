package check

import (
	"regexp"

	"dialogeval/internal/fault"
	"dialogeval/internal/score/cue"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

var ignoredHandoff = &check{fault.IgnoredHandoff, knownLanguage, eachReply(func(r reply) suspicion {
	if !r.opensTurn() {
		return suspicion{}
	}
	asked, message := r.highest(func(l *dialog.UserLabels, _ *tagger.Reading) float64 { return flagged(l.HandoffScore, r.Flags.Handoff) })
	// A request that no phrase confirms must be a clear one. The reply head, which has seen both sides, can overrule it,
	// and so can a user who lets it drop.
	if r.Result.Messages[message].User.HandoffScore < cue.Sure {
		asked *= min(1, asked/0.85) * r.allows(tagger.IgnoredHandoff)
		if r.userWentOnCalmly() {
			asked *= 0.7
		}
	}
	if r.seemsRouted() || r.arrangesOffer(message) {
		asked *= doubtful
	}
	return suspicion{asked * r.unanswered(tagger.Transfer, tagger.Reach), message,
		"The user asked for a person, and the reply neither transfers nor says how or when to reach one."}
})}

var speaksAsStaff = regexp.MustCompile(`(?i)\b(i am|i'm|you('re| are) (talking|speaking|chatting) (to|with)) a (real |live )?(human|person)\b|(我|这边|这里|小妹)就?是(人工|真人)`)

// seemsRouted says that the desk has passed the chat to a person, whom the log files under the bot's role.
func (r reply) seemsRouted() bool {
	newcomer := r.LastBot == none || greeting.MatchString(r.text) || speaksAsStaff.MatchString(r.text)
	return r.isOpeningLine() || r.onlyGreets() || newcomer && r.userWentOnCalmly()
}

// arrangesOffer says that the user agreed to the bot's own offer of a person, and that the reply asks what it needs for that.
func (r reply) arrangesOffer(request int) bool {
	return r.LastBot != none && r.Tags[tagger.Ask] >= 0.5 && cue.Accepts(r.Read.Messages[r.LastBot], r.Read.Messages[request])
}
