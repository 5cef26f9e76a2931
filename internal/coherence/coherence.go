// Package coherence says how well a reply follows from what came before it.
package coherence

import (
	"dialogeval/internal/reader"
	"dialogeval/internal/tensor"
)

// Of is the default method's coherence, before any finding lowers it. It pools three views, as
// log-odds: the network's verdict on service talk, the rating that people would give, and plain
// closeness of meaning, which holds up on topics that the network never saw.
func Of(reply *reader.Reading) float64 {
	onTopic := -tensor.Logit(reply.Judgements[reader.OffTopic])
	rating := tensor.Logit(reply.Judgements[reader.Relevant])
	return tensor.Sigmoid(0.14*onTopic + 0.5*rating + 3.3*reply.Similarity + 0.4)
}
