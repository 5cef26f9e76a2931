package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
)

var apologyLoop = &check{name: fault.ApologyLoop, supports: knownLanguage, candidates: func(r reply) []Candidate {
	if r.LastBot == none || !r.opensTurn() {
		return nil
	}
	before := r.Read.Messages[r.LastBot]
	return []Candidate{r.candidate(link.Features{
		"sorry": tensor.Log(r.Tags[tagger.Sorry]), "empty": tensor.Log(r.Tags[tagger.Empty]),
		"sorry_before": tensor.Log(before.Tags[tagger.Sorry]), "empty_before": tensor.Log(before.Tags[tagger.Empty]),
		"tagger": tensor.Log(r.Judgements[tagger.ApologyLoop]),
	}, r.LastBot)}
}}
