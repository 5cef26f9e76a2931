// Package simcheck tells whether the users of a scored simulator log are believable. It imports no model.
package simcheck

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/display"
	"dialogeval/internal/lang"
	"dialogeval/internal/run/store"
	"dialogeval/internal/simulate/simcheck/confusion"
	"dialogeval/pipeline/dialog"
)

// Verdict is the outcome of one check, or of all.
type Verdict string

// The verdicts. Advice is for what was measured and held to no limit.
const (
	Advice       Verdict = "advice"
	Pass         Verdict = "pass"
	Inconclusive Verdict = "inconclusive"
	Fail         Verdict = "fail"
)

var bySeverity = []Verdict{Advice, Pass, Inconclusive, Fail}

// Options are what a check compares with.
type Options struct {
	Config config.Simcheck
	// Real are scored logs of real users. Without them, Profile may stand in for their rates.
	Real    []*store.Run
	Profile *Profile
}

// Result is the content of simcheck.json.
type Result struct {
	FormatVersion int     `json:"format_version"`
	Verdict       Verdict `json:"verdict"`
	// Reasons name each check that failed or could not decide.
	Reasons   []string             `json:"reasons"`
	Warnings  []string             `json:"warnings"`
	Languages map[string]*Language `json:"languages"`
	SpotCheck []Sample             `json:"spot_check"`
	// MinStep and MinCorrelation are the config's.
	MinStep        *float64 `json:"min_step"`
	MinCorrelation *float64 `json:"min_correlation"`
}

// Language has the checks of one language's dialogs. A check is nil if the log gives it nothing to look at.
type Language struct {
	Dialogs         int              `json:"dialogs"`
	Levels          *Levels          `json:"levels"`
	Counterfactuals *Counterfactuals `json:"counterfactuals"`
	Realism         []Trait          `json:"realism"`
	Classifier      *Classifier      `json:"style_classifier"`
}

// corpus is what one pass gathers from the dialogs of one language.
type corpus struct {
	dialogs int
	levels  levelTally
	groups  map[string]*group
	traits  traitTally
	texts   lowest[styleText]
	samples lowest[Sample]
}

// userMessages gives the positions of the messages to measure. The dialogs of a counterfactual group
// share a history, so of each only the last one counts.
func userMessages(d store.Dialog) (positions []int) {
	for i, m := range d.Messages {
		if m.Role == string(dialog.User) && lang.Spoken(m.Text) != "" {
			positions = append(positions, i)
		}
	}
	if d.Session.Meta[pairID] != "" && len(positions) > 1 {
		return positions[len(positions)-1:]
	}
	return positions
}

func gather(ctx context.Context, runs []*store.Run) (map[string]*corpus, error) {
	corpora := map[string]*corpus{}
	for source, run := range runs {
		for d, err := range run.Dialogs() {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			positions, language := userMessages(d), cmp.Or(d.Session.Lang, lang.Other)
			if len(positions) == 0 {
				continue
			}
			if corpora[language] == nil {
				corpora[language] = &corpus{groups: map[string]*group{}}
			}
			c := corpora[language]
			c.dialogs++
			c.levels.add(d, positions)
			c.addProbe(source, d, positions[len(positions)-1])
			c.traits.add(d, positions, language)
			c.addTexts(source, d, positions)
			c.addSample(d)
		}
	}
	return corpora, nil
}

// Check checks the dialogs of runs, each language by itself.
func Check(ctx context.Context, runs []*store.Run, o Options) (*Result, error) {
	simulated, err := gather(ctx, runs)
	if err != nil {
		return nil, err
	}
	actual, err := gather(ctx, o.Real)
	if err != nil {
		return nil, err
	}
	if len(o.Real) > 0 {
		o.Profile = profileOf(actual)
	}
	r := &Result{
		FormatVersion: store.FormatVersion, Verdict: Advice, Reasons: []string{}, Warnings: []string{},
		Languages: map[string]*Language{}, SpotCheck: spotCheck(simulated), MinStep: &o.Config.MinStep, MinCorrelation: &o.Config.MinCorrelation,
	}
	for _, language := range slices.Sorted(maps.Keys(simulated)) {
		r.checkLanguage(language, simulated[language], actual[language], o)
	}
	compared := o.Profile != nil && slices.ContainsFunc(slices.Collect(maps.Keys(simulated)), func(language string) bool { return o.Profile.Languages[language] != nil })
	if r.Verdict == Advice && !compared {
		r.note(Inconclusive, "nothing was checked: that takes target_level on English or Chinese user messages, real users to compare with, or limits in the config")
	}
	return r, nil
}

func (r *Result) checkLanguage(language string, c, actual *corpus, o Options) {
	l := &Language{Dialogs: c.dialogs}
	r.Languages[language] = l
	if language == lang.Other {
		r.warnf("%s in neither English nor Chinese left out", display.Count(c.dialogs, "dialog"))
		return
	}
	if c.levels.unmeasured > 0 {
		r.warnf("%s: %s with a target_level but no measured anger left out", language, display.Count(c.levels.unmeasured, "message"))
	}
	if l.Levels = c.levels.check(o.Config); l.Levels != nil {
		l.Levels.ScorerConfusion = confusion.Of(language)
		r.note(l.Levels.Correlation.Verdict, language+": "+l.Levels.Correlation.Why)
		r.noteSteps(language+": levels", l.Levels.Steps)
	}
	if l.Counterfactuals = checkGroups(c.groups, o.Config); l.Counterfactuals != nil {
		if n := l.Counterfactuals.Unmatched; n > 0 {
			r.warnf("%s: %s left out, whose dialogs differ before the last user message", language, display.Count(n, "counterfactual group"))
		}
		if len(l.Counterfactuals.Steps) == 0 {
			r.note(Inconclusive, language+": no counterfactual group has two levels on one history")
		}
		r.noteSteps(language+": counterfactuals", l.Counterfactuals.Steps)
	}
	var reference rates
	if o.Profile != nil {
		if reference = o.Profile.Languages[language]; reference == nil {
			r.warnf("%s: the real users have no dialog in this language", language)
		}
	}
	l.Realism = checkTraits(c.traits.rates(), reference, o.Config.Realism)
	for _, trait := range l.Realism {
		r.note(trait.Verdict, fmt.Sprintf("%s: %s: %s", language, trait.Name, trait.Why))
	}
	if actual != nil {
		l.Classifier = classify(c.texts.values, actual.texts.values)
	}
}

func (r *Result) noteSteps(check string, steps []Step) {
	for _, step := range steps {
		r.note(step.Verdict, fmt.Sprintf("%s %d to %d: %s", check, step.From, step.To, step.Why))
	}
}

func (r *Result) note(v Verdict, reason string) {
	if slices.Index(bySeverity, v) > slices.Index(bySeverity, r.Verdict) {
		r.Verdict = v
	}
	if v == Fail || v == Inconclusive {
		r.Reasons = append(r.Reasons, fmt.Sprintf("%s (%s)", reason, v))
	}
}

func (r *Result) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}
