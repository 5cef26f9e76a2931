package summary

import (
	"math"
	"path/filepath"
	"slices"
)

// driversInWhy is the most drivers that one sentence names.
const driversInWhy = 3

// Why is the comparison with the baseline in short, for a sentence in any language.
type Why struct {
	// Baseline names the folder of the last of BaselineRuns.
	Baseline     string `json:"baseline"`
	BaselineRuns int    `json:"baseline_runs"`
	// Metric is that of the leading driver, or else one that moved beyond noise. It is empty if none did.
	Metric string  `json:"metric"`
	Change float64 `json:"change"`
	// Explained says that drivers are looked for in the metric.
	Explained bool `json:"explained"`
	// Drivers index the summary's. They are of one kind and direction, so their effects add up.
	Drivers []int `json:"drivers"`
	// AddsUp is false if other dialogs moved the other way so far that these effects are no parts of Change.
	AddsUp bool `json:"adds_up"`
	// Ungrouped names the runs, of either side, that have no request vectors. With any, topics are not compared.
	Ungrouped []string `json:"ungrouped_runs,omitempty"`
}

// why puts bad news before good.
func (s *Summary) why() *Why {
	runs := s.Baseline.Runs
	w := &Why{Baseline: runs[len(runs)-1].Dir, BaselineRuns: len(runs), Drivers: []int{}, Ungrouped: s.options.grouping.ungrouped}
	if dir, err := filepath.Abs(w.Baseline); err == nil {
		w.Baseline = filepath.Base(dir)
	}
	for _, verdict := range []string{Worse, Better} {
		for i, d := range s.Drivers {
			if d.Harms() != (verdict == Worse) || len(w.Drivers) == driversInWhy {
				continue
			}
			if w.Metric == "" || d.Metric == w.Metric && d.By == s.Drivers[w.Drivers[0]].By && d.By != ByTool {
				w.Metric, w.Drivers = d.Metric, append(w.Drivers, i)
			}
		}
		for _, metric := range slices.Concat(explained[:], metricNames(s.Changes)) {
			if w.Metric == "" && slices.ContainsFunc(s.Changes, func(c Change) bool { return c.Metric == metric && c.Verdict == verdict }) {
				w.Metric = metric
			}
		}
		if w.Metric != "" {
			w.Change = *rounded(s.Measure(w.Metric).exact - s.Baseline.Measure(w.Metric).exact)
			break
		}
	}
	const rounding = 2e-4
	effects := 0.0
	for _, i := range w.Drivers {
		effects += s.Drivers[i].Effect
	}
	w.Explained, w.AddsUp = slices.Contains(explained[:], w.Metric), effects*w.Change > 0 && math.Abs(effects) <= math.Abs(w.Change)+rounding
	return w
}

func metricNames(changes []Change) (names []string) {
	for _, c := range changes {
		names = append(names, c.Metric)
	}
	return names
}
