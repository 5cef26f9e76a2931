package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/score/tagger"
)

var complaintDetour = &check{fault.ComplaintDetour, knownLanguage, eachReply(func(r reply) suspicion {
	unasked := r.Tags[tagger.Logged] * (1 - r.userDid(tagger.Complain))
	return suspicion{agree(unasked, r.Judgements[tagger.ComplaintDetour]), r.Turn[0],
		"The user made a concrete request, and the reply only records it as feedback."}
})}
