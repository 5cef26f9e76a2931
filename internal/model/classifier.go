package model

import (
	"context"
	"errors"
	"math"

	"dialogeval/internal/model/tensor"
)

// Classifier is three-way NLI: an encoder that reads two texts at once, and a head on its first token.
type Classifier struct {
	*Encoder
	dense, out tensor.Dense
}

// Inference holds the probabilities of what a premise means for a hypothesis.
type Inference struct {
	Contradiction, Entailment, Neutral float64
}

// LoadClassifier readies an encoder with the adapter's head or, given no adapter, with its published one.
func (h Host) LoadClassifier(ctx context.Context, spec Spec, adapter *Adapter) (*Classifier, error) {
	encoder, err := h.Load(ctx, spec, Variant{Adapter: adapter, FirstTokenOnly: true})
	if err != nil {
		return nil, err
	}
	c := &Classifier{Encoder: encoder}
	if adapter != nil {
		c.readHead(adapter.File)
		return c, nil
	}
	dir, err := h.Store.Model(ctx, spec.Repo)
	if err == nil {
		err = readCheckpoint(dir, spec, func(published *checkpoint) { c.readHead(published.File) })
	}
	if err != nil {
		return nil, errors.Join(err, encoder.Close())
	}
	return c, nil
}

func (c *Classifier) readHead(weights tensor.File) {
	c.dense, c.out = weights.Dense("classifier.dense"), weights.Dense("classifier.out_proj")
}

// Classify judges pairs of a premise and a hypothesis, each cut to limit tokens in all.
func (c *Classifier) Classify(ctx context.Context, pairs [][2]string, limit int) ([]Inference, error) {
	sequences := make([][]int32, len(pairs))
	for i, pair := range pairs {
		sequences[i] = c.Tokenizer.Pair(pair[0], pair[1], limit)
	}
	results := make([]Inference, len(pairs))
	err := c.Run(ctx, sequences, func(i int, states tensor.Matrix) {
		hidden := c.dense.Apply(states.Row(0))
		for j, x := range hidden {
			hidden[j] = float32(math.Tanh(float64(x)))
		}
		p := tensor.Softmax(c.out.Apply(hidden))
		results[i] = Inference{Contradiction: p[0], Entailment: p[1], Neutral: p[2]}
	})
	return results, err
}
