package pipeline

import (
	"context"
	"errors"
	"slices"

	"dialogeval/embed"
	"dialogeval/internal/model"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/score/rerank"
	"dialogeval/internal/score/rule"
	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
)

// networks are the tagger, the verifier and the reranker of one language, each loaded on first need.
type networks struct {
	multilingual                              bool
	tunedTagger, tunedVerifier, tunedReranker weights.Tuned

	embedder *embed.Embedder
	tagger   *tagger.Tagger
	verifier *nli.Classifier
	reranker *rerank.Reranker
	rules    *rule.Finder
}

func (n *networks) loadTagger(ctx context.Context, host model.Host) (_ *tagger.Tagger, err error) {
	if n.tagger == nil {
		n.embedder, err = embed.New(ctx, embed.Options{Multilingual: n.multilingual, Tuned: true, Engine: host.Engine, Threads: host.Threads,
			ModelsDir: host.Store.Dir, Runtime: host.Runtime, Offline: host.Store.Offline, OnDownload: host.Store.OnDownload})
		if err != nil {
			return nil, err
		}
		n.tagger = tagger.New(n.embedder, n.tunedTagger.Adapter().File, host.Threads)
	}
	return n.tagger, nil
}

func (n *networks) verify(ctx context.Context, host model.Host, pairs []nli.Pair) (_ []nli.Probabilities, err error) {
	if n.verifier == nil {
		n.verifier, err = nli.New(ctx, nli.Options{Multilingual: n.multilingual, Tuned: true, Threads: host.Threads,
			ModelsDir: host.Store.Dir, Runtime: host.Runtime, Offline: host.Store.Offline, OnDownload: host.Store.OnDownload})
		if err != nil {
			return nil, err
		}
	}
	return n.verifier.Classify(ctx, pairs)
}

func (n *networks) rerank(ctx context.Context, host model.Host, pairs []nli.Pair) (_ []float64, err error) {
	if n.reranker == nil {
		if n.reranker, err = rerank.New(ctx, host, n.tunedReranker); err != nil {
			return nil, err
		}
	}
	return n.reranker.Answered(ctx, pairs)
}

// askTogether puts the pairs of many dialogs to a network at once, and deals out the answers. With no pair it loads nothing.
func askTogether[T any](ctx context.Context, host model.Host, pairs [][]nli.Pair, ask func(context.Context, model.Host, []nli.Pair) ([]T, error)) ([][]T, error) {
	answers, together := make([][]T, len(pairs)), slices.Concat(pairs...)
	if len(together) == 0 {
		return answers, nil
	}
	all, err := ask(ctx, host, together)
	if err != nil {
		return nil, err
	}
	for d := range pairs {
		answers[d], all = all[:len(pairs[d])], all[len(pairs[d]):]
	}
	return answers, nil
}

func (n *networks) close() (err error) {
	if n.embedder != nil {
		err = n.embedder.Close()
	}
	if n.verifier != nil {
		err = errors.Join(err, n.verifier.Close())
	}
	if n.reranker != nil {
		err = errors.Join(err, n.reranker.Close())
	}
	n.embedder, n.tagger, n.verifier, n.reranker, n.rules = nil, nil, nil, nil, nil
	return err
}
