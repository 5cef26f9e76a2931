package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"dialogeval/internal/display"
	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// Coverage says on how many dialogs a metric rests. One that gave it nothing to look at, as one
// without a tool call gives the check for tool loops, is neither checked nor unchecked.
type Coverage struct {
	Checked int `json:"checked"`
	// Unchecked counts, by cause, the dialogs that it should have looked at and could not.
	Unchecked map[string]int `json:"unchecked,omitempty"`
}

// The causes of unchecked dialogs.
const (
	thirdLanguage = "the dialog is in neither English nor Chinese"
	lostRow       = "a row of the dialog was rejected"
	callsUnknown  = "the log would not show a missing tool call; if it does, score it with calls_logged: true"
	noOutcome     = "the outcome is unknown"
	ruleNotRun    = "the rule is switched off, has no example that this dialog's encoder reads, or is unsupported by the method or engine"
	notRun        = "the config, method, engine or release that scored it left this out"
)

// Gap is the unchecked dialogs, of those that were to be checked.
func (c Coverage) Gap() Measure {
	unchecked := 0
	for _, count := range c.Unchecked {
		unchecked += count
	}
	return Rate(unchecked, unchecked+c.Checked)
}

// Cause is the commonest reason why a dialog is unchecked.
func (c Coverage) Cause() string {
	if len(c.Unchecked) == 0 {
		return ""
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(c.Unchecked)), func(a, b string) int { return cmp.Compare(c.Unchecked[a], c.Unchecked[b]) })
}

// CoverageOf takes a name that MetricByName knows.
func (s *Summary) CoverageOf(metric string) Coverage {
	if _, ok := percentileOf(metric); ok {
		metric = MeanScore
	}
	return s.Coverage[metric]
}

// Rejected is the rejected records, of those and the dialogs. Exact copies do not thin them out.
func (s *Summary) Rejected() Measure {
	return Rate(s.Counts.Rejected, s.Counts.Rejected+s.Counts.Dialogs)
}

// Skipped tells of SkippedFiles, of which there must be some.
func (s *Summary) Skipped() string {
	return fmt.Sprintf("the run left out %s that may hold dialogs (the first is %s)", display.Count(len(s.SkippedFiles), "file"), display.Line(s.SkippedFiles[0]))
}

// Gaps are the shares of the rejected records, the unanswered dialogs, and the dialogs that most checks could not look at.
type Gaps struct {
	Rejected   Measure `json:"rejected"`
	Unanswered Measure `json:"unanswered"`
	Unchecked  Measure `json:"unchecked"`
}

// Gaps says how much of the log the figures leave out.
func (s *Summary) Gaps() Gaps {
	return Gaps{s.Rejected(), s.Metrics[UnansweredRate], s.Coverage[AnyFault].Gap()}
}

func (g Gaps) sum() float64 { return g.Rejected.exact + g.Unanswered.exact + g.Unchecked.exact }

// coverageTally has an entry for each of AllMetrics.
type coverageTally map[string]Coverage

// add takes the session as it was scored, since a review makes no dialog unchecked.
func (t coverageTally) add(d *judged, s *store.Session) {
	cause := notRun
	if s.Lang == lang.Other {
		cause = thirdLanguage
	} else if s.Incomplete {
		cause = lostRow
	}
	worded := slices.ContainsFunc(d.turns, func(t turn) bool { return t.worded })
	for i, f := range d.kinds {
		due, why := worded, cause
		switch f.Name {
		case fault.ToolLoop, fault.InventedArgument:
			due = d.hasCalls()
		case fault.Unsupported:
			due = worded && slices.ContainsFunc(d.Messages, func(m store.Message) bool { return m.Role == string(dialog.Tool) })
		case fault.PhantomAction:
			if cause == notRun && s.ReplyCount > 0 && !d.hasCalls() {
				why = callsUnknown
			}
		}
		switch d.subjects[f.Name] {
		case fault.Calls:
			due = d.callsToolOf(f.Name)
		case fault.UserMessages:
			due = len(d.turns) > 0
		}
		if d.subjects[f.Name] != "" && cause == notRun && !d.lacking[f.Name] {
			why = ruleNotRun
		}
		t.count(d.checked[i], due, why, d.rates[i])
	}
	t.count(slices.Contains(d.checked, true) && (s.Lang != lang.Other || !worded), worded, cause, AnyFault)
	t.count(s.ReplyCount > 0, worded, cause, MeanScore)
	t.count(d.unanswered != nil, s.Incomplete, lostRow, UnansweredRate)

	spoke, labelled := len(d.turns) > 0, s.PeakAnger != nil
	t.count(labelled, spoke, cause, EmotionConvergence, ConvergenceTurns, HandoffSuccess)
	t.count(labelled && (!is(s.RiskSeen) || s.RiskHandled != nil), spoke, cause, RiskDetection)
	if labelled && !s.Incomplete {
		cause = noOutcome
	}
	t.count(labelled && (!s.Angry() || s.Solved != nil), spoke, cause, TaskCompletion, Placebo, ResolvedCalm)
	t.count(s.Solved != nil, spoke, noOutcome, SolvedRate)

	// A log may record these for a sample only.
	t.count(len(d.traffic.latencies) > 0, false, "", LatencyP50, LatencyP95)
	t.count(d.traffic.errors.cases > 0, false, "", ErrorRate)
	t.count(d.traffic.intents.cases > 0, false, "", IntentAccuracy)
	t.count(d.traffic.confidence.count > 0, false, "", IntentConfidence)
	t.count(d.traffic.fallback.cases > 0, false, "", FallbackRate)
}

func (t coverageTally) count(checked, due bool, cause string, metrics ...string) {
	for _, metric := range metrics {
		c := t[metric]
		if checked {
			c.Checked++
		} else if due {
			if c.Unchecked == nil {
				c.Unchecked = map[string]int{}
			}
			c.Unchecked[cause]++
		}
		t[metric] = c
	}
}
