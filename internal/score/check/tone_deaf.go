package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/score/tagger"
)

var toneDeaf = &check{fault.ToneDeaf, knownLanguage, eachReply(func(r reply) suspicion {
	annoyed, message := r.annoyed()
	confidence := agree(r.Tags[tagger.Cheer]*annoyed, r.Judgements[tagger.ToneDeaf])
	// A curt "no, that's all" reads as annoyed, and calls for a farewell.
	if said := r.Read.Messages[message]; said.Anger() < 2.5 && (said.Tags[tagger.Thanks] >= 0.5 || r.LastBot != none && nothingMore.MatchString(said.Text)) {
		confidence *= doubtful
	}
	return suspicion{confidence, message,
		"The reply is a cheerful greeting, a sales pitch or a rating request, to a user who is annoyed or worse."}
})}
