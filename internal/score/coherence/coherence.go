// Package coherence says how well a reply follows from what came before it.
package coherence

import (
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/tagger"
)

// Of is the default method's coherence, before any finding lowers it. It pools three views, as
// log-odds: the network's verdict on service talk, the rating that people would give, and plain
// closeness of meaning, which holds up on topics that the network never saw.
func Of(reply *tagger.Reading) float64 {
	onTopic := -tensor.Logit(reply.Judgements[tagger.OffTopic])
	rating := tensor.Logit(reply.Judgements[tagger.Relevant])
	return tensor.Sigmoid(0.14*onTopic + 0.5*rating + 3.3*reply.Similarity + 0.4)
}
