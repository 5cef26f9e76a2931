package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"dialogeval/internal/display"
	"dialogeval/internal/fault"
)

// toolColumns bounds a tool's name, which is the log's text.
const toolColumns = 80

const noCalls = "no dialog has a tool call"

// WhyNoCases says why a metric has no value in these runs.
func (s *Summary) WhyNoCases(metric Metric) string {
	kinds := s.Kinds()
	at := slices.IndexFunc(kinds, func(f fault.Fault) bool { return FaultMetric(f.Name).Name == metric.Name })
	switch cause := s.CoverageOf(metric.Name).Cause(); {
	case at < 0 && !slices.Contains(Metrics, metric) && metric.Unit == Share:
		return "not run: the log was scored without this rule"
	case at < 0:
		return metric.NoCases
	case cause != "":
		return "not run: " + cause
	}
	switch name := kinds[at].Name; {
	case name == fault.ToolLoop, name == fault.InventedArgument:
		return noCalls
	case name == fault.Unsupported:
		return "no reply has a tool's result or a passage to be checked against"
	case at >= len(fault.All) && s.Rules[at-len(fault.All)].Subject == fault.Calls:
		return s.whyUncalled(s.Rules[at-len(fault.All)])
	}
	return metric.NoCases
}

func (s *Summary) calledTools() []string { return slices.Sorted(maps.Keys(s.cohorts.tools)) }

func (s *Summary) whyUncalled(rule fault.Rule) string {
	switch called := s.calledTools(); {
	case len(called) == 0:
		return noCalls
	case slices.ContainsFunc(called, fault.ToolsNamed(rule.Call)):
		return "the rule's needs.call also names each tool that its call names"
	default:
		return noSuchTool(rule.Call, called)
	}
}

func noSuchTool(pattern string, called []string) string {
	nearest := slices.MinFunc(called, func(a, b string) int { return cmp.Compare(distance(pattern, a), distance(pattern, b)) })
	return fmt.Sprintf("no dialog calls a tool named %s; the nearest that one calls is %s", display.Clip(pattern, toolColumns), display.Clip(nearest, toolColumns))
}

// distance is the least share of edits that make one of a pattern's alternatives the name. A closing .* takes any ending.
func distance(pattern, name string) float64 {
	least := 1.0
	for alternative := range strings.SplitSeq(strings.ToLower(pattern), "|") {
		compared := []rune(strings.ToLower(display.Clip(name, toolColumns)))
		start, open := strings.CutSuffix(alternative, ".*")
		length := len([]rune(start))
		if open {
			compared = compared[:min(len(compared), length)]
		}
		least = min(least, float64(levenshtein.ComputeDistance(start, string(compared)))/float64(max(1, length, len(compared))))
	}
	return least
}

// uncalledTools points out what may be a misspelt tool, with which a rule finds nothing, or every call.
func (s *Summary) uncalledTools() (warnings []Warning) {
	called := s.calledTools()
	for _, rule := range s.Rules {
		pattern := rule.Call
		if s.Faults[rule.Name].Cases > 0 {
			pattern = rule.NeedsCall
		}
		if pattern != "" && len(called) > 0 && !slices.ContainsFunc(called, fault.ToolsNamed(pattern)) {
			warnings = append(warnings, Warning{Code: WarnUncalled, Names: []string{rule.Name + ": " + pattern}, Text: "rule " + rule.Name + ": " + noSuchTool(pattern, called)})
		}
	}
	return warnings
}
