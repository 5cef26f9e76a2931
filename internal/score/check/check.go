// Package check names the faults of a dialog. Each fault has a file, which holds
// a value with no I/O: it reads what the models and rules found, and reports.
package check

import (
	"cmp"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/score/cue"
	"dialogeval/internal/score/judge"
	"dialogeval/internal/score/tagger"
	"dialogeval/internal/text"
	"dialogeval/pipeline/dialog"
)

// all lists every check.
var all = []*check{
	missedRisk, contradiction, phantomAction, rudeReply, ignoredHandoff, complaintDetour,
	offTopic, apologyLoop, toolLoop, reAsk, repeatedReply, toneDeaf,
}

type check struct {
	name string
	// supports says whether a dialog has what the check needs.
	supports func(*Facts) bool
	// run gives each suspicion with its confidence. The driver applies the threshold.
	run func(*Facts) []dialog.Finding
}

// Facts is all that is known of a dialog before the checks run.
type Facts struct {
	Dialog dialog.Dialog
	Read   tagger.Dialog
	Flags  config.Flags
	// Result holds the language, the labels of the user's messages and the transfers.
	Result *dialog.Result
	// Cases are the suspected contradictions. Judged is false if the engine has no NLI model to hear them.
	Cases  []*judge.Case
	Judged bool
	// Doubt is the probability of each reply's likeliest case, by message.
	Doubt map[int]float64
}

// Suite runs the checks as one config tunes them.
type Suite struct {
	settings        config.Scoring
	phrases, except map[string]cue.Patterns
}

// NewSuite compiles a team's phrases.
func NewSuite(settings config.Scoring) *Suite {
	s := &Suite{settings, map[string]cue.Patterns{}, map[string]cue.Patterns{}}
	for name, tuning := range settings.Checks {
		s.phrases[name], s.except[name] = cue.Compile(tuning.Phrases), cue.Compile(tuning.Except)
	}
	return s
}

// Run gives a dialog's findings, and the names of the checks that did not run.
func (s *Suite) Run(facts *Facts) (findings []dialog.Finding, notRun []string) {
	for _, c := range all {
		if !s.settings.Enabled(c.name) || !c.supports(facts) {
			notRun = append(notRun, c.name)
			continue
		}
		findings = append(findings, s.accept(c.name, facts, append(c.run(facts), s.byPhrase(c.name, facts)...))...)
	}
	slices.SortStableFunc(findings, func(a, b dialog.Finding) int { return cmp.Or(a.Message-b.Message, cmp.Compare(a.Name, b.Name)) })
	return findings, notRun
}

func (s *Suite) byPhrase(name string, facts *Facts) (found []dialog.Finding) {
	for r := range facts.replies() {
		if at := s.phrases[name].Find(r.text); at != nil {
			phrase := text.Piece{Text: r.text[at[0]:at[1]], Start: at[0], End: at[1]}
			found = append(found, dialog.Finding{Message: r.index, Confidence: 1, Claim: phrase.Span(r.index, r.text),
				Explanation: "The reply has a phrase that the config lists for this fault."})
		}
	}
	return found
}

// accept keeps each message's surest suspicion, if it reaches the threshold, and groups them into incidents.
func (s *Suite) accept(name string, facts *Facts, suspicions []dialog.Finding) (found []dialog.Finding) {
	slices.SortStableFunc(suspicions, func(a, b dialog.Finding) int {
		return cmp.Or(a.Message-b.Message, cmp.Compare(b.Confidence, a.Confidence))
	})
	kind, _ := fault.ByName(name)
	for _, f := range slices.CompactFunc(suspicions, func(a, b dialog.Finding) bool { return a.Message == b.Message }) {
		m := facts.Dialog.Messages[f.Message]
		f.Name, f.Severity, f.Confidence, f.Incident = name, kind.Severity, text.Round(f.Confidence), f.Message
		if f.Confidence < s.settings.Threshold(name) || m.Context || s.except[name].Find(m.Text) != nil {
			continue
		}
		if last := len(found) - 1; last >= 0 && facts.continues(found[last], f) {
			f.Incident = found[last].Incident
		}
		found = append(found, f)
	}
	return found
}

// continues says whether a finding carries on the episode of the one before: it has the same
// evidence or, unless each is a false statement of its own, it is on the very next reply.
func (f *Facts) continues(before, next dialog.Finding) bool {
	if len(before.Evidence) > 0 && len(next.Evidence) > 0 && before.Evidence[0] == next.Evidence[0] {
		return true
	}
	reading := f.Read.Messages[next.Message]
	return !Untrue(next.Name) && reading != nil && reading.IsReply && reading.LastBot == before.Message
}

// Untrue says whether a fault is a false statement, which lowers consistency. The others lower coherence.
func Untrue(name string) bool { return name == fault.Contradiction || name == fault.PhantomAction }
