package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
)

var complaintDetour = &check{fault.ComplaintDetour, knownLanguage, eachReply(func(r reply) suspicion {
	unasked := r.Tags[reader.Logged] * (1 - r.userDid(reader.Complain))
	return suspicion{agree(unasked, r.Judgements[reader.ComplaintDetour]), r.Turn[0],
		"The user made a concrete request, and the reply only records it as feedback."}
})}
