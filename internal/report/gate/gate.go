// Package gate checks a summary against limits and against a baseline, and
// proposes limits from earlier runs. What was not measured never passes.
package gate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/internal/display"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
)

// BaselineSuite is the suite of the comparisons with the baseline.
const BaselineSuite = "baseline"

// Status is the result of one check.
type Status string

// The statuses. Skipped are a suite that is switched off, a rare metric without cases, and a comparison that only the baseline has cases for.
const (
	Pass    Status = "pass"
	Fail    Status = "FAIL"
	Skipped Status = "skipped"
)

// Check is one limit, or one comparison, and how it came out. Its fields are spelt for a reader.
type Check struct {
	Suite, Name            string
	Status                 Status
	Value, Cases, Interval string
	Limit                  string
	// Reason says why the check failed, was skipped, or passed without a value.
	Reason  string
	failing failing
}

// Verdict is every check of one gate.
type Verdict struct {
	Checks []Check
	// Notes say how to read the checks.
	Notes    []string
	Warnings []summary.Warning
}

// Count counts the checks with a status.
func (v Verdict) Count(status Status) (n int) {
	for _, c := range v.Checks {
		if c.Status == status {
			n++
		}
	}
	return n
}

// Validate refuses gates that name an unknown metric, that no value could fail or pass, or that check nothing.
// The rules are those of the runs.
func Validate(c config.Config, rules []fault.Rule, hasOtherChecks bool) error {
	var errs []error
	gates, kinds := c.Gates, knownKinds(c, rules)
	checksSomething := hasOtherChecks
	for _, name := range slices.Sorted(maps.Keys(gates)) {
		suite := gates[name]
		if suite.On() && len(suite.Metrics) == 0 {
			errs = append(errs, fmt.Errorf("quality_gates.%s has no metrics", name))
		}
		checksSomething = checksSomething || suite.On()
		for _, metric := range slices.Sorted(maps.Keys(suite.Metrics)) {
			if err := validateLimit(metric, suite.Metrics[metric], kinds); err != nil {
				errs = append(errs, fmt.Errorf("quality_gates.%s.metrics.%s: %w", name, metric, err))
			}
		}
	}
	if !checksSomething {
		errs = append(errs, errors.New("nothing to check: want a --config with an enabled suite under quality_gates, a --baseline, or a run of exported cases"))
	}
	return errors.Join(errs...)
}

// knownKinds has the config's rules too, so that a limit on one that the runs were scored without fails as not run.
func knownKinds(c config.Config, rules []fault.Rule) fault.List {
	unscored := slices.DeleteFunc(c.Rules.Described(), func(own fault.Rule) bool {
		return slices.ContainsFunc(rules, func(r fault.Rule) bool { return r.Name == own.Name })
	})
	return fault.With(slices.Concat(rules, unscored))
}

func validateLimit(name string, limit config.Limit, kinds fault.List) error {
	metric, known := summary.MetricByName(name, kinds)
	if !known {
		var names []string
		for _, m := range summary.AllMetrics(kinds) {
			names = append(names, m.Name)
		}
		return fmt.Errorf("unknown metric; want a percentile such as score_p5, or one of %s", strings.Join(names, ", "))
	}
	for _, bound := range []*float64{limit.Min, limit.Max} {
		// A max of 5, meant as 5%, would let everything through.
		if bound != nil && (metric.Unit == summary.Share || metric.Unit == summary.Score) && *bound > 1 {
			return fmt.Errorf("%v is above 1, the most that it can be; write 5%% as 0.05", *bound)
		}
		if bound != nil && metric.Unit != summary.Score && *bound < 0 {
			return fmt.Errorf("%v is below 0, the least that it can be", *bound)
		}
	}
	return nil
}

// Evaluate checks the coverage, the gates that Validate has accepted and, if the summary has a baseline, every change from it.
func Evaluate(s *summary.Summary, c config.Config) Verdict {
	v := Verdict{Checks: checkCoverage(s, c), Warnings: s.Warnings}
	for _, name := range slices.Sorted(maps.Keys(c.Gates)) {
		v.Checks = append(v.Checks, checkSuite(s, name, c.Gates[name], knownKinds(c, s.Rules))...)
	}
	v.Checks = append(v.Checks, checkRegressions(s)...)
	if s.Baseline != nil {
		v.Checks = append(v.Checks, checkBaseline(s)...)
	}
	v.Notes = calmInContext(s, v.Checks)
	if s.Review != nil {
		v.Notes = append(v.Notes, "The rates and scores leave out "+display.Count(s.Review.Dismissed, "finding")+" that the review marks as false alarms.")
	}
	return v
}

func checkSuite(s *summary.Summary, name string, suite config.Suite, kinds fault.List) []Check {
	if !suite.On() {
		return []Check{{Suite: name, Name: "all", Status: Skipped, Reason: "enabled is false"}}
	}
	var checks []Check
	if suite.Cases > 0 {
		checks = append(checks, checkCases(s, name, suite))
	}
	for _, metricName := range inListOrder(suite.Metrics, kinds) {
		metric, _ := summary.MetricByName(metricName, kinds)
		checks = append(checks, checkLimit(s, name, metric, suite.Metrics[metricName]))
	}
	return checks
}

// inListOrder follows summary.AllMetrics, with the score percentiles last.
func inListOrder(limits map[string]config.Limit, kinds fault.List) []string {
	var names []string
	for _, m := range summary.AllMetrics(kinds) {
		if _, limited := limits[m.Name]; limited {
			names = append(names, m.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(limits)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (c *Check) fail(format string, args ...any) {
	c.Status, c.Reason = Fail, fmt.Sprintf(format, args...)
}

func measured(suite string, metric summary.Metric, m summary.Measure) Check {
	return Check{Suite: suite, Name: metric.Name, Status: Pass, Value: metric.Unit.Value(m), Cases: m.Basis(), Interval: metric.Unit.Interval(m)}
}

func checkLimit(s *summary.Summary, suite string, metric summary.Metric, limit config.Limit) Check {
	m := s.Measure(metric.Name)
	c := measured(suite, metric, m)
	switch unit := metric.Unit; {
	case limit.Max == nil:
		c.Limit = "at least " + unit.Spell(*limit.Min)
	case limit.Min == nil:
		c.Limit = "at most " + unit.Spell(*limit.Max)
	default:
		c.Limit = unit.Spell(*limit.Min) + " to " + unit.Spell(*limit.Max)
	}
	switch value := m.Exact(); {
	// Someone has read every case, which is more than can be said of a run without any.
	case m.Value == nil && metric.Name == summary.RiskDetection && s.Outcomes.RiskDismissed > 0 && s.Outcomes.RiskSeen == 0 && limit.Cases == 0:
		c.Reason = "the review marks every risk message as a false alarm"
	case m.Value == nil && limit.Rare && s.CoverageOf(metric.Name).Cause() == "" && isScored(s, metric):
		c.Status, c.Reason = Skipped, "no cases: "+s.WhyNoCases(metric)
	case m.Value == nil:
		c.fail("no cases: %s", s.WhyNoCases(metric))
	case m.Cases < limit.Cases:
		c.fail("too few cases: %s, of the %s needed", display.Number(m.Cases), display.Number(limit.Cases))
	case limit.Min != nil && value < *limit.Min:
		c.fail("%s is below the min of %v", apartFrom(value, *limit.Min), *limit.Min)
		c.failing = against(metric, s.Kinds(), false)
	case limit.Max != nil && value > *limit.Max:
		c.fail("%s is above the max of %v", apartFrom(value, *limit.Max), *limit.Max)
		c.failing = against(metric, s.Kinds(), true)
	}
	return c
}

// isScored is false of a rule that the runs were scored without.
func isScored(s *summary.Summary, metric summary.Metric) bool {
	_, known := summary.MetricByName(metric.Name, s.Kinds())
	return known
}

// apartFrom spells a value with enough decimals to tell it from the limit that it missed.
func apartFrom(value, limit float64) string {
	for decimals := 3; ; decimals++ {
		spelt, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
		if spelt != limit && (spelt < limit) == (value < limit) {
			return strconv.FormatFloat(spelt, 'f', -1, 64)
		}
	}
}

func checkBaseline(s *summary.Summary) []Check {
	refuse := func(reason string) []Check {
		return []Check{{Suite: BaselineSuite, Name: "all", Status: Fail, Reason: reason}}
	}
	switch gaps := s.Baseline.Gaps(); {
	case !slices.ContainsFunc(s.Changes, func(c summary.Change) bool { return c.Metric != summary.UnansweredRate }):
		return refuse("no cases: no metric has any both here and in the baseline")
	case gaps.Rejected.Exact() > 0.5:
		return refuse("the baseline is no measure: " + gaps.Rejected.Basis() + " of its records were rejected")
	case gaps.Unanswered.Exact() > 0.5:
		return refuse("the baseline is no measure: " + gaps.Unanswered.Basis() + " of its dialogs went unanswered")
	}
	var checks []Check
	for _, metric := range summary.AllMetrics(fault.With(s.RulesWithBaseline())) {
		before, now := s.Baseline.Measure(metric.Name), s.Measure(metric.Name)
		c := measured(BaselineSuite, metric, now)
		c.Limit = "was " + metric.Unit.Value(before)
		at := slices.IndexFunc(s.Changes, func(change summary.Change) bool { return change.Metric == metric.Name })
		switch {
		case at >= 0 && s.Changes[at].Verdict == summary.Worse:
			c.fail("worse beyond noise: from %s (%s) to %s (%s)", metric.Unit.Value(before), before.Basis(), c.Value, c.Cases)
			c.failing = against(metric, s.Kinds(), metric.LowerIsBetter)
		case at >= 0:
		// A night without a risk message is no failure, and a night without a score or a check is.
		case before.Value != nil && now.Value == nil && (metric.Name == summary.MeanScore || metric.Name == summary.AnyFault):
			c.fail("no cases: %s", metric.NoCases)
		case before.Value != nil && now.Value == nil:
			c.Status, c.Reason = Skipped, "no cases: "+s.WhyNoCases(metric)
		default:
			continue
		}
		checks = append(checks, c)
	}
	return checks
}
