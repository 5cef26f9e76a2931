package tagger

import (
	"slices"

	"dialogeval/embed"
	"dialogeval/internal/model/tensor"
	"dialogeval/pipeline/dialog"
)

// sharpness brings cosines and shares to the range of the heads' other inputs.
const sharpness = 5

// heads are the layers that train/fit/heads.py defines.
type heads struct {
	gist, meaning, keys, tags, risk   tensor.Dense
	anger, expect, reply, tie, solved twoLayers
}

type twoLayers struct{ hidden, out tensor.Dense }

func (l twoLayers) apply(inputs ...[]float32) []float32 {
	return l.out.Apply(tensor.ReLU(l.hidden.Apply(inputs...)))
}

func newHeads(f tensor.File) *heads {
	two := func(name string) twoLayers { return twoLayers{f.Dense(name + ".hidden"), f.Dense(name + ".out")} }
	return &heads{
		f.Dense("gist"), f.Dense("meaning"), f.Dense("keys"), f.Dense("tags"), f.Dense("risk"),
		two("anger"), two("expect"), two("reply"), two("tie"), two("solved"),
	}
}

// higher raises peak to x wherever x is higher.
func higher(peak, x []float32) []float32 {
	if peak == nil {
		return slices.Clone(x)
	}
	for i := range peak {
		peak[i] = max(peak[i], x[i])
	}
	return peak
}

// message is a reading with the vectors from which later messages build their context.
type message struct {
	*Reading
	index int
	role  dialog.Role
	// history is set on a bot's message that is not to be judged.
	history bool

	answer, prompt, claim, source []float32
}

// alone reads a message without its context.
func (h *heads) alone(input *Input, parts []embed.Encoding, said dialog.Message) *message {
	whole := embed.Join(parts)
	var peak, risk []float32
	for _, clause := range whole.Clauses {
		peak, risk = higher(peak, clause), higher(risk, h.risk.Apply(clause))
	}
	keys := h.keys.Apply(whole.Mean)
	key := slices.Collect(slices.Chunk(keys, len(keys)/4))
	m := &message{
		Reading: &Reading{Input: input, Meaning: tensor.Unit(h.meaning.Apply(whole.Mean)), Gist: tensor.ReLU(h.gist.Apply(whole.Mean, peak, sharp(input.Style...)))},
		role:    said.Role, history: said.Context,
		answer: tensor.Unit(key[0]), prompt: key[1], claim: key[2], source: key[3],
	}
	sigmoids(m.Tags[:], h.tags.Apply(m.Gist))
	sigmoids(m.Risks[:], risk)
	m.Sentences = map[int][]float32{}
	for i, start := range input.starts {
		if m.Sentences[start] = m.Meaning; len(parts) > 1 && !said.Context {
			m.Sentences[start] = tensor.Unit(h.meaning.Apply(parts[i].Mean))
		}
	}
	return m
}

func sharp(values ...float32) []float32 {
	scaled := make([]float32, len(values))
	tensor.AddScaled(scaled, values, sharpness)
	return scaled
}

func sigmoids(into []float64, logits []float32) {
	for i := range into {
		into[i] = tensor.Sigmoid(float64(logits[i]))
	}
}

func product(a, b []float32) []float32 {
	c := make([]float32, len(a))
	for i := range c {
		c[i] = a[i] * b[i]
	}
	return c
}
