package check

import (
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
)

// These two models decide on no fault.
const relevanceModel, smallTalkModel = "relevance", "small-talk"

// relevance orders the replies that have no fault, as people's ratings would.
func relevance(r reply) Candidate {
	c := r.candidate(link.Features{"similarity": r.Similarity, "tagger_relevant": r.Judgements[tagger.Relevant]}, none)
	c.Model = relevanceModel
	return c
}

// smallTalk tells chat from service by what the dialog has been about. The checks were fitted on service, so in chat their faint suspicions are noise.
func smallTalk(r reply) Candidate {
	f := link.Features{}
	f.Flag("has_tools", r.Linked.HasSources() || r.Linked.ShowsCalls())
	f.Flag("multilingual", r.encoder() != "english")
	c := r.candidate(f, none)
	c.Model, c.Vector = smallTalkModel, make([]float32, len(r.Meaning))
	tensor.AddScaled(c.Vector, r.Meaning, 1)
	for _, l := range r.Links {
		tensor.AddScaled(c.Vector, r.Read.Messages[l.Message].Meaning, 1)
	}
	c.Vector = tensor.Unit(c.Vector)
	return c
}
