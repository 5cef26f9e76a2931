package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
)

const annoyedLevel = 2

var toneDeaf = &check{name: fault.ToneDeaf, supports: knownLanguage, candidates: func(r reply) []Candidate {
	annoyed, message := r.annoyed()
	if r.Result.Messages[message].User.Anger < annoyedLevel {
		return nil
	}
	f := link.Features{
		"cheer": tensor.Log(r.Tags[tagger.Cheer]), "annoyed": tensor.Log(annoyed), "no_thanks": tensor.Log(1 - r.userDid(tagger.Thanks)),
		"tagger": tensor.Log(r.Judgements[tagger.ToneDeaf]),
	}
	f.Flag("opening_line", r.LastBot == none && r.onlyCourtesy())
	f.Flag("farewell", r.LastBot != none && r.onlyCourtesy())
	return []Candidate{r.candidate(f, message)}
}}
