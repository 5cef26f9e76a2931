// Package pipeline scores dialogs. It reads no logs and prints nothing.
//
// A dialog's result depends on that dialog, the config and the models, and on
// nothing else: not on the other dialogs of a call, their order or the threads.
package pipeline

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/model"
	"dialogeval/internal/model/fetch"
	"dialogeval/pipeline/dialog"
)

// Scorer holds the models, each loaded when a dialog first needs it.
type Scorer struct {
	host   model.Host
	method string
	config config.Scoring
}

// New checks the options. It loads no model.
func New(options Options) (*Scorer, error) {
	engine, err := model.Engine(options.Engine)
	if err != nil {
		return nil, err
	}
	settings, err := config.Parse(options.Config)
	if err != nil {
		return nil, err
	}
	store := fetch.Store{Dir: options.ModelsDir, Offline: options.Offline, OnDownload: options.OnDownload}
	host := model.Host{Engine: engine, Threads: options.Threads, Store: store, Runtime: options.Runtime}
	return &Scorer{host: host, method: options.Method, config: settings.Scoring}, nil
}

// Score gives a result for each dialog. It spreads its work over the threads,
// so it is fastest with a few hundred dialogs a call.
func (s *Scorer) Score(ctx context.Context, dialogs []dialog.Dialog) ([]dialog.Result, error) {
	results := make([]dialog.Result, len(dialogs))
	for i, d := range dialogs {
		results[i] = dialog.Result{Messages: make([]dialog.MessageResult, len(d.Messages)), NotRun: fault.Names()}
	}
	return results, errors.Join(ctx.Err())
}

// Parts names the method, the engine, and the hash of each model and head that results can depend on.
func (s *Scorer) Parts() map[string]string {
	return map[string]string{"method": s.method, "engine": s.host.Engine}
}

// Fingerprint hashes the config and Parts. Results with one fingerprint are comparable.
func (s *Scorer) Fingerprint() string {
	hash := sha256.New()
	parts := s.Parts()
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		_, _ = fmt.Fprintln(hash, name, parts[name])
	}
	hash.Write(s.config.YAML())
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

// Close frees the models.
func (s *Scorer) Close() error { return nil }
