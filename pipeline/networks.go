package pipeline

import (
	"context"
	"errors"

	"dialogeval/embed"
	"dialogeval/internal/model"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/score/rule"
	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
)

// networks are the tagger and the verifier of one language, each loaded on first need.
type networks struct {
	multilingual               bool
	tunedTagger, tunedVerifier weights.Tuned

	embedder *embed.Embedder
	tagger   *tagger.Tagger
	verifier *nli.Classifier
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
	if len(pairs) == 0 {
		return nil, nil
	}
	if n.verifier == nil {
		n.verifier, err = nli.New(ctx, nli.Options{Multilingual: n.multilingual, Tuned: true, Threads: host.Threads,
			ModelsDir: host.Store.Dir, Runtime: host.Runtime, Offline: host.Store.Offline, OnDownload: host.Store.OnDownload})
		if err != nil {
			return nil, err
		}
	}
	return n.verifier.Classify(ctx, pairs)
}

func (n *networks) close() (err error) {
	if n.embedder != nil {
		err = n.embedder.Close()
	}
	if n.verifier != nil {
		err = errors.Join(err, n.verifier.Close())
	}
	n.embedder, n.tagger, n.verifier, n.rules = nil, nil, nil, nil
	return err
}
