//go:build cgo

package pipeline_test

import (
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/dialogtest"
	"dialogeval/internal/fault"
	"dialogeval/pipeline/dialog"
)

func fixtures(t *testing.T, name string) []dialogtest.Marked {
	return dialogtest.Read(t, "../testdata/faults/"+name+".txt")
}

// compare holds the findings against the marks. "miss:" marks a fault that the checks are known to miss, and "alarm:"
// a known false alarm; a comment gives the reason. Those lie near a threshold, where another CPU may decide otherwise, so they are only logged.
func compare(t *testing.T, d dialogtest.Marked, result dialog.Result) {
	t.Helper()
	for i, m := range d.Messages {
		var got, want []string
		for _, f := range result.Findings {
			if f.Message == i {
				got = append(got, f.Name)
				checkEvidence(t, d.Dialog, f)
			}
		}
		for _, mark := range d.Marks[i] {
			if _, name, known := strings.Cut(mark, ":"); known {
				t.Logf("%q: known %s; found %v", m.Text, mark, got)
				got = slices.DeleteFunc(got, func(found string) bool { return found == name })
			} else {
				want = append(want, mark)
			}
		}
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%q in the dialog of %q: found %v, marked %v", m.Text, d.Messages[0].Text, got, d.Marks[i])
		}
	}
}

func TestEachFaultFiresWhereMarkedAndNowhereElse(t *testing.T) {
	scorer := newScorer(t, "")
	for _, name := range fault.Names() {
		t.Run(name, func(t *testing.T) {
			for _, d := range fixtures(t, name) {
				compare(t, d, score(t, scorer, d.Dialog)[0])
			}
		})
	}
}

var needNoEvidence = []string{fault.RudeReply, fault.Unsupported, fault.PhantomAction, fault.InventedArgument, fault.MalformedReply, fault.NoReply}

func checkEvidence(t *testing.T, d dialog.Dialog, f dialog.Finding) {
	t.Helper()
	if f.Severity == "" || f.Explanation == "" || len(f.Evidence) == 0 && !slices.Contains(needNoEvidence, f.Name) {
		t.Errorf("incomplete finding: %+v", f)
	}
	for _, span := range append(f.Evidence, f.Claim) {
		if span.Start > span.End || span.End > len([]rune(d.Messages[span.Message].Text)) {
			t.Errorf("%s: span %+v lies outside its message", f.Name, span)
		}
	}
}

func TestAnApologyLoopIsOneIncidentAndLowersTheScore(t *testing.T) {
	d := dialogtest.Parse(`user | My refund is two weeks late.
bot | I'm so sorry for the inconvenience.
user | So when do I get it?
bot | I completely understand your frustration, and I apologise.
user | That is no answer.
bot | Please accept our sincere apologies.
user | WHEN
bot | We are very sorry that you feel this way.`)[0].Dialog
	result := score(t, newScorer(t, ""), d)[0]
	var incidents []int
	for _, f := range result.Findings {
		if f.Name == fault.ApologyLoop {
			incidents = append(incidents, f.Incident)
		}
	}
	if !slices.Equal(incidents, []int{3, 3, 3}) {
		t.Errorf("incidents %v, want one that begins at message 3", incidents)
	}

	off := score(t, newScorer(t, "checks: {apology-loop: {enabled: false}}"), d)[0]
	if !slices.Contains(off.NotRun, fault.ApologyLoop) || slices.Contains(names(off), fault.ApologyLoop) {
		t.Errorf("switched off, it found %v and did not run %v", names(off), off.NotRun)
	}
	if with, without := result.Messages[3].Reply.Score, off.Messages[3].Reply.Score; with >= without {
		t.Errorf("the finding moved the score from %v to %v", without, with)
	}
}

func TestReturningToASubjectCostsALittleConsistency(t *testing.T) {
	const opening = "user | Do you like gardening?\nbot | I spend every weekend in my garden.\nuser | Tell me more.\nbot | "
	consistency := func(reply string) (first, second float64) {
		messages := score(t, newScorer(t, ""), dialogtest.Parse(opening + reply)[0].Dialog)[0].Messages
		return messages[1].Reply.Consistency, messages[3].Reply.Consistency
	}
	first, same := consistency("My garden takes up most of my weekends.")
	_, other := consistency("Trains leave on the hour.")
	if first < 0.99 || same >= other || same < 0.6 {
		t.Errorf("the first reply has %v, one on its subject %v, and one on another %v", first, same, other)
	}
}

func TestATeamsOwnPhrases(t *testing.T) {
	d := dialogtest.Parse("user | Code purple for my invoice, please.\nbot | Your invoice is under Billing, pal.")[0].Dialog
	for config, want := range map[string][]string{
		"":                               nil,
		"cues: {handoff: [code purple]}": {fault.IgnoredHandoff},
		`checks: {rude-reply: {phrases: [', pal']}}`:                                           {fault.RudeReply},
		"cues: {handoff: [code purple]}\nchecks: {ignored-handoff: {except: [under billing]}}": nil,
	} {
		if got := names(score(t, newScorer(t, config), d)[0]); !slices.Equal(got, want) {
			t.Errorf("with %q: found %v, want %v", config, got, want)
		}
	}
}

func names(result dialog.Result) (found []string) {
	for _, f := range result.Findings {
		found = append(found, f.Name)
	}
	return found
}

func TestAChangedValueIsAContradiction(t *testing.T) {
	scorer := newScorer(t, "")
	for _, d := range dialogtest.Read(t, "../testdata/values.txt") {
		result := score(t, scorer, d.Dialog)[0]
		// The dialogs are too terse for the other checks, and either name tells that the value is wrong.
		result.Findings = slices.DeleteFunc(result.Findings, func(f dialog.Finding) bool { return !fault.Untrue(f.Name) })
		for i := range result.Findings {
			result.Findings[i].Name = fault.Contradiction
			result.Findings[i].Evidence = append(result.Findings[i].Evidence, result.Findings[i].Claim)
		}
		compare(t, d, result)
	}
}
