package main

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline"
	"dialogeval/pipeline/dialog"
)

// writeConfusion scores the held-out service text with the embedded weights, and counts the levels of anger.
func (c *corpus) writeConfusion(ctx context.Context, path string) error {
	trees := slices.DeleteFunc(c.trees, func(t tree) bool { return !t.HeldOut || t.Source == "chat" })
	dialogs := make([]dialog.Dialog, len(trees))
	for i := range trees {
		trees[i].nodes = slices.DeleteFunc(trees[i].nodes, func(n node) bool { return n.alternative })
		for _, n := range trees[i].nodes {
			dialogs[i].Messages = append(dialogs[i].Messages, n.Message)
		}
	}
	scorer, err := pipeline.New(pipeline.Options{})
	if err != nil {
		return err
	}
	results, err := scorer.Score(ctx, dialogs)
	if err = errors.Join(err, scorer.Close()); err != nil {
		return err
	}
	tables := map[string]*[tagger.Levels][tagger.Levels]int{"en": {}, "zh": {}}
	for i, t := range trees {
		for j, n := range t.nodes {
			if measured := results[i].Messages[j].User; measured != nil {
				tables[t.Lang][n.levels[0]][measured.Anger]++
			}
		}
	}
	content, err := json.Marshal(tables)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, append(content, '\n'))
}
