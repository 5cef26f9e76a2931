// Package tryout tries a team's rules on the dialogs of an earlier run, so that they can be refined before a night depends on them.
package tryout

import (
	"context"
	_ "embed"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// Examples is a config with a few rules to copy.
//
//go:embed examples.yaml
var Examples string

const (
	// nearMiss is the confidence from which a sentence below its rule's threshold is worth a look.
	nearMiss = 0.05
	window   = 128
)

// Trial gathers what each rule of a config matches.
type Trial struct {
	rules          []*outcome
	dialogs, total int
	// tools holds the name of each that the dialogs call.
	tools map[string]bool
}

type outcome struct {
	fault.Rule
	enabled, byExample bool
	threshold          float64
	// checked and hit count dialogs.
	checked, hit, findings int
	matches                map[string]*match
}

// match is a text that a rule matched, at the place where it was surest.
type match struct {
	text, sessionKey string
	message, times   int
	confidence       float64
}

// New gives a trial, and the settings to score with: only the rules, and with their near misses.
func New(settings config.Scoring) (*Trial, config.Scoring) {
	t, lowered := &Trial{tools: map[string]bool{}}, config.Default().Scoring
	lowered.Rules, lowered.Checks = settings.Rules, map[string]config.Check{}
	for _, r := range settings.Rules.Described() {
		check, threshold := settings.Checks[r.Name], settings.Threshold(r.Name)
		check.Threshold = new(min(nearMiss, threshold))
		lowered.Checks[r.Name] = check
		t.rules = append(t.rules, &outcome{Rule: r, enabled: settings.Enabled(r.Name), byExample: len(settings.Rules[r.Name].Like) > 0,
			threshold: threshold, matches: map[string]*match{}})
	}
	return t, lowered
}

// Score is that of a pipeline.Scorer.
type Score func(context.Context, []dialog.Dialog) ([]dialog.Result, error)

// Run scores up to limit dialogs, spread evenly over the run. It tells progress how many of how many are done.
func (t *Trial) Run(ctx context.Context, run *store.Run, limit int, score Score, progress func(done, total int)) error {
	t.total = run.Manifest.Counts.Dialogs
	limit = min(limit, t.total)
	var held []store.Dialog
	seen := 0
	for d, err := range run.Dialogs() {
		if err != nil {
			return err
		}
		if seen++; seen*limit/t.total > t.dialogs+len(held) {
			held = append(held, d)
		}
		if len(held) == window || seen == t.total {
			if err := t.add(ctx, held, score); err != nil {
				return err
			}
			held = nil
			progress(t.dialogs, limit)
		}
	}
	return nil
}

func (t *Trial) add(ctx context.Context, stored []store.Dialog, score Score) error {
	dialogs := make([]dialog.Dialog, len(stored))
	for i, d := range stored {
		dialogs[i] = d.Restore()
		for _, m := range d.Messages {
			for _, call := range m.ToolCalls {
				t.tools[call.Name] = true
			}
		}
	}
	results, err := score(ctx, dialogs)
	for i, result := range results {
		t.dialogs++
		for _, o := range t.rules {
			o.add(stored[i], result)
		}
	}
	return err
}

func (o *outcome) add(d store.Dialog, result dialog.Result) {
	if slices.Contains(result.NotRun, o.Name) {
		return
	}
	o.checked++
	before := o.findings
	for _, f := range result.Findings {
		if f.Name != o.Name {
			continue
		}
		if f.Confidence >= o.threshold {
			o.findings++
		}
		text := summary.Quote(d.Messages, store.Span(f.Claim))
		if o.Subject == fault.Calls {
			text = f.Explanation + " Before it: " + summary.Quote(d.Messages, store.Span(f.Evidence[0]))
		}
		m := o.matches[text]
		if m == nil {
			m = &match{text: text}
			o.matches[text] = m
		}
		if m.times++; f.Confidence > m.confidence {
			m.sessionKey, m.message, m.confidence = d.Session.SessionKey, f.Message, f.Confidence
		}
	}
	if o.findings > before {
		o.hit++
	}
}
