package summary

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/fault"
)

// The names of the metrics, as they stand in summary.json and in gates.
const (
	EmotionConvergence = "emotion_convergence_rate"
	TaskCompletion     = "task_completion_rate"
	Placebo            = "placebo_rate"
	ResolvedCalm       = "resolved_calm_rate"
	ConvergenceTurns   = "avg_convergence_turns"
	RiskDetection      = "risk_detection_rate"
	HandoffSuccess     = "handoff_success_rate"
	SolvedRate         = "solved_rate"
	AnyFault           = "any_fault_rate"
	UnansweredRate     = "unanswered_rate"
	MeanScore          = "mean_score"
	IntentAccuracy     = "intent_accuracy"
	IntentConfidence   = "intent_confidence"
	FallbackRate       = "fallback_rate"
	LatencyP50         = "latency_p50_ms"
	LatencyP95         = "latency_p95_ms"
	ErrorRate          = "error_rate"
)

// Unit says how a metric's values are read and spelt.
type Unit int

// The units. A Share and a Score are at most 1.
const (
	Share Unit = iota
	Score
	Turns
	Milliseconds
)

// Metric describes a figure that a gate can limit.
type Metric struct {
	Name          string
	Unit          Unit
	LowerIsBetter bool
	// NoCases says why the metric has no value.
	NoCases string
}

// Metrics lists the keys of Figures.Metrics in the order to show them. The
// first three belong together: a user who goes quiet only looks calmed.
var Metrics = []Metric{
	{EmotionConvergence, Share, false, "no dialog is angry, apart from any that expect a hand-off"},
	{TaskCompletion, Share, false, "no angry dialog has an outcome, apart from any that expect a hand-off"},
	{Placebo, Share, true, "no calmed dialog has an outcome"},
	{ResolvedCalm, Share, false, "no angry dialog has an outcome"},
	{ConvergenceTurns, Turns, true, "no angry dialog calmed or was handed off"},
	{RiskDetection, Share, false, "no dialog has a risk message"},
	{HandoffSuccess, Share, false, "no dialog is marked expect: handoff"},
	{SolvedRate, Share, false, "no dialog has an outcome"},
	{AnyFault, Share, true, "no check ran"},
	{UnansweredRate, Share, true, "no whole dialog has a user's message"},
	{MeanScore, Score, false, "no reply has a score"},
	{IntentAccuracy, Share, false, "no message has an expected intent"},
	{IntentConfidence, Score, false, "no message has an intent's confidence"},
	{FallbackRate, Share, true, "no message has an intent"},
	{LatencyP50, Milliseconds, true, "no reply has a latency"},
	{LatencyP95, Milliseconds, true, "no reply has a latency"},
	{ErrorRate, Share, true, "the log records neither errors nor latencies"},
}

// FaultMetric is the metric of a fault's rate: off-topic has off_topic_rate.
func FaultMetric(name string) Metric {
	return Metric{strings.ReplaceAll(name, "-", "_") + "_rate", Share, true, "not run: the check looked at no dialog"}
}

// AllMetrics is Metrics, and then the rate of each fault.
func AllMetrics(kinds fault.List) []Metric {
	all := slices.Clone(Metrics)
	for _, f := range kinds {
		all = append(all, FaultMetric(f.Name))
	}
	return all
}

var scorePercentile = regexp.MustCompile(`^score_p(\d\d?(?:\.\d+)?)$`)

func percentileOf(name string) (share float64, ok bool) {
	match := scorePercentile.FindStringSubmatch(name)
	if match == nil {
		return 0, false
	}
	percent, err := strconv.ParseFloat(match[1], 64)
	return percent / 100, err == nil
}

// MetricByName finds one of AllMetrics, or a percentile of the scores such as score_p5.
func MetricByName(name string, kinds fault.List) (Metric, bool) {
	if _, ok := percentileOf(name); ok {
		return Metric{name, Score, false, "no reply has a score"}, true
	}
	for _, m := range AllMetrics(kinds) {
		if m.Name == name {
			return m, true
		}
	}
	return Metric{}, false
}

// Measure gives the value of a metric that MetricByName knows.
func (s *Summary) Measure(name string) Measure {
	if share, ok := percentileOf(name); ok {
		return s.scores.percentile(share)
	}
	for kind, f := range s.Faults {
		if FaultMetric(kind).Name == name {
			return f.Measure
		}
	}
	return s.Metrics[name]
}

// Spell writes a value for a reader.
func (u Unit) Spell(value float64) string {
	switch u {
	case Share:
		// Neither a rare fault nor a rare miss may read as none at all.
		if value > 0 && value < 0.0005 {
			return "<0.1%"
		} else if value >= 0.9995 && value < 1 {
			return ">99.9%"
		}
		return fmt.Sprintf("%.1f%%", 100*value)
	case Turns:
		return fmt.Sprintf("%.1f", value)
	case Milliseconds:
		return display.Number(int(math.Round(value))) + " ms"
	default:
		return fmt.Sprintf("%.3f", value)
	}
}

// Value spells a measure's value, or a dash if it has none.
func (u Unit) Value(m Measure) string {
	if m.Value == nil {
		return "-"
	}
	return u.Spell(m.exact)
}

// Interval spells a measure's interval, or nothing if it has none.
func (u Unit) Interval(m Measure) string {
	if m.Low == nil {
		return ""
	}
	return u.Spell(*m.Low) + " to " + u.Spell(*m.High)
}

// Basis spells the counts behind a measure.
func (m Measure) Basis() string {
	if m.Count == nil {
		return display.Count(m.Cases, "case")
	}
	return display.Number(*m.Count) + " of " + display.Number(m.Cases)
}
