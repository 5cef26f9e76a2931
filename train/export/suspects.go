package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"

	"dialogeval/internal/model"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/score/rerank"
	"dialogeval/nli"
)

// hear answers train/decide, which has written the pairs that it wants each verifier or each reranker to hear.
func hear[V any](ctx context.Context, work string, network weights.Tuned, ask func(context.Context, []nli.Pair) ([]V, error)) error {
	pairs, err := readLines[nli.Pair](filepath.Join(work, network.Name+".pairs"))
	if err != nil {
		return err
	}
	cached, err := openCache(work, network, ask)
	if err != nil {
		return err
	}
	verdicts, err := cached.Encode(ctx, pairs)
	return errors.Join(err, cached.save(), writeLines(filepath.Join(work, network.Name+".verdicts"), verdicts))
}

func runVerifiers(ctx context.Context, work string) error {
	for i, network := range []weights.Tuned{weights.EnglishVerifier, weights.MultilingualVerifier} {
		verifier, err := nli.New(ctx, nli.Options{Multilingual: i > 0, Tuned: true})
		if err != nil {
			return err
		}
		if err := errors.Join(hear(ctx, work, network, verifier.Classify), verifier.Close()); err != nil {
			return err
		}
	}
	return nil
}

func runRerankers(ctx context.Context, work string) error {
	for _, network := range []weights.Tuned{weights.EnglishReranker, weights.MultilingualReranker} {
		reranker, err := rerank.New(ctx, model.Host{Engine: model.ORT}, network)
		if err != nil {
			return err
		}
		if err := errors.Join(hear(ctx, work, network, reranker.Answered), reranker.Close()); err != nil {
			return err
		}
	}
	return nil
}

// writeLessons gives train/fit the pairs that train/decide has chosen, with the written ones, so that the verifiers forget nothing.
func (c *corpus) writeLessons(ctx context.Context, work string) error {
	type lesson struct {
		origin
		nli.Pair
		Allowed string
	}
	lessons, err := readLines[lesson](filepath.Join(work, "lessons.jsonl"))
	if err != nil {
		return err
	}
	c.addDialogPairs(rand.New(rand.NewPCG(1, 2)))
	c.addTurnPairs()
	english, every := func(lang string) bool { return lang == "en" }, func(string) bool { return true }
	for _, l := range lessons {
		l.HeldOut = share(l.Premise, 3)
		c.pairs = append(c.pairs, pair{l.origin, l.Pair, l.Allowed})
	}
	return errors.Join(
		writeExamples(ctx, filepath.Join(work, "english-refined.jsonl.gz"), model.EnglishNLI, c.pairExamples(english, false)),
		writeExamples(ctx, filepath.Join(work, "multilingual-refined.jsonl.gz"), model.Multilingual, c.pairExamples(every, false)),
		writeExamples(ctx, filepath.Join(work, "english-reranker.jsonl.gz"), model.EnglishReranker, c.pairExamples(english, true)),
		writeExamples(ctx, filepath.Join(work, "multilingual-reranker.jsonl.gz"), model.MultilingualReranker, c.pairExamples(every, true)),
	)
}
