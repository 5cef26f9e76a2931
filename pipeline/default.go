package pipeline

import (
	"context"
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/internal/parallel"
	"dialogeval/internal/score"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/outcome"
	"dialogeval/internal/score/taught"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// dialogsAtOnce fills the encoders' batches, and bounds what is held between the stages.
const dialogsAtOnce = 64

// scoreDefault sends each dialog, whole, to the networks of its language.
func (s *Scorer) scoreDefault(ctx context.Context, dialogs []dialog.Dialog, results []dialog.Result) error {
	for _, n := range []*networks{&s.english, &s.multilingual} {
		var own []int
		for i, d := range dialogs {
			switch {
			case (results[i].Lang == lang.English) != (n == &s.english):
			case s.host.Runs(n.tunedTagger.Spec):
				own = append(own, i)
			default:
				score.Skip(dialog.User, d, &results[i], score.EnglishOnly)
				score.Skip(dialog.Bot, d, &results[i], score.EnglishOnly)
			}
		}
		for indexes := range slices.Chunk(own, dialogsAtOnce) {
			var group []dialog.Dialog
			var into []*dialog.Result
			for _, i := range indexes {
				group, into = append(group, dialogs[i]), append(into, &results[i])
			}
			if err := s.scoreGroup(ctx, n, group, into); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Scorer) scoreGroup(ctx context.Context, n *networks, dialogs []dialog.Dialog, results []*dialog.Result) error {
	tagger, err := n.loadTagger(ctx, s.host)
	if err != nil {
		return err
	}
	reviews, claims, exchanges := make([]*check.Review, len(dialogs)), make([][]nli.Pair, len(dialogs)), make([][]nli.Pair, len(dialogs))
	err = s.stages.Read(ctx, tagger, dialogs, results, func(d int, facts *check.Facts) {
		facts.Unverified = !s.host.Runs(n.tunedVerifier.Spec)
		reviews[d] = check.Screen(facts, s.stages.Models())
		reviews[d].Observer = taught.ObserverOf(ctx)
		claims[d], exchanges[d] = reviews[d].Pairs()
	})
	if err != nil {
		return err
	}
	verdicts, err := askTogether(ctx, s.host, claims, n.verify)
	if err != nil {
		return err
	}
	answered, err := askTogether(ctx, s.host, exchanges, n.rerank)
	if err != nil {
		return err
	}
	broken, err := s.applyRules(ctx, n, reviews)
	if err != nil {
		return err
	}
	return parallel.For(ctx, s.host.Threads, len(dialogs), func(d int) error {
		reviews[d].Verify(verdicts[d], answered[d])
		for i, measures := range broken[d].AddTo(results[d], s.checks.Conclude(reviews[d])) {
			if row := &results[d].Messages[i]; score.Awaits(dialog.Bot, dialogs[d].Messages[i], *row) {
				row.Reply = s.mix(measures.Coherence, measures.Consistency)
			}
		}
		outcome.Infer(reviews[d].Facts)
		return nil
	})
}
