package gate

import (
	"fmt"

	"dialogeval/internal/config"
	"dialogeval/internal/display"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
)

// CoverageSuite is the suite of the checks that the other suites rest on enough of the log.
const CoverageSuite = "coverage"

// checkCoverage has a check for each kind of gap that the runs have.
func checkCoverage(s *summary.Summary, c config.Config) (checks []Check) {
	add := func(name string, gap summary.Measure, limit float64, what, set string) {
		if gap.Exact() == 0 {
			return
		}
		check := measured(CoverageSuite, summary.Metric{Name: name, Unit: summary.Share}, gap)
		if check.Limit = "at most " + summary.Share.Spell(limit); gap.Exact() > limit {
			check.fail("%s %s; coverage.max_%s_share allows %v", gap.Basis(), what, name, limit)
			check.failing.set = set
		}
		checks = append(checks, check)
	}
	limits := c.CoverageLimits()
	add("rejected", s.Rejected(), limits.Rejected, "records were rejected"+firstRejection(s), "")
	if len(s.SkippedFiles) > 0 {
		checks = append(checks, checkSkipped(s, c.Coverage.MaxSkippedFiles))
	}
	if c.Coverage.MaxUnansweredShare != nil || !limitsUnanswered(c.Gates) {
		add("unanswered", s.Metrics[summary.UnansweredRate], limits.Unanswered, "dialogs have a request that got no reply", summary.SetName("hit", summary.UnansweredRate))
	}
	metric, least := leastCovered(s, c.Gates)
	add("unchecked", least.Gap(), limits.Unchecked, fmt.Sprintf("dialogs were not checked for %s (%s)", metric, least.Cause()), "")
	return checks
}

// checkSkipped counts files, since no one knows how many dialogs they hold.
func checkSkipped(s *summary.Summary, limit int) Check {
	c := Check{Suite: CoverageSuite, Name: "skipped_files", Status: Pass, Value: display.Number(len(s.SkippedFiles)), Limit: "at most " + display.Number(limit)}
	if len(s.SkippedFiles) > limit {
		c.fail("%s; name each as a LOG or move it away, and score again; coverage.max_skipped_files allows %d", s.Skipped(), limit)
	}
	return c
}

func firstRejection(s *summary.Summary) string {
	if len(s.Rejections) == 0 {
		return ""
	}
	r := s.Rejections[0]
	return " " + display.Line(fmt.Sprintf("(the first is %s:%d: %s)", r.File, r.Record, r.Reason))
}

// limitsUnanswered says whether a suite has a limit of its own, which then stands in for the default.
func limitsUnanswered(gates config.Gates) bool {
	for _, suite := range gates {
		if suite.On() && (suite.Metrics[summary.UnansweredRate].Max != nil || suite.Metrics[summary.FaultMetric(fault.NoReply).Name].Max != nil) {
			return true
		}
	}
	return false
}

// leastCovered finds, of the metrics that the verdict rests on, the one with the largest share of unchecked dialogs.
// One with no value at all fails by itself.
func leastCovered(s *summary.Summary, gates config.Gates) (metric string, least summary.Coverage) {
	used := map[string]config.Limit{}
	if s.Baseline != nil {
		used[summary.AnyFault], used[summary.MeanScore] = config.Limit{}, config.Limit{}
	}
	for _, suite := range gates {
		for name, limit := range suite.Metrics {
			if suite.On() {
				used[name] = limit
			}
		}
	}
	for _, name := range inListOrder(used, s.Kinds()) {
		if c := s.CoverageOf(name); s.Measure(name).Value != nil && c.Gap().Exact() > least.Gap().Exact() {
			metric, least = name, c
		}
	}
	return metric, least
}

// checkCases counts the dialogs that were checked for each of the suite's metrics, apart from rare ones and those with `cases` of their own.
func checkCases(s *summary.Summary, name string, suite config.Suite) Check {
	fewest, metric := s.Outcomes.Dialogs, ""
	for _, limited := range inListOrder(suite.Metrics, s.Kinds()) {
		if checked := s.CoverageOf(limited).Checked; checked < fewest && suite.Metrics[limited].Cases == 0 && !suite.Metrics[limited].Rare {
			fewest, metric = checked, limited
		}
	}
	c := Check{Suite: name, Name: "cases", Status: Pass, Value: display.Number(fewest), Limit: "at least " + display.Number(suite.Cases)}
	if fewest >= suite.Cases {
		return c
	}
	c.fail("too few cases: %s, of the %s needed", display.Count(fewest, "dialog"), display.Number(suite.Cases))
	if metric != "" {
		c.Reason += fmt.Sprintf("; no more of the %s read were checked for %s", display.Number(s.Outcomes.Dialogs), metric)
	}
	return c
}
