package tagger

import (
	"slices"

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

// pooled is what remains of a chunk's token states: their mean, and the peaks over its clauses.
type pooled struct {
	tokens           int
	mean, peak, risk []float32
}

func (h *heads) pool(states tensor.Matrix, clauseEnds []int) pooled {
	p := pooled{tokens: states.Rows, mean: states.Mean()}
	start := 1
	for _, end := range clauseEnds {
		clause := states.Slice(start, end).Mean()
		p.risk, p.peak = higher(p.risk, h.risk.Apply(clause)), higher(p.peak, clause)
		start = end
	}
	return p
}

// higher raises peak to x wherever x is higher. A nil peak becomes x.
func higher(peak, x []float32) []float32 {
	if peak == nil {
		return x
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

	gist, meaning                 []float32
	answer, prompt, claim, source []float32
}

// alone reads a message without its context.
func (h *heads) alone(input *Input, chunks []pooled) *message {
	all := pooled{mean: make([]float32, len(chunks[0].mean))}
	for _, chunk := range chunks {
		all.tokens += chunk.tokens
	}
	for _, chunk := range chunks {
		tensor.AddScaled(all.mean, chunk.mean, float32(chunk.tokens)/float32(all.tokens))
		all.peak, all.risk = higher(all.peak, chunk.peak), higher(all.risk, chunk.risk)
	}
	keys := h.keys.Apply(all.mean)
	key := slices.Collect(slices.Chunk(keys, len(keys)/4))
	m := &message{
		Reading: &Reading{Input: input},
		gist:    tensor.ReLU(h.gist.Apply(all.mean, all.peak, sharp(input.Style...))),
		meaning: tensor.Unit(h.meaning.Apply(all.mean)),
		answer:  tensor.Unit(key[0]), prompt: key[1], claim: key[2], source: key[3],
	}
	sigmoids(m.Tags[:], h.tags.Apply(m.gist))
	sigmoids(m.Risks[:], all.risk)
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
