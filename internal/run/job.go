// Package run takes logs through a scorer into a run's folder: window by
// window, in order, and so that a broken run can be resumed.
package run

import (
	"context"
	"io"
	"time"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// Scorer is what a job needs of a pipeline.Scorer.
type Scorer interface {
	Score(ctx context.Context, dialogs []dialog.Dialog) ([]dialog.Result, error)
	Embed(ctx context.Context, texts []string, multilingual bool) ([][]float32, error)
	Parts() map[string]string
	Fingerprint() string
}

// Job is one `score` command. Its callbacks may be nil.
type Job struct {
	Logs     []string
	Stdin    io.Reader
	Encoding string
	Config   config.Config
	Scorer   Scorer
	NoMask   bool

	Out       string
	Overwrite bool
	Shard     *store.Shard
	// Tail and Release go into the manifest.
	Tail    float64
	Release string

	// Views writes what is derived from the tables. They are whole by then, and the manifest follows.
	Views func(ctx context.Context, run *store.Run) error

	// OnSkip hears of the files in a folder of logs that are not read.
	OnSkip   func(paths []string)
	OnResume func(dialogs int)
	OnReject func(store.Rejection)
	// OnSaved hears how many dialogs are safe on disk.
	OnSaved func(dialogs int)
	// OnTotal hears how many there will be. That takes a second reading of the logs, beside the scoring.
	OnTotal func(dialogs int)
}

// manifest says what the job is. What came of it is filled in later.
func (j Job) manifest() (store.Manifest, error) {
	// Only the sections that shape rows: a change to a gate is no reason to score again.
	settings, err := yaml.Marshal(struct {
		Version        int `yaml:"version"`
		config.Scoring `yaml:",inline"`
		Input          config.Input `yaml:"input"`
		Mask           config.Mask  `yaml:"mask"`
	}{j.Config.Version, j.Config.Scoring, j.Config.Input, j.Config.Mask})
	return store.Manifest{
		FormatVersion: store.FormatVersion, Release: j.Release, Started: now(), Inputs: []store.Input{}, Encoding: j.Encoding, Shard: j.Shard,
		Config: string(settings), Masked: !j.NoMask, Tail: j.Tail, Models: j.Scorer.Parts(), Fingerprint: j.Scorer.Fingerprint(),
		Checks: fault.Names(), Rules: j.Config.Rules.Described(), Parts: store.EachTable(0),
	}, err
}

func (j Job) inputOptions(tempDir string) input.Options {
	return input.Options{Config: j.Config.Input, Encoding: j.Encoding, Stdin: j.Stdin, TempDir: tempDir}
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }

// score gives the rows of each entry, masked.
func (j Job) score(ctx context.Context, entries []entry, masker masker) ([]store.Dialog, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	dialogs := make([]dialog.Dialog, len(entries))
	for i, e := range entries {
		dialogs[i] = e.Dialog
	}
	results, err := j.Scorer.Score(ctx, dialogs)
	if err != nil {
		return nil, err
	}
	fingerprint := j.Scorer.Fingerprint()
	rows := make([]store.Dialog, len(entries))
	for i, e := range entries {
		rows[i] = e.rows(results[i], fingerprint, masker)
	}
	return rows, addRequests(ctx, j.Scorer, rows)
}

func notify[T any](callback func(T), value T) {
	if callback != nil {
		callback(value)
	}
}
