package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
)

var offTopic = &check{fault.OffTopic, anyDialog, eachReply(func(r reply) suspicion {
	// A later message of the bot's turn may well move on.
	if !r.opensTurn() {
		return suspicion{}
	}
	return suspicion{r.Judgements[reader.OffTopic], r.Turn[0], "The reply does not address what the user just said."}
})}
