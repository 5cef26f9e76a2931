package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
)

var toneDeaf = &check{fault.ToneDeaf, knownLanguage, eachReply(func(r reply) suspicion {
	annoyed, message := r.annoyed()
	return suspicion{agree(r.Tags[reader.Cheer]*annoyed, r.Judgements[reader.ToneDeaf]), message,
		"The reply is a cheerful greeting, a sales pitch or a rating request, to a user who is annoyed or worse."}
})}
