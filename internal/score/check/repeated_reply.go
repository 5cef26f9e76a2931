package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

var repeatedReply = &check{fault.RepeatedReply, knownLanguage, eachReply(func(r reply) suspicion {
	said := r.strongest(dialog.Bot, func(link tagger.Link) float64 {
		earlier := r.Read.Messages[link.Message]
		if link.Message > r.Turn[0] {
			return 0 // the user has had no chance to reject it
		}
		// The network takes a reply on the same subject for a repeat, even one with other values or the opposite sense.
		confidence := link.Ties[tagger.Repeat] * min(1, max(0, (link.Similarity-0.35)/0.3))
		if r.Numbers.Shared(earlier.Numbers) < len(r.Numbers) && len(earlier.Numbers) > 0 {
			confidence /= 2
		}
		if r.Denies != earlier.Denies {
			confidence *= 0.6
		}
		return confidence * (1 - r.Doubt[r.index])
	})
	// Courtesies recur in any dialog, and repeated apologies have a check of their own.
	excused := max(r.userDid(tagger.Again), r.userDid(tagger.Thanks), r.Tags[tagger.Empty]/2)
	if r.isSmallTalk() {
		excused = max(excused, 1-doubtful)
	}
	// Staff restate an answer whenever a new question calls for it, and users do not mind.
	said.confidence = shifted(said.confidence, r.irritation()) * min(1, 1+0.4*r.irritation())
	return suspicion{said.confidence * (1 - excused), said.evidence,
		"The reply says again what the bot already said, though the user had rejected it or moved on."}
})}
