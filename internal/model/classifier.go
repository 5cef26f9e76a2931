package model

import (
	"context"
	"errors"
	"math"

	"dialogeval/internal/model/tensor"
)

// Classifier is an encoder that reads two texts at once, and a head on its first token.
type Classifier struct {
	*Encoder
	spec       Spec
	dense, out tensor.Dense
}

// LoadClassifier readies an encoder with the adapter's head or, given no adapter, with its published one.
func (h Host) LoadClassifier(ctx context.Context, spec Spec, adapter *Adapter) (*Classifier, error) {
	encoder, err := h.Load(ctx, spec, Variant{Adapter: adapter, FirstTokenOnly: true})
	if err != nil {
		return nil, err
	}
	c := &Classifier{Encoder: encoder, spec: spec}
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

// Logits gives the head's outputs for pairs of a premise and a hypothesis, each pair cut to the encoder's limit.
func (c *Classifier) Logits(ctx context.Context, pairs [][2]string) ([][]float32, error) {
	sequences := make([][]int32, len(pairs))
	for i, pair := range pairs {
		sequences[i] = c.spec.Pair(c.Tokenizer, pair[0], pair[1], c.Limit)
	}
	logits := make([][]float32, len(pairs))
	return logits, c.Run(ctx, sequences, func(i int, states tensor.Matrix) {
		hidden := c.dense.Apply(states.Row(0))
		for j, x := range hidden {
			hidden[j] = float32(math.Tanh(float64(x)))
		}
		logits[i] = c.out.Apply(hidden)
	})
}
