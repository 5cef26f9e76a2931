//go:build cgo

package pipeline_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/pipeline/dialog"
)

// marked is a dialog with, for each message, the faults that it must have. A name that ends in ? may fire or not.
type marked struct {
	dialog.Dialog
	want [][]string
}

// parse reads dialogs that blank lines part. A line is a role, or "call", then any faults, " | " and the text.
func parse(text string) []marked {
	var all []marked
	for block := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		var d marked
		for line := range strings.SplitSeq(block, "\n") {
			head, said, _ := strings.Cut(line, " | ")
			fields := strings.Fields(head)
			m := dialog.Message{Role: dialog.Role(fields[0]), Text: said}
			if fields[0] == "call" {
				name, arguments, _ := strings.Cut(said, " ")
				m = dialog.Message{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{{Name: name, Arguments: arguments}}}
			}
			d.Messages, d.want = append(d.Messages, m), append(d.want, fields[1:])
		}
		all = append(all, d)
	}
	return all
}

func fixtures(t *testing.T, name string) []marked {
	content, err := os.ReadFile("../testdata/faults/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return parse(string(content))
}

func TestEachFaultFiresWhereMarkedAndNowhereElse(t *testing.T) {
	scorer := newScorer(t, "")
	for _, name := range fault.Names() {
		t.Run(name, func(t *testing.T) {
			for _, d := range fixtures(t, name) {
				result := score(t, scorer, d.Dialog)[0]
				for i, m := range d.Messages {
					missing := slices.DeleteFunc(slices.Clone(d.want[i]), func(name string) bool { return strings.HasSuffix(name, "?") })
					for _, f := range result.Findings {
						if f.Message != i {
							continue
						}
						if !slices.Contains(d.want[i], f.Name) && !slices.Contains(d.want[i], f.Name+"?") {
							t.Errorf("%q after %q: unexpected %s at %v", m.Text, d.Messages[i-1].Text, f.Name, f.Confidence)
						}
						missing = slices.DeleteFunc(missing, func(name string) bool { return name == f.Name })
						checkEvidence(t, d.Dialog, f)
					}
					if len(missing) > 0 {
						t.Errorf("%q: no %v", m.Text, missing)
					}
				}
			}
		})
	}
}

func checkEvidence(t *testing.T, d dialog.Dialog, f dialog.Finding) {
	t.Helper()
	if f.Severity == "" || f.Explanation == "" || len(f.Evidence) == 0 && f.Name != fault.RudeReply {
		t.Errorf("incomplete finding: %+v", f)
	}
	for _, span := range append(f.Evidence, f.Claim) {
		if span.Start > span.End || span.End > len([]rune(d.Messages[span.Message].Text)) {
			t.Errorf("%s: span %+v lies outside its message", f.Name, span)
		}
	}
}

func TestAnApologyLoopIsOneIncidentAndLowersTheScore(t *testing.T) {
	d := parse(`user | My refund is two weeks late.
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
		messages := score(t, newScorer(t, ""), parse(opening + reply)[0].Dialog)[0].Messages
		return messages[1].Reply.Consistency, messages[3].Reply.Consistency
	}
	first, same := consistency("My garden takes up most of my weekends.")
	_, other := consistency("Trains leave on the hour.")
	if first < 0.99 || same >= other || same < 0.6 {
		t.Errorf("the first reply has %v, one on its subject %v, and one on another %v", first, same, other)
	}
}

func TestATeamsOwnPhrases(t *testing.T) {
	d := parse("user | Code purple for my invoice, please.\nbot | Your invoice is under Billing, pal.")[0].Dialog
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
