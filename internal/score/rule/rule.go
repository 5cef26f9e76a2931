// Package rule finds the faults that a team describes itself: by examples, by a pattern, or by the order of events.
package rule

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/parallel"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/cue"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// compiled is a rule that the config has validated.
type compiled struct {
	config.Rule
	described fault.Rule
	role      dialog.Role
	enabled   bool
	threshold float64
	except    cue.Patterns

	pattern  *regexp.Regexp
	examples *byExample
	// isRuled and isNeeded take a tool's name.
	isRuled, isNeeded func(string) bool
}

func compile(settings config.Scoring, described fault.Rule) *compiled {
	name := described.Name
	r := settings.Rules[name]
	c := &compiled{
		Rule: r, described: described, role: dialog.Role(cmp.Or(r.Role, string(dialog.Bot))),
		enabled: settings.Enabled(name), threshold: settings.Threshold(name), except: cue.Compile(settings.Checks[name].Except),
		isRuled: described.Tools(), isNeeded: fault.ToolsNamed(r.Needs.Call),
	}
	if r.Pattern != "" {
		c.pattern = regexp.MustCompile(r.Pattern)
	}
	return c
}

// Finder applies a config's rules to the dialogs of one encoder.
type Finder struct {
	rules   []*compiled
	byRole  map[dialog.Role][]*byExample
	model   Model
	tagger  *tagger.Tagger
	threads int
}

// NewFinder encodes the rules' examples.
func NewFinder(ctx context.Context, settings config.Scoring, t *tagger.Tagger, multilingual bool, threads int) (f *Finder, err error) {
	f = &Finder{byRole: map[dialog.Role][]*byExample{}, tagger: t, threads: threads}
	for _, described := range settings.Rules.Described() {
		r := compile(settings, described)
		if f.rules = append(f.rules, r); !r.enabled || len(r.Like) == 0 {
			continue
		}
		if f.model.Weights == nil {
			f.model = BuiltIn(multilingual)
		}
		if r.examples, err = f.model.encodeExamples(ctx, t, r); err != nil {
			return nil, err
		} else if r.examples != nil {
			f.byRole[r.role] = append(f.byRole[r.role], r.examples)
		}
	}
	return f, nil
}

// Found is what the rules make of one dialog.
type Found struct {
	findings []dialog.Finding
	notRun   []string
}

// Find looks at dialogs that the tagger has read.
func (f *Finder) Find(ctx context.Context, facts []*check.Facts) ([]Found, error) {
	found := make([]Found, len(facts))
	if len(f.rules) == 0 {
		return found, nil
	}
	passages, err := f.passages(ctx, facts)
	if err != nil {
		return nil, err
	}
	return found, parallel.For(ctx, f.threads, len(facts), func(d int) error {
		for _, r := range f.rules {
			switch {
			case !r.runsOn(facts[d]):
				found[d].notRun = append(found[d].notRun, r.described.Name)
			case r.Call != "":
				found[d].report(r, facts[d], r.outOfOrder(facts[d]))
			default:
				found[d].report(r, facts[d], f.inText(r, facts[d].Dialog, passages[d]))
			}
		}
		return nil
	})
}

// AddTo puts the findings beside those of the built-in checks. As theirs do, each lowers its reply's coherence.
func (f Found) AddTo(result *dialog.Result, measures []check.Measures) []check.Measures {
	for _, found := range f.findings {
		measures[found.Message].Coherence *= 1 - fault.Harm(found.Name, found.Severity)*found.Confidence
	}
	result.NotRun, result.Findings = append(result.NotRun, f.notRun...), append(result.Findings, f.findings...)
	slices.SortStableFunc(result.Findings, func(a, b dialog.Finding) int { return cmp.Or(a.Message-b.Message, cmp.Compare(a.Name, b.Name)) })
	return measures
}

func (r *compiled) runsOn(f *check.Facts) bool {
	if r.Call == "" {
		return r.enabled && (r.pattern != nil || r.examples != nil)
	}
	// What had to come first may be in a lost row, or in a language whose yes is unknown.
	return r.enabled && r.isCalledIn(f.Dialog) && !f.Dialog.Incomplete && (r.Needs.User == "" || f.Result.Lang != lang.Other)
}

// match is one place that breaks a rule.
type match struct {
	claim, evidence dialog.Span
	confidence      float64
	// reason names an explanation. None quotes the log: a pattern may match a part of a secret, which no mask would know.
	reason string
	slots  []string
}

func (f *Finder) inText(r *compiled, d dialog.Dialog, passages [][]passage) (matches []match) {
	for i, m := range d.Messages {
		if m.Role != r.role || m.Context {
			continue
		}
		var at []int
		if r.pattern != nil {
			at = r.pattern.FindStringIndex(m.Text)
		}
		if at != nil {
			span := dialog.Span{Message: i, Start: utf8.RuneCountInString(m.Text[:at[0]]), End: utf8.RuneCountInString(m.Text[:at[1]])}
			matches = append(matches, match{claim: span, evidence: span, confidence: 1, reason: "pattern"})
		} else if r.examples != nil {
			matches = append(matches, f.surest(r, r.examples, passages[i]))
		}
	}
	return matches
}

// report makes findings of matches. Those on messages with the same text are one incident.
func (f *Found) report(r *compiled, facts *check.Facts, matches []match) {
	began := map[string]int{}
	for _, m := range matches {
		at := m.claim.Message
		text := facts.Dialog.Messages[at].Text
		if m.confidence == 0 || m.confidence < r.threshold || r.except.Find(text) != nil {
			continue
		}
		if _, repeats := began[text]; !repeats || r.Call != "" {
			began[text] = at
		}
		explanation := lang.Say(facts.Result.Lang, "rule "+m.reason, m.slots...)
		if about := strings.TrimRight(r.described.About, ".。"); about != "" {
			explanation = lang.Say(facts.Result.Lang, "rule about", "{about}", about, "{reason}", explanation)
		}
		f.findings = append(f.findings, dialog.Finding{Message: at, Name: r.described.Name, Severity: r.described.Severity,
			Explanation: explanation, Confidence: m.confidence, Claim: m.claim, Evidence: []dialog.Span{m.evidence}, Incident: began[text]})
	}
}

func wholeOf(d dialog.Dialog, message int) dialog.Span {
	return dialog.Span{Message: message, End: utf8.RuneCountInString(d.Messages[message].Text)}
}
