package pipeline

import (
	"context"

	"dialogeval/internal/model"
	"dialogeval/internal/parallel"
	"dialogeval/internal/score"
	"dialogeval/internal/score/classic"
	"dialogeval/pipeline/dialog"
)

// scoreClassic follows the published recipe, which has the two measures and nothing else.
func (s *Scorer) scoreClassic(ctx context.Context, dialogs []dialog.Dialog, results []dialog.Result) (err error) {
	switch {
	case s.classic != nil:
	case s.settings.Encoder != "":
		s.classic, err = s.host.LoadExport(ctx, s.settings.Encoder)
	default:
		s.classic, err = s.host.Load(ctx, model.English, model.Variant{})
	}
	if err != nil {
		return err
	}
	isReply := func(d, i int) bool { return score.Awaits(dialog.Bot, dialogs[d].Messages[i], results[d].Messages[i]) }
	cosines, err := classic.Coherence(ctx, s.classic, dialogs, isReply)
	if err != nil {
		return err
	}
	return parallel.For(ctx, s.host.Threads, len(dialogs), func(d int) error {
		for i, consistent := range classic.Consistency(dialogs[d]) {
			if isReply(d, i) {
				row := &results[d].Messages[i]
				row.Reply, row.Truncated = s.mix(cosines[d][i].Value, consistent), cosines[d][i].Truncated
			}
		}
		score.Skip(dialog.User, dialogs[d], &results[d], score.ClassicOnly)
		return nil
	})
}
