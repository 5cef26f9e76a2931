package pipeline

import (
	"context"

	"dialogeval/internal/score/check"
	"dialogeval/internal/score/rule"
)

// applyRules finds what breaks the team's own rules. Their examples are encoded once, by the dialogs' own tagger.
func (s *Scorer) applyRules(ctx context.Context, n *networks, reviews []*check.Review) (_ []rule.Found, err error) {
	if n.rules == nil {
		if n.rules, err = rule.NewFinder(ctx, s.settings, n.tagger, n.multilingual, s.host.Threads); err != nil {
			return nil, err
		}
	}
	facts := make([]*check.Facts, len(reviews))
	for d, review := range reviews {
		facts[d] = review.Facts
	}
	return n.rules.Find(ctx, facts)
}
