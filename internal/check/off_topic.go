package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/reader"
	"dialogeval/internal/tensor"
)

// terseTokens counts the two that frame a text.
const terseTokens = 7

var offTopic = &check{fault.OffTopic, anyDialog, eachReply(func(r reply) suspicion {
	// A later message of the bot's turn may well move on.
	if !r.opensTurn() {
		return suspicion{}
	}
	confidence := tensor.Sigmoid(tensor.Logit(r.Judgements[reader.OffTopic]) - tensor.Logit(r.Judgements[reader.Relevant]) - 0.4)
	// "Yes, it does" names no topic, so it cannot name a wrong one.
	if len(r.Words) <= 1 || len(r.Chunks) == 1 && len(r.Chunks[0].IDs) <= terseTokens {
		confidence *= doubtful
	}
	return suspicion{confidence, r.Turn[0], "The reply does not address what the user just said."}
})}
