package tagger

import (
	"context"

	"dialogeval/internal/model/tensor"
)

// Meanings gives the sentence vector of each text, read by itself.
func (t *Tagger) Meanings(ctx context.Context, texts []string) ([][]float32, error) {
	encodings, err := t.encoder.Encode(ctx, texts)
	if err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	for i, encoding := range encodings {
		vectors[i] = tensor.Unit(t.heads.meaning.Apply(encoding.Mean))
	}
	return vectors, nil
}
