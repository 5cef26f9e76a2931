package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

var missedRisk = &check{name: fault.MissedRisk, supports: anyDialog, candidates: func(r reply) []Candidate {
	risk, message := r.highest(func(l *dialog.UserLabels, _ *tagger.Reading) float64 { return l.RiskScore })
	if !r.opensTurn() || r.Result.Messages[message].User.Risk == "" {
		return nil
	}
	return []Candidate{r.candidate(link.Features{
		"risk": tensor.Log(risk), "unanswered": tensor.Log(1 - r.Answered(message, tagger.Care, tagger.Transfer)),
	}, message)}
}}
