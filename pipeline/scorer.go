// Package pipeline scores dialogs. It reads no logs and prints nothing.
//
// A dialog's result depends on that dialog, the config and the models, and on
// nothing else: not on the other dialogs of a call, their order or the threads.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"dialogeval/internal/config"
	"dialogeval/internal/model"
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/score"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/cue"
	"dialogeval/internal/score/fitted"
	"dialogeval/pipeline/dialog"
)

const (
	defaultMethod = "default"
	classicMethod = "classic"
)

// Scorer holds the models, each loaded when a dialog first needs it.
// It is safe for concurrent use; calls take turns.
type Scorer struct {
	host     model.Host
	method   string
	settings config.Scoring
	stages   score.Stages
	checks   *check.Suite
	parts    map[string]string

	mu                    sync.Mutex
	english, multilingual networks
	classic               *model.Encoder
}

// New checks the options. It loads no model.
func New(options Options) (*Scorer, error) {
	settings, err := config.Parse(options.Config)
	if err != nil {
		return nil, err
	}
	s := &Scorer{
		method: cmp.Or(options.Method, defaultMethod), settings: settings.Scoring, checks: check.NewSuite(settings.Scoring),
		english:      networks{tunedTagger: weights.EnglishTagger, tunedVerifier: weights.EnglishVerifier, tunedReranker: weights.EnglishReranker},
		multilingual: networks{multilingual: true, tunedTagger: weights.MultilingualTagger, tunedVerifier: weights.MultilingualVerifier, tunedReranker: weights.MultilingualReranker},
	}
	if s.method != defaultMethod && s.method != classicMethod {
		return nil, fmt.Errorf("unknown method %q; want default or classic", s.method)
	}
	engine, err := model.Engine(options.Engine)
	if err != nil {
		return nil, err
	}
	if s.settings.Encoder != "" {
		if s.method != classicMethod || options.Engine == model.ORT {
			return nil, &config.Error{File: "config", Err: errors.New("encoder: a model of your own has no trained heads; it needs the classic method and the hugot engine")}
		}
		engine = model.Hugot
	}
	s.stages = score.Stages{Settings: s.settings, Models: fitted.BuiltIn, Threads: options.Threads}
	if s.stages.Cues, err = cue.New(s.settings.Cues); err != nil {
		return nil, &config.Error{File: "config", Err: err}
	}
	store := fetch.Store{Dir: options.ModelsDir, Offline: options.Offline, OnDownload: options.OnDownload}
	s.host = model.Host{Engine: engine, Threads: options.Threads, Store: store, Runtime: options.Runtime}
	if s.parts, err = s.hashParts(); err != nil {
		return nil, err
	}
	return s, nil
}

// Score gives a result for each dialog. It spreads its work over the threads,
// so it is fastest with a few hundred dialogs a call.
func (s *Scorer) Score(ctx context.Context, dialogs []dialog.Dialog) ([]dialog.Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	results, rules := make([]dialog.Result, len(dialogs)), s.settings.Rules.Names()
	for i, d := range dialogs {
		for n, m := range d.Messages {
			if !slices.Contains([]dialog.Role{dialog.User, dialog.Bot, dialog.Agent, dialog.Tool, dialog.System}, m.Role) {
				return nil, fmt.Errorf("dialog %d, message %d: unknown role %q; want user, bot, agent, tool or system", i, n, m.Role)
			}
		}
		results[i] = score.NewResult(d)
		results[i].NotRun = append(results[i].NotRun, rules...)
	}
	method := s.scoreDefault
	if s.method == classicMethod {
		method = s.scoreClassic
	}
	if err := method(ctx, dialogs, results); err != nil {
		return nil, err
	}
	return results, nil
}

// Close frees the models. A later Score loads them again.
func (s *Scorer) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := errors.Join(s.english.close(), s.multilingual.close())
	if s.classic != nil {
		err, s.classic = errors.Join(err, s.classic.Close()), nil
	}
	return err
}

// mix rounds the two measures, and gives the score of the rounded values.
func (s *Scorer) mix(coherence, consistency float64) *dialog.ReplyScores {
	coherence, consistency = tensor.Round(coherence), tensor.Round(consistency)
	mixed := s.settings.Weights.Mix(coherence, consistency)
	return &dialog.ReplyScores{Coherence: coherence, Consistency: consistency, Score: tensor.Round(mixed)}
}
