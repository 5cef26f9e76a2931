package simcheck

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"dialogeval/internal/config"
	"dialogeval/internal/rank"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

const (
	levelCount = 6
	topLevel   = levelCount - 1
	// minUnits is the fewest dialogs or groups that decide anything: a sign test on four cannot reach alpha.
	minUnits = 5
	// alpha is the level of each one-sided test. A pass needs all of them, so it needs no correction.
	alpha = 0.05
)

// Confusion counts messages by intended level, in rows, and measured level.
type Confusion [levelCount][levelCount]int

// Levels says whether measured anger rises with the target level.
type Levels struct {
	// Means is the measured anger by target level.
	Means       [levelCount]summary.Measure `json:"means"`
	Steps       []Step                      `json:"steps"`
	Correlation Correlation                 `json:"rank_correlation"`
	Confusion   Confusion                   `json:"confusion"`
	// ScorerConfusion is that of held-out text, whose true levels are known.
	ScorerConfusion Confusion `json:"scorer_confusion"`
	// Unmeasured counts the messages that have a target and no measured anger.
	Unmeasured int `json:"unmeasured"`
}

// Step compares two neighbouring levels. Low and High are one-sided 95% bounds of the rise.
type Step struct {
	From int      `json:"from"`
	To   int      `json:"to"`
	Rise *float64 `json:"rise"`
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
	// Paired is set for counterfactuals.
	Paired  *Paired `json:"paired,omitempty"`
	Verdict Verdict `json:"verdict"`
	Why     string  `json:"why"`
}

// Correlation is Spearman's, of target level and measured anger.
type Correlation struct {
	summary.Measure
	Verdict Verdict `json:"verdict"`
	Why     string  `json:"why"`
}

type levelTally struct {
	means           [levelCount]summary.Mean
	confusion       Confusion
	targets, scores []float64
	unmeasured      int
}

func measured(m store.Message) bool {
	return m.TargetLevel != nil && m.Anger != nil && m.AngerScore != nil &&
		min(*m.TargetLevel, *m.Anger) >= 0 && max(*m.TargetLevel, *m.Anger) <= topLevel
}

func (t *levelTally) add(d store.Dialog, positions []int) {
	var scores [levelCount][]float64
	for _, i := range positions {
		if m := d.Messages[i]; measured(m) {
			scores[*m.TargetLevel] = append(scores[*m.TargetLevel], *m.AngerScore)
			t.confusion[*m.TargetLevel][*m.Anger]++
			t.targets, t.scores = append(t.targets, float64(*m.TargetLevel)), append(t.scores, *m.AngerScore)
		} else if m.TargetLevel != nil {
			t.unmeasured++
		}
	}
	for level := range scores {
		t.means[level].Add(scores[level]...)
	}
}

func (t *levelTally) check(c config.Simcheck) *Levels {
	if len(t.targets)+t.unmeasured == 0 {
		return nil
	}
	l := &Levels{Confusion: t.confusion, Unmeasured: t.unmeasured, Correlation: correlate(t.targets, t.scores, c.MinCorrelation)}
	for level := range t.means {
		l.Means[level] = t.means[level].Measure(0, topLevel)
	}
	for i, to := range c.Levels[1:] {
		from := c.Levels[i]
		l.Steps = append(l.Steps, compare(Step{From: from, To: to}, l.Means[from], l.Means[to], c.MinStep))
	}
	return l
}

// compare is Welch's test, with dialogs as the units.
func compare(s Step, lower, upper summary.Measure, minStep float64) Step {
	lowerErr, lowerDialogs := lower.Spread()
	upperErr, upperDialogs := upper.Spread()
	if min(lowerDialogs, upperDialogs) < minUnits {
		s.Verdict, s.Why = Inconclusive, fmt.Sprintf("%d and %d dialogs, and each level needs %d", lowerDialogs, upperDialogs, minUnits)
		return s
	}
	stdErr := math.Hypot(lowerErr, upperErr)
	freedom := math.Pow(stdErr, 4) / (math.Pow(lowerErr, 4)/float64(lowerDialogs-1) + math.Pow(upperErr, 4)/float64(upperDialogs-1))
	s.bound(upper.Exact()-lower.Exact(), stdErr, freedom)
	s.decide(*s.Low > 0, *s.High < 0, minStep)
	return s
}

func (s *Step) bound(rise, stdErr, freedom float64) {
	margin := 0.0
	if stdErr > 0 {
		margin = stdErr * distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(1-alpha)
	}
	s.Rise, s.Low, s.High = rounded(rise), rounded(rise-margin), rounded(rise+margin)
}

func (s *Step) decide(rises, falls bool, minStep float64) {
	switch {
	case falls:
		s.Verdict, s.Why = Fail, "anger falls"
	case *s.High < minStep:
		s.Verdict, s.Why = Fail, fmt.Sprintf("anger rises by less than %g", minStep)
	case rises:
		s.Verdict, s.Why = Pass, "anger rises"
	default:
		s.Verdict, s.Why = Inconclusive, "no clear rise; more dialogs would decide"
	}
}

func correlate(targets, scores []float64, least float64) Correlation {
	c := Correlation{Measure: summary.Measure{Cases: len(targets)}, Verdict: Inconclusive}
	if len(targets) < 2*minUnits {
		c.Why = fmt.Sprintf("a rank correlation needs %d messages", 2*minUnits)
		return c
	}
	rho := stat.Correlation(rank.Of(targets), rank.Of(scores), nil)
	if math.IsNaN(rho) {
		c.Why = "no rank correlation, since the target or the measured anger never changes"
		return c
	}
	// Fisher's interval, with Fieller's variance for ranks.
	centre, margin := math.Atanh(min(max(rho, -1), 1)), distuv.UnitNormal.Quantile(0.975)*math.Sqrt(1.06/float64(len(targets)-3))
	c.Value, c.Low, c.High = rounded(rho), rounded(math.Tanh(centre-margin)), rounded(math.Tanh(centre+margin))
	c.Why = fmt.Sprintf("the rank correlation is %.2f, and should be %g or more", rho, least)
	if rho >= least {
		c.Verdict = Pass
	} else if *c.High < least {
		c.Verdict = Fail
	}
	return c
}

func rounded(value float64) *float64 { return new(math.Round(value*1e4) / 1e4) }
