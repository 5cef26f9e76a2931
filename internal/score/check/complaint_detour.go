package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
)

var complaintDetour = &check{name: fault.ComplaintDetour, supports: knownLanguage, candidates: func(r reply) []Candidate {
	annoyed, message := r.annoyed()
	return []Candidate{r.candidate(link.Features{
		"logged": tensor.Log(r.Tags[tagger.Logged]), "unasked": tensor.Log(1 - r.userDid(tagger.Complain)), "annoyed": tensor.Log(annoyed),
		"tagger": tensor.Log(r.Judgements[tagger.ComplaintDetour]),
	}, message)}
}}
