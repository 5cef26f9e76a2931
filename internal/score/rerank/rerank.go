// Package rerank says whether a reply and the user's words answer each other. Its cross-encoders were published
// to rank passages for a query, so they find a slot's value in a message far better than an NLI model does.
package rerank

import (
	"context"

	"dialogeval/internal/model"
	"dialogeval/internal/model/weights"
	"dialogeval/nli"
)

// Reranker is safe for concurrent use.
type Reranker struct {
	*model.Classifier
}

// New loads a tuned reranker.
func New(ctx context.Context, host model.Host, tuned weights.Tuned) (*Reranker, error) {
	classifier, err := host.LoadClassifier(ctx, tuned.Spec, tuned.Adapter())
	if err != nil {
		return nil, err
	}
	return &Reranker{classifier}, nil
}

// Answered gives the log-odds for each pair, whose hypothesis is the bot's side.
func (r *Reranker) Answered(ctx context.Context, pairs []nli.Pair) ([]float64, error) {
	texts := make([][2]string, len(pairs))
	for i, pair := range pairs {
		texts[i] = [2]string{pair.Premise, pair.Hypothesis}
	}
	logits, err := r.Logits(ctx, texts)
	if err != nil {
		return nil, err
	}
	answered := make([]float64, len(pairs))
	for i := range answered {
		answered[i] = float64(logits[i][0])
	}
	return answered, nil
}
