package pipeline

import (
	"context"
	"errors"

	"dialogeval/internal/model"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/score/judge"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// networks are the reader and the judge of one language, each loaded on first need.
type networks struct {
	tunedReader, tunedJudge weights.Tuned

	reader *tagger.Reader
	judge  *model.Classifier
}

func (n *networks) read(ctx context.Context, host model.Host, dialogs []dialog.Dialog) (_ []tagger.Dialog, err error) {
	if n.reader == nil {
		if n.reader, err = tagger.Load(ctx, host, n.tunedReader.Spec, n.tunedReader.Adapter()); err != nil {
			return nil, err
		}
	}
	return n.reader.Read(ctx, dialogs)
}

func (n *networks) hear(ctx context.Context, host model.Host, cases []*judge.Case) (err error) {
	if len(cases) == 0 {
		return nil
	}
	if n.judge == nil {
		if n.judge, err = host.LoadClassifier(ctx, n.tunedJudge.Spec, n.tunedJudge.Adapter()); err != nil {
			return err
		}
	}
	pairs := make([][2]string, len(cases))
	for i, c := range cases {
		pairs[i] = c.Pair
	}
	verdicts, err := n.judge.Classify(ctx, pairs, judge.PairTokens)
	if err != nil {
		return err
	}
	for i, c := range cases {
		c.Decide(verdicts[i].Contradiction)
	}
	return nil
}

func (n *networks) close() (err error) {
	if n.reader != nil {
		err = n.reader.Close()
	}
	if n.judge != nil {
		err = errors.Join(err, n.judge.Close())
	}
	n.reader, n.judge = nil, nil
	return err
}
