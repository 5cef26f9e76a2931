package page

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"time"

	"dialogeval/internal/config"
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
)

// headline lists the metrics that the trend and the breakdowns show.
var headline = []string{summary.AnyFault, summary.MeanScore, summary.EmotionConvergence, summary.TaskCompletion, summary.Placebo}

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
	Groups []point `json:"groups"`
	Total  int     `json:"total"`
}

type fixList struct {
	Tables map[string][][]string `json:"tables"`
	About  []fixAbout            `json:"about"`
	Total  int                   `json:"total"`
}

// fixAbout is a row's fault, and the id of its example case.
type fixAbout struct {
	Name    string `json:"name"`
	Example string `json:"example"`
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
		Trend: trend(s), Breakdowns: breakdowns(s), Fixes: newFixList(s, options),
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
		o.FaultKinds = append(o.FaultKinds, faultKind{f.Name, summary.FaultMetric(f.Name).Name, f.Severity, map[string]string{"en": f.En.Title, "zh": f.Zh.Title}})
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

// breakdowns puts first the keys that were asked for by name, which alone can have many values.
func breakdowns(s *summary.Summary) []breakdown {
	all := slices.Clone(s.Breakdowns)
	slices.SortStableFunc(all, func(a, b summary.Breakdown) int {
		return cmp.Compare(max(maxGroups, len(b.Groups)), max(maxGroups, len(a.Groups)))
	})
	out := []breakdown{}
	for _, b := range first(all, maxBreakdowns) {
		groups := slices.Clone(b.Groups)
		if len(groups) > maxGroups {
			slices.SortStableFunc(groups, func(a, b summary.Group) int { return b.Outcomes.Dialogs - a.Outcomes.Dialogs })
		}
		shown := breakdown{Key: clip(b.Key, maxName), Groups: []point{}, Total: len(groups)}
		for _, group := range first(groups, maxGroups) {
			shown.Groups = append(shown.Groups, newPoint(group.Value, group.Figures))
		}
		out = append(out, shown)
	}
	return out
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
		list.About = append(list.About, fixAbout{fix.Fault, caseID(fix.Example)})
	}
	return list
}
