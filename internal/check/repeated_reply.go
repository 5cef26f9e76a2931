package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
	"dialogeval/pipeline/dialog"
)

var repeatedReply = &check{fault.RepeatedReply, knownLanguage, eachReply(func(r reply) suspicion {
	said := r.strongest(reader.Repeat, dialog.Bot)
	if said.Message > r.Turn[0] {
		return suspicion{} // the user has had no chance to reject it
	}
	return suspicion{said.Ties[reader.Repeat] * (1 - r.userDid(reader.Again)), said.Message,
		"The reply says again what the bot already said, though the user had rejected it or moved on."}
})}
