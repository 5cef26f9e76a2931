package gate

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"dialogeval/internal/config"
	"dialogeval/internal/report/summary"
)

// MinRuns is the least number of runs whose spread says anything.
const MinRuns = 3

// spreads is how many standard deviations a suggested limit lies from the runs' mean.
const spreads = 3

// Suggest proposes, from MinRuns or more runs, a gate file that each of them
// passes, and that a later run of the same bot most likely will.
func Suggest(runs []*summary.Summary) (string, error) {
	fewest := runs[0].Outcomes.Dialogs
	for _, run := range runs {
		if run.Outcomes.Dialogs == 0 {
			return "", fmt.Errorf("%s has no dialog that counts in a metric", run.Runs[0].Dir)
		}
		fewest = min(fewest, run.Outcomes.Dialogs)
	}
	lowScores, _ := summary.MetricByName("score_p5", nil)
	cases, defaults := fourFifths(fewest), config.Config{}.CoverageLimits()
	var limits, notes strings.Builder
	for _, metric := range append(summary.AllMetrics(runs[len(runs)-1].Kinds()), lowScores) {
		var measures []summary.Measure
		for _, run := range runs {
			if m := run.Measure(metric.Name); m.Value != nil {
				measures = append(measures, m)
			}
		}
		if len(measures) == 0 {
			continue
		}
		// A limit on a metric that some nights lack would fail on those nights.
		if len(measures) < len(runs) {
			fmt.Fprintf(&notes, "      # %s: cases in only %d of the %d runs\n", metric.Name, len(measures), len(runs))
		} else if gap := widest(runs, func(s *summary.Summary) summary.Measure { return s.CoverageOf(metric.Name).Gap() }); gap > defaults.Unchecked {
			fmt.Fprintf(&notes, "      # %s: up to %s of the dialogs were not checked\n", metric.Name, summary.Share.Spell(gap))
		} else if limit, useful := suggestLimit(metric, measures); useful {
			limit += ownCases(runs, metric, cases)
			fmt.Fprintf(&limits, "      %s: {%s}  # %s\n", metric.Name, limit, seen(metric, measures))
		} else {
			fmt.Fprintf(&notes, "      # %s: too noisy for a limit that could fail; %s\n", metric.Name, seen(metric, measures))
		}
	}
	if limits.Len() == 0 {
		return "", fmt.Errorf("no metric has enough cases in each of the %d runs", len(runs))
	}
	return fmt.Sprintf(`# Limits at %d standard deviations from the mean of %d runs. They say what is usual, not what is good enough.
version: 1
quality_gates:
  suggested:
    enabled: true
    cases: %d
    metrics:
%s%s%s`, spreads, len(runs), cases, &limits, &notes, usualGaps(runs, defaults)), nil
}

func fourFifths(cases int) int { return max(1, cases*4/5) }

// ownCases gives `cases` to a metric that looks at only some dialogs, such as those with a tool call.
func ownCases(runs []*summary.Summary, metric summary.Metric, suiteCases int) string {
	fewest, partial := math.MaxInt, false
	for _, run := range runs {
		fewest = min(fewest, run.Measure(metric.Name).Cases)
		partial = partial || fourFifths(run.CoverageOf(metric.Name).Checked) < suiteCases
	}
	if !partial {
		return ""
	}
	return fmt.Sprint(", cases: ", fourFifths(fewest))
}

func widest(runs []*summary.Summary, gap func(*summary.Summary) summary.Measure) (share float64) {
	for _, run := range runs {
		share = max(share, gap(run).Exact())
	}
	return share
}

// usualGaps is the `coverage` section that the runs need in order to pass, if any.
func usualGaps(runs []*summary.Summary, defaults config.CoverageLimits) (section string) {
	add := func(name string, limit float64, gap func(*summary.Summary) summary.Measure) {
		if share := widest(runs, gap); share > limit {
			section += fmt.Sprintf("  max_%s_share: %v  # the default is %v; better to mend the cause\n", name, math.Ceil(share*100)/100, limit)
		}
	}
	add("rejected", defaults.Rejected, (*summary.Summary).Rejected)
	add("unanswered", defaults.Unanswered, func(s *summary.Summary) summary.Measure { return s.Metrics[summary.UnansweredRate] })
	most := slices.MaxFunc(runs, func(a, b *summary.Summary) int { return len(a.SkippedFiles) - len(b.SkippedFiles) })
	if skipped := len(most.SkippedFiles); skipped > 0 {
		section += fmt.Sprintf("  max_skipped_files: %d  # the default is 0; better to mend the cause\n", skipped)
	}
	if section == "" {
		return ""
	}
	return "coverage:\n" + section
}

func seen(metric summary.Metric, measures []summary.Measure) string {
	values := exactValues(measures)
	return "the runs had " + metric.Unit.Spell(slices.Min(values)) + " to " + metric.Unit.Spell(slices.Max(values))
}

func exactValues(measures []summary.Measure) (values []float64) {
	for _, m := range measures {
		values = append(values, m.Exact())
	}
	return values
}

// suggestLimit takes the larger of the spread between the runs and the sampling
// error within one: a few runs can agree by luck. The limit is rounded outwards.
func suggestLimit(metric summary.Metric, measures []summary.Measure) (limit string, useful bool) {
	values := exactValues(measures)
	centre, spread := stat.MeanStdDev(values, nil)
	within := 0.0
	for _, m := range measures {
		if m.Low != nil {
			// The side of the interval that faces the limit: a rate of 0 can only rise.
			side := *m.Value - *m.Low
			if metric.LowerIsBetter {
				side = *m.High - *m.Value
			}
			within += side / 1.96 / float64(len(measures))
		}
	}
	margin := spreads * max(spread, within)
	scale := map[summary.Unit]float64{summary.Share: 1000, summary.Score: 1000, summary.Turns: 10, summary.Milliseconds: 1}[metric.Unit]
	spell := func(bound float64) string { return strconv.FormatFloat(bound, 'f', -1, 64) }
	if metric.LowerIsBetter {
		bound := math.Ceil(max(centre+margin, slices.Max(values))*scale) / scale
		return "max: " + spell(bound), metric.Unit != summary.Share || bound < 1
	}
	bound := math.Floor(min(centre-margin, slices.Min(values))*scale) / scale
	return "min: " + spell(bound), bound > 0 && bound <= 1
}
