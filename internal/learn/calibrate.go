package learn

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/taught"
)

const (
	// MinLabels is the number of labelled messages below which nothing is fitted.
	MinLabels = 50
	// minPerSetting is the number of labels that must bear on a setting.
	minPerSetting = 10
	// floor is the lowest score that a threshold can reach, and so the one at which suspicions are collected.
	floor = 0.02
	// riskMissCost is how many false alarms one missed risk is worth.
	riskMissCost = 4
)

// Calibration is the settings after fitting, and what became of each.
type Calibration struct {
	Settings config.Scoring
	// Labels is the number of labelled messages.
	Labels int
	Fits   []Fit
	// Taught is what the marks on each fault taught. Generalised says that this goes beyond their wordings.
	Taught      []taught.Outcome
	Generalised bool
}

// Decision is what became of a setting.
type Decision string

// The decisions.
const (
	Changed Decision = "changed"
	NoGain  Decision = "kept: no gain beyond noise"
	TooFew  Decision = "kept: too few labels"
)

// Fit is the fitting of one setting.
type Fit struct {
	Key string
	// Labels counts those that bear on the setting: for a threshold, the true cases and the suspected ones.
	Labels   int
	From, To []float64
	// Before and After are the mean loss for each label, cross-validated by dialog.
	Before, After float64
	Decision      Decision
}

// Calibrate fits the settings to the labels. The flags and the anger levels feed the checks, and
// findings lower the scores, so it fits them in that order, each on results from the stage before.
func Calibrate(ctx context.Context, score Score, settings config.Scoring, sets []Set) (Calibration, error) {
	c := Calibration{Settings: settings}
	for _, set := range sets {
		for _, e := range set.Examples {
			for _, labels := range e.Labels {
				c.Labels += int(bit(labels.any()))
			}
		}
	}
	var last []judged
	var lastSettings string
	stage := func(wanted func(Labels) bool, settings config.Scoring, fit func([]judged)) error {
		if !hasLabel(sets, wanted) {
			return nil
		}
		if yaml := string(settings.YAML()); yaml != lastSettings {
			var seen []taught.Dialog
			all, err := scoreSets(ctx, observing(score, &seen), settings, sets)
			if err != nil {
				return err
			}
			for i := range all {
				all[i].seen = &seen[i]
			}
			last, lastSettings = judgedMessages(all), yaml
		}
		fit(last)
		return nil
	}
	if err := stage(Labels.onUser, suspicious(c.Settings), c.fitUser); err != nil {
		return c, err
	}
	if err := stage(judgesFault, suspicious(c.Settings), func(messages []judged) { c.fitChecks(messages); c.teach(messages) }); err != nil {
		return c, err
	}
	err := stage(Labels.onReply, c.Settings, c.fitWeights)
	return c, err
}

func judgesFault(l Labels) bool {
	return len(l.Faults) > 0 || l.Contradiction != nil || l.Unsupported != nil
}

func hasLabel(sets []Set, wanted func(Labels) bool) bool {
	return slices.ContainsFunc(sets, func(set Set) bool {
		return slices.ContainsFunc(set.Examples, func(e Example) bool { return slices.ContainsFunc(e.Labels, wanted) })
	})
}

// suspicious makes every check report whatever a threshold could let through.
func suspicious(settings config.Scoring) config.Scoring {
	for _, name := range settings.Faults().Names() {
		settings = withThreshold(settings, name, floor)
	}
	return settings
}

func withThreshold(settings config.Scoring, name string, value float64) config.Scoring {
	checks := map[string]config.Check{}
	maps.Copy(checks, settings.Checks)
	check := checks[name]
	check.Threshold = &value
	checks[name], settings.Checks = check, checks
	return settings
}

// decide gives a setting's new values, or nil if it stays.
func (c *Calibration) decide(key string, l learner, points []point, present ...float64) []float64 {
	if len(points) == 0 {
		return nil
	}
	fit := Fit{Key: key, Labels: len(points), From: present, Decision: TooFew}
	if c.Labels >= MinLabels && len(points) >= minPerSetting {
		var sure bool
		fit.Before, fit.After, sure = crossValidate(l, points, present)
		fit.Decision = NoGain
		if fitted := l.fit(points, present); sure && !slices.Equal(fitted, present) {
			fit.To, fit.Decision = fitted, Changed
		}
	}
	c.Fits = append(c.Fits, fit)
	return fit.To
}

func shareThreshold(isRisk bool) threshold {
	t := threshold{missCost: 1, step: shareStep, low: floor, high: 1}
	if isRisk {
		t.missCost = riskMissCost
	}
	return t
}

// appendTelling leaves out a "no" that every threshold gets right.
func appendTelling(points []point, m judged, truth bool, score float64) []point {
	if !truth && score < floor {
		return points
	}
	return append(points, point{group: m.group, truth: bit(truth), score: score})
}

func (c *Calibration) fitUser(messages []judged) {
	var levels []point
	for _, m := range messages {
		if m.Level != nil && m.User != nil {
			levels = append(levels, point{group: m.group, truth: float64(*m.Level), score: m.User.AngerScore})
		}
	}
	if fitted := c.decide("anger.cuts", cuts{}, levels, c.Settings.Anger.Cuts...); fitted != nil {
		c.Settings.Anger.Cuts = fitted
	}
	for _, f := range flags {
		var points []point
		for _, m := range messages {
			if truth := f.label(m.Labels); truth != nil && m.User != nil {
				_, score := f.read(m.User)
				points = appendTelling(points, m, *truth, score)
			}
		}
		setting := f.threshold(&c.Settings)
		if fitted := c.decide("flags."+f.name, shareThreshold(f.name == "risk"), points, *setting); fitted != nil {
			*setting = fitted[0]
		}
	}
}

func (c *Calibration) fitChecks(messages []judged) {
	uncalibrated := config.Scoring{Rules: c.Settings.Rules}
	for _, name := range c.Settings.Faults().Names() {
		present, learner := c.Settings.Threshold(name), shareThreshold(name == fault.MissedRisk)
		var points []point
		onlyReviewed, teachable := true, false
		for _, m := range messages {
			has, known := m.fault(name)
			if !known && name == fault.Contradiction && m.Contradiction != nil {
				has, known = *m.Contradiction, !slices.Contains(m.notRun, name)
			}
			if known {
				points, onlyReviewed = appendTelling(points, m, has, m.found[name]), onlyReviewed && m.reviewed
				teachable = teachable || m.teachable(name)
			}
		}
		// A higher threshold would drop real findings along with the false alarms, which a lesson can tell apart.
		if onlyReviewed && teachable {
			continue
		}
		// Nobody has seen the false alarms that lie below the threshold of a reviewed run.
		if onlyReviewed {
			learner.low = min(present, uncalibrated.Threshold(name))
		}
		if fitted := c.decide("checks."+name+".threshold", learner, points, present); fitted != nil {
			c.Settings = withThreshold(c.Settings, name, fitted[0])
		}
	}
}

func (c *Calibration) fitWeights(messages []judged) {
	var points []point
	for _, m := range messages {
		if kind, goodness := m.goodness(); kind != "" && m.Reply != nil {
			points = append(points, point{m.group, goodness, m.Reply.Coherence, m.Reply.Consistency, fmt.Sprint(m.set, kind, m.Source)})
		}
	}
	w := c.Settings.Weights
	share := tensor.Round(w.Coherence / (w.Coherence + w.Consistency))
	if fitted := c.decide("weights", mix{}, points, share, tensor.Round(1-share)); fitted != nil {
		c.Settings.Weights = config.Weights{Coherence: fitted[0], Consistency: fitted[1]}
	}
}

// goodness is the label that says most about the reply as a whole. Higher is better.
func (l Labels) goodness() (kind string, value float64) {
	switch {
	case l.Faulty != nil:
		return "faults", 1 - bit(*l.Faulty)
	case l.Quality != nil:
		return "quality", *l.Quality
	case l.Relevance != nil:
		return "relevance", *l.Relevance
	case l.Contradiction != nil:
		return "contradiction", 1 - bit(*l.Contradiction)
	}
	return "", 0
}
