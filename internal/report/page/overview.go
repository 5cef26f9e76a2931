package page

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"time"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

// Every list and text that a log can lengthen has a limit. summary.json has them whole.
const (
	maxName       = 80
	maxSentence   = 300
	maxNames      = 12
	maxTrendRuns  = 60
	maxFixes      = 60
	maxBreakdowns = 12
	maxGroups     = 24
	// maxAskedGroups is for a key that --by names.
	maxAskedGroups = 100
)

// headline lists the metrics that the trend and the breakdowns show.
var headline = []string{summary.SolvedRate, summary.AnyFault, summary.MeanScore, summary.EmotionConvergence, summary.TaskCompletion, summary.Placebo}

// overview is all of the page but its cases.
type overview struct {
	Lang          string                     `json:"lang"`
	Words         map[string]json.RawMessage `json:"words"`
	ReviewVersion int                        `json:"review_version"`
	MetricKinds   []metricKind               `json:"metric_kinds"`
	FaultKinds    []faultKind                `json:"fault_kinds"`
	Headline      []string                   `json:"headline"`
	GridStep      float64                    `json:"grid_step"`

	// Run is the last of RunCount.
	Run      point `json:"run"`
	RunCount int   `json:"run_count"`
	Masked   bool  `json:"masked"`

	Counts     store.Counts      `json:"counts"`
	Languages  map[string]int    `json:"languages"`
	Unscored   map[string]int    `json:"unscored"`
	Truncated  int               `json:"truncated"`
	Rejections []store.Rejection `json:"rejections"`
	Warnings   []summary.Warning `json:"warnings"`
	// Gaps above GapLimits, a gate's defaults, take the headline.
	Gaps      summary.Gaps          `json:"gaps"`
	GapLimits config.CoverageLimits `json:"gap_limits"`

	cohorts
	summary.Figures
	Baseline *summary.Figures  `json:"baseline"`
	Verdicts map[string]string `json:"verdicts"`
	Review   *summary.Review   `json:"review"`

	Scores      summary.Scores  `json:"scores"`
	Tail        summary.Tail    `json:"tail"`
	Levels      []summary.Level `json:"levels"`
	AngerByTurn []summary.Turn  `json:"anger_by_turn"`
	Trend       []point         `json:"trend"`
	Breakdowns  []breakdown     `json:"breakdowns"`
	Fixes       fixList         `json:"fixes"`
}

type metricKind struct {
	Name          string `json:"name"`
	Unit          string `json:"unit"`
	LowerIsBetter bool   `json:"lower_is_better"`
}

type faultKind struct {
	Name     string            `json:"name"`
	Metric   string            `json:"metric"`
	Severity string            `json:"severity"`
	Title    map[string]string `json:"title"`
	// OnUser says that the findings are on the user's messages.
	OnUser bool `json:"on_user,omitempty"`
}

// point is a run in the trend, or the dialogs with one meta value.
type point struct {
	Name     string                     `json:"name"`
	Started  time.Time                  `json:"started,omitzero"`
	Baseline bool                       `json:"baseline,omitempty"`
	Dialogs  int                        `json:"dialogs"`
	Metrics  map[string]summary.Measure `json:"metrics"`
}

type breakdown struct {
	Key    string  `json:"key"`
	Asked  bool    `json:"asked"`
	Groups []group `json:"groups"`
	Total  int     `json:"total"`
}

type group struct {
	point
	Set string `json:"set"`
	// None marks the dialogs that lack the key.
	None bool `json:"none,omitempty"`
}

type fixList struct {
	Tables map[string][][]string `json:"tables"`
	About  []fixAbout            `json:"about"`
	Total  int                   `json:"total"`
}

// fixAbout is a row's fault, the id of its example case, and the size of its set.
type fixAbout struct {
	Name    string `json:"name"`
	Example string `json:"example"`
	Dialogs int    `json:"dialogs"`
}

func newOverview(s *summary.Summary, options Options) overview {
	o := overview{
		Lang: options.Lang, Words: map[string]json.RawMessage{}, ReviewVersion: review.FormatVersion, Headline: headline, GridStep: summary.GridStep,
		RunCount: len(s.Runs), Masked: !slices.ContainsFunc(s.Runs, func(r summary.Run) bool { return !r.Masked }),
		Counts: s.Counts, Languages: s.Languages, Unscored: map[string]int{}, Truncated: s.Truncated,
		Rejections: first(s.Rejections, maxNames), Warnings: slices.Clone(s.Warnings),
		Gaps: s.Gaps(), GapLimits: config.Config{}.CoverageLimits(),
		Figures: s.Figures, Verdicts: map[string]string{}, Review: s.Review,
		Scores: s.Scores, Tail: s.Tail, Levels: s.Levels, AngerByTurn: s.AngerByTurn,
		Trend: trend(s), Breakdowns: breakdowns(s), Fixes: newFixList(s, options), cohorts: newCohorts(s),
	}
	o.Run, o.Tail.Worst = o.Trend[len(o.Trend)-1], nil
	for _, lang := range Languages {
		o.Words[lang] = json.RawMessage(joined("words_" + lang + ".json"))
	}
	units := map[summary.Unit]string{summary.Share: "share", summary.Score: "score", summary.Turns: "turns", summary.Milliseconds: "ms"}
	for _, m := range summary.Metrics {
		o.MetricKinds = append(o.MetricKinds, metricKind{m.Name, units[m.Unit], m.LowerIsBetter})
	}
	for _, f := range s.Kinds() {
		onUser := f.Name == fault.NoReply || slices.ContainsFunc(s.Rules, func(r fault.Rule) bool { return r.Name == f.Name && r.Subject == fault.UserMessages })
		o.FaultKinds = append(o.FaultKinds, faultKind{f.Name, summary.FaultMetric(f.Name).Name, f.Severity, map[string]string{"en": f.En.Title, "zh": f.Zh.Title}, onUser})
	}
	for reason, count := range s.UnscoredReasons {
		o.Unscored[clip(reason, maxName)] += count
	}
	for i, r := range o.Rejections {
		o.Rejections[i].File, o.Rejections[i].Reason = clip(r.File, maxSentence), clip(r.Reason, maxSentence)
	}
	for i, w := range o.Warnings {
		o.Warnings[i].Text, o.Warnings[i].Names = clip(w.Text, maxSentence), first(w.Names, max(maxNames, len(o.FaultKinds)))
	}
	if s.Baseline != nil {
		o.Baseline = &s.Baseline.Figures
	}
	for _, change := range s.Changes {
		o.Verdicts[change.Metric] = change.Verdict
	}
	return o
}

func newPoint(name string, figures summary.Figures) point {
	p := point{Name: clip(name, maxName), Dialogs: figures.Outcomes.Dialogs, Metrics: map[string]summary.Measure{}}
	for _, metric := range headline {
		p.Metrics[metric] = figures.Metrics[metric]
	}
	return p
}

// trend holds the newest runs, those of the baseline first.
func trend(s *summary.Summary) []point {
	runs := s.Runs
	if s.Baseline != nil {
		runs = slices.Concat(s.Baseline.Runs, runs)
	}
	var points []point
	for i := max(0, len(runs)-maxTrendRuns); i < len(runs); i++ {
		dir, err := filepath.Abs(runs[i].Dir)
		if err != nil {
			dir = runs[i].Dir
		}
		p := newPoint(filepath.Base(dir), runs[i].Figures)
		p.Started, p.Baseline = runs[i].Started, i < len(runs)-len(s.Runs)
		points = append(points, p)
	}
	return points
}

// breakdowns has every key that was asked for by name, and then the first of the others.
func breakdowns(s *summary.Summary) []breakdown {
	asked, others := []breakdown{}, []breakdown{}
	for _, b := range s.Breakdowns {
		if s.Asked(b.Key) {
			asked = append(asked, newBreakdown(b, true, maxAskedGroups))
		} else if len(others) < maxBreakdowns {
			others = append(others, newBreakdown(b, false, maxGroups))
		}
	}
	return append(asked, others...)
}

// newBreakdown keeps the largest groups, and that of the dialogs without the key.
func newBreakdown(b summary.Breakdown, asked bool, limit int) breakdown {
	var valued, none []group
	for _, g := range b.Groups {
		if shown := (group{newPoint(g.Value, g.Figures), summary.GroupSet(b.Key, g.Value), g.Value == summary.None}); shown.None {
			none = append(none, shown)
		} else {
			valued = append(valued, shown)
		}
	}
	if len(valued) > limit {
		slices.SortStableFunc(valued, func(a, b group) int { return b.Dialogs - a.Dialogs })
	}
	return breakdown{clip(b.Key, maxName), asked, append(first(valued, limit), none...), len(b.Groups)}
}

func newFixList(s *summary.Summary, options Options) fixList {
	list := fixList{Tables: map[string][][]string{}, About: []fixAbout{}, Total: len(s.Fixes)}
	for _, lang := range Languages {
		list.Tables[lang] = first(options.FixTable(s, lang), 1+maxFixes)
		for _, row := range list.Tables[lang] {
			for i, cell := range row {
				row[i] = clip(cell, maxSentence)
			}
		}
	}
	for _, fix := range first(s.Fixes, maxFixes) {
		list.About = append(list.About, fixAbout{fix.Fault, caseID(fix.Example), *fix.Reproduction.Count})
	}
	return list
}
