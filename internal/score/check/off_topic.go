package check

import (
	"regexp"

	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/tagger"
)

// terseTokens counts the two that frame a text.
const terseTokens = 7

var acknowledgement = regexp.MustCompile(`(?i)^(ok|okay|k|i see|[嗯恩哦噢好]+的?)[\pP\s]*$`)

var offTopic = &check{fault.OffTopic, anyDialog, eachReply(func(r reply) suspicion {
	// A later message of the bot's turn may well move on.
	if !r.opensTurn() {
		return suspicion{}
	}
	confidence := tensor.Sigmoid(tensor.Logit(r.Judgements[tagger.OffTopic]) - tensor.Logit(r.Judgements[tagger.Relevant]) - 0.4)
	// A question may ask for what the answer needs. The way to a person, or care, fits any topic, and rudeness has a check of its own.
	confidence *= 1 - max(0.4*r.Tags[tagger.Ask], 0.6*max(r.Tags[tagger.Transfer], r.Tags[tagger.Reach], r.Tags[tagger.Care], r.Tags[tagger.Rude]))
	if r.namesNoTopic() || r.followsNoTopic() {
		confidence *= doubtful
	}
	return suspicion{confidence, r.Turn[0], "The reply does not address what the user just said."}
})}

// namesNoTopic is true of a reply such as "Yes, it does".
func (r reply) namesNoTopic() bool {
	return len(r.Words) <= 1 || len(r.Chunks) == 1 && len(r.Chunks[0].IDs) <= terseTokens
}

// followsNoTopic is true after a bare "ok".
func (r reply) followsNoTopic() bool {
	return len(r.Turn) == 1 && acknowledgement.MatchString(r.Read.Messages[r.Turn[0]].Text)
}
