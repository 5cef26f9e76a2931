package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"

	"dialogeval/internal/model"
	"dialogeval/internal/model/weights"
	"dialogeval/nli"
)

// verify answers train/decide, which has written the pairs that it wants each verifier to hear.
func verify(ctx context.Context, work string) error {
	for i, network := range []weights.Tuned{weights.EnglishVerifier, weights.MultilingualVerifier} {
		pairs, err := readLines[nli.Pair](filepath.Join(work, network.Name+".pairs"))
		if err != nil {
			return err
		}
		verifier, err := nli.New(ctx, nli.Options{Multilingual: i > 0, Tuned: true})
		if err != nil {
			return err
		}
		cached, err := openCache(work, network, verifier.Classify)
		if err != nil {
			return err
		}
		verdicts, err := cached.Encode(ctx, pairs)
		if err := errors.Join(err, cached.save(), verifier.Close(), writeLines(filepath.Join(work, network.Name+".verdicts"), verdicts)); err != nil {
			return err
		}
	}
	return nil
}

// writeLessons gives train/fit the pairs that train/decide has chosen, with the verifiers' first examples, so that they forget nothing.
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
	for _, l := range lessons {
		l.HeldOut = share(l.Premise, 3)
		c.pairs = append(c.pairs, pair{l.origin, l.Pair, l.Allowed})
	}
	return errors.Join(
		writeExamples(ctx, filepath.Join(work, "english-refined.jsonl.gz"), model.EnglishNLI, c.verifierExamples(func(lang string) bool { return lang == "en" })),
		writeExamples(ctx, filepath.Join(work, "multilingual-refined.jsonl.gz"), model.Multilingual, c.verifierExamples(func(string) bool { return true })),
	)
}
