package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
)

var rudeReply = &check{name: fault.RudeReply, supports: knownLanguage, candidates: func(r reply) []Candidate {
	annoyed, _ := r.annoyed()
	return []Candidate{r.candidate(link.Features{"rude": tensor.Logit(r.Tags[tagger.Rude]), "annoyed": annoyed}, none)}
}}
