// Package anger labels a user's message: its level of anger, and its flags.
package anger

import (
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// Label applies the config's cuts and thresholds to what the network read.
// Risk depends on nothing but the message's own clauses.
func Label(r *tagger.Reading, settings config.Scoring) *dialog.UserLabels {
	riskiest := slices.Max(r.Risks[:])
	labels := &dialog.UserLabels{
		AngerScore:   tensor.Round(r.Anger()),
		HandoffScore: tensor.Round(r.Tags[tagger.Handoff]),
		ThreatScore:  tensor.Round(r.Tags[tagger.Threat]),
		RiskScore:    tensor.Round(riskiest),
	}
	for _, cut := range settings.Anger.Cuts {
		if labels.AngerScore >= cut {
			labels.Anger++
		}
	}
	labels.Handoff = labels.HandoffScore >= settings.Flags.Handoff
	labels.Threat = labels.ThreatScore >= settings.Flags.Threat
	if labels.RiskScore >= settings.Flags.Risk {
		labels.Risk = tagger.RiskNames[slices.Index(r.Risks[:], riskiest)]
	}
	return labels
}
