package summary

import (
	"slices"
	"strings"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// levels is the number of anger levels.
const levels = 6

// unlabelled stands for the level of a message that follows no labelled user message.
const unlabelled = -1

// judged is a dialog with what several tallies need of it, worked out once.
type judged struct {
	store.Dialog
	*scope
	run int
	// level is, for each message, its own anger or else the highest of the user's turn before it.
	level []int
	turns []turn
	// checked says, for each of the kinds, whether its check had a look.
	checked       []bool
	unanswered    *bool
	riskDismissed bool
	incidents     []Incident
	traffic       traffic
	threat        bool
}

func isProbe(s *store.Session) bool { return s.Meta["pair_id"] != "" }

func expectsHandoff(s *store.Session) bool {
	return strings.EqualFold(strings.TrimSpace(s.Meta["expect"]), "handoff")
}

func isAnswer(m *store.Message) bool { return m.Score != nil || len(m.ToolCalls) > 0 && isBot(m) }
func isBot(m *store.Message) bool    { return m.Role == string(dialog.Bot) }
func is(flag *bool) bool             { return flag != nil && *flag }

// judge takes the dialog's findings as they were found, keeps those that no review dismissed, and corrects the outcomes that rested on the others.
func judge(run int, scope *scope, d store.Dialog, marks *review.Set) *judged {
	j := &judged{Dialog: d, scope: scope, run: run, level: make([]int, len(d.Messages)), checked: make([]bool, len(scope.kinds))}
	j.Findings, j.turns = standing(marks, d.Findings), turnsOf(d.Messages)
	level, answered := unlabelled, false
	for i := range d.Messages {
		m := &d.Messages[i]
		j.level[i] = level
		if m.Anger != nil {
			if i > 0 && d.Messages[i-1].Role != m.Role {
				level = unlabelled
			}
			j.level[i] = min(levels-1, max(0, *m.Anger))
			level = max(level, j.level[i])
		}
		j.traffic.add(m)
		j.threat = j.threat || is(m.Threat)
		answered = answered || isAnswer(m)
	}
	j.unanswered, j.incidents = wentUnanswered(&d, j.turns, j.Findings), j.groupIncidents()
	missedRisk := d.Session.RiskHandled != nil && !*d.Session.RiskHandled
	for i, f := range scope.kinds {
		// Silence is all that these two need.
		due := answered || f.Name == fault.NoReply && is(j.unanswered) || f.Name == fault.MissedRisk && missedRisk
		if scope.subjects[f.Name] == fault.UserMessages {
			due = d.Session.PeakAnger != nil
		}
		j.checked[i] = due && !scope.lacking[f.Name] && !slices.Contains(d.Session.NotRun, f.Name) || hasFault(d.Findings, f.Name)
	}
	if missedRisk {
		j.settleRisk(&d, marks)
	}
	// A phantom action rules out "solved". What would have been inferred without it is not stored.
	if s := &j.Session; s.SolvedFrom == "inferred" && !is(s.HandedOff) && !s.GaveUp && hasFault(d.Findings, fault.PhantomAction) && !j.has(fault.PhantomAction) {
		s.Solved, s.SolvedFrom = nil, ""
	}
	return j
}

// has takes a risk message that got no reply for a missed risk, though there is no reply to bear a finding.
func (d *judged) has(name string) bool {
	return slices.ContainsFunc(d.incidents, func(in Incident) bool { return in.CountsAs() == name })
}

func (d *judged) hasCalls() bool {
	return slices.ContainsFunc(d.Messages, func(m store.Message) bool { return len(m.ToolCalls) > 0 })
}

func hasFault(findings []store.Finding, name string) bool {
	return slices.ContainsFunc(findings, func(f store.Finding) bool { return f.Name == name })
}

// traffic is what is measured on the messages of one dialog, or on those of one level in it.
type traffic struct {
	scores, confidence        sample
	intents, fallback, errors rate
	latencies                 []float64
}

func (t *traffic) add(m *store.Message) {
	if m.Score != nil {
		t.scores.add(*m.Score)
	}
	if m.ExpectedIntent != "" {
		t.intents.add(strings.EqualFold(m.Intent, m.ExpectedIntent))
	}
	if m.Intent != "" {
		t.fallback.add(isFallback(m.Intent))
	}
	if m.IntentConfidence != nil {
		t.confidence.add(*m.IntentConfidence)
	}
	if !isBot(m) {
		return
	}
	if m.LatencyMS != nil {
		t.latencies = append(t.latencies, *m.LatencyMS)
	}
	if m.Error != "" || m.LatencyMS != nil || m.Text != "" {
		t.errors.add(m.Error != "")
	}
}

// isFallback knows the names that Rasa, Dialogflow, Lex and LUIS give to a message that they did not understand.
func isFallback(intent string) bool {
	intent = strings.ToLower(intent)
	return strings.Contains(intent, "fallback") || strings.Contains(intent, "兜底") ||
		slices.Contains([]string{"none", "unknown", "no_match", "sys.no-match-default", "未识别"}, intent)
}
