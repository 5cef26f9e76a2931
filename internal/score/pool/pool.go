// Package pool joins the two opinions on a message, the tagger's and that of its wording.
// The tagger knows paraphrases and blurs single words; the wording errs the other way.
package pool

import (
	"fmt"
	"slices"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/tagger"
	"dialogeval/internal/score/wording"
	"dialogeval/pipeline/dialog"
)

// The models beside those of the tags, which go by the tags' names.
const (
	Risk  = "risk"
	Level = "level"
)

// Opinions are the inputs of each model that applies to a message. Level has one for each level, and the others one.
func Opinions(role dialog.Role, r *tagger.Reading) map[string][]fitted.Input {
	worded, inputs := wording.Logits(r.Text), map[string][]fitted.Input{}
	pair := func(tagged, worded float64) []fitted.Input {
		return []fitted.Input{{Features: map[string]float64{"tagger": tensor.Logit(tagged), "wording": worded}}}
	}
	for tag, name := range tagger.TagNames {
		if tagger.Tag(tag).Speaker() == role {
			inputs[name] = pair(r.Tags[tag], worded[tag])
		}
	}
	if role != dialog.User {
		return inputs
	}
	inputs[Risk] = pair(slices.Max(r.Risks[:]), wording.Risk(r.Text))
	for level, p := range r.Levels {
		f := map[string]float64{
			"tagger": tensor.Log(p), "wording": float64(level) * tensor.Sigmoid(worded[wording.AngerRow]), fmt.Sprint("level_", level): 1,
		}
		if level == tagger.Levels-1 {
			f["despair"], f["self_harm"] = worded[wording.DespairRow], tensor.Logit(r.Risks[tagger.SelfHarm])
		}
		inputs[Level] = append(inputs[Level], fitted.Input{Features: f})
	}
	return inputs
}

// Apply gives the reading with the pooled probabilities.
func Apply(models *fitted.Set, role dialog.Role, r tagger.Reading) *tagger.Reading {
	opinions := Opinions(role, &r)
	for tag, name := range tagger.TagNames {
		for _, in := range opinions[name] {
			r.Tags[tag] = models.Models[name].Probability(in)
		}
	}
	if role != dialog.User {
		return &r
	}
	scale := models.Models[Risk].Probability(opinions[Risk][0]) / max(slices.Max(r.Risks[:]), 1e-12)
	for kind := range r.Risks {
		r.Risks[kind] *= scale
	}
	var logits []float32
	for _, in := range opinions[Level] {
		logits = append(logits, float32(models.Models[Level].Logit(in)))
	}
	r.Levels = tensor.Softmax(logits)
	return &r
}
