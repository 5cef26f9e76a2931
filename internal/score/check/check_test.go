package check

import (
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/dialogtest"
	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

// unread gives the facts of a dialog that no network has read.
func unread(d dialog.Dialog) *Facts {
	f := &Facts{Dialog: d, Result: &dialog.Result{Lang: lang.Of(d.Messages[0].Text), Messages: make([]dialog.MessageResult, len(d.Messages))}}
	for i, m := range d.Messages {
		f.Texts, f.Read.Messages = append(f.Texts, lang.Read(m.Text)), append(f.Read.Messages, nil)
		if in := tagger.Prepare(m, f.Texts[i]); in != nil {
			f.Read.Messages[i] = &tagger.Reading{Input: in, IsReply: m.Role == dialog.Bot, LastBot: none}
		}
		f.Result.Messages[i].Transfer = slices.ContainsFunc(m.ToolCalls, tool.IsTransfer)
	}
	f.Linked = link.Read(d, f.Texts)
	return f
}

func conclude(t *testing.T, settings string, f *Facts, suspicions ...suspicion) ([]dialog.Finding, []Measures) {
	t.Helper()
	parsed, err := config.Parse([]byte(settings))
	if err != nil {
		t.Fatal(err)
	}
	measures := NewSuite(parsed.Scoring).Conclude(&Review{Facts: f, models: &fitted.Set{}, suspicions: suspicions})
	return f.Result.Findings, measures
}

func TestPlainChecksFireWhereMarkedAndNowhereElse(t *testing.T) {
	for _, c := range all {
		if c.find == nil {
			continue
		}
		for _, d := range dialogtest.Read(t, "../../../testdata/faults/"+c.name+".txt") {
			findings, _ := conclude(t, "", unread(d.Dialog))
			for i, m := range d.Messages {
				found := slices.ContainsFunc(findings, func(f dialog.Finding) bool { return f.Message == i && f.Name == c.name })
				if found != slices.Contains(d.Marks[i], c.name) {
					t.Errorf("%s is %v for %q in the dialog of %q", c.name, found, m.Text, d.Messages[0].Text)
				}
			}
		}
	}
}

func TestNothingFollowsFromALostRow(t *testing.T) {
	d := dialogtest.One("user | Cancel it.\ncall | cancel {\"order_id\":\"A771\"}\ntool | Error: not found\nbot |")
	if findings, _ := conclude(t, "", unread(d)); len(findings) != 2 {
		t.Fatalf("the whole dialog has %+v", findings)
	}
	d.Incomplete = true
	if findings, _ := conclude(t, "", unread(d)); len(findings) > 0 {
		t.Errorf("the incomplete dialog has %+v", findings)
	}
}

const refund = "user | Refund it.\ncall | refund {}\ntool | Error: **timeout**\nbot | It **cannot** wait, so I have refunded it."

func suspected(name string, confidence float64) suspicion {
	f := unread(dialogtest.One(refund))
	return suspicion{name: name, confidence: confidence, claim: f.whole(3), evidence: []dialog.Span{f.whole(2)}}
}

func TestAWeakSuspicionOnlyLowersTheScore(t *testing.T) {
	findings, measures := conclude(t, "", unread(dialogtest.One(refund)), suspected(fault.OffTopic, 0.25), suspected(fault.Contradiction, 0.25))
	if want := (Measures{0.8, 0.75}); len(findings) > 0 || measures[3] != want {
		t.Errorf("got %+v and %+v, want no finding and %+v", findings, measures[3], want)
	}
}

func TestACheckThatIsOffOrExceptedChangesNoScore(t *testing.T) {
	for _, settings := range []string{"checks: {off-topic: {enabled: false}}", "checks: {off-topic: {except: [refunded]}}"} {
		if findings, measures := conclude(t, settings, unread(dialogtest.One(refund)), suspected(fault.OffTopic, 0.99)); len(findings) > 0 || measures[3] != (Measures{1, 1}) {
			t.Errorf("with %s: %+v and %+v", settings, findings, measures[3])
		}
	}
}

func TestAnUntrueReplyCountsOnceAndItsProofExplainsIt(t *testing.T) {
	proof := suspected(fault.PhantomAction, 0.96)
	proof.proven, proof.reason, proof.working = true, string(link.FailedCall), []string{"refund"}
	findings, measures := conclude(t, "", unread(dialogtest.One(refund)), suspected(fault.Contradiction, 0.984375), suspected(fault.Unsupported, 0.7), proof)
	const want = "The reply says “It cannot wait, so I have refunded it.”, but the call of refund failed with “Error: timeout”."
	if len(findings) != 1 || findings[0].Name != fault.PhantomAction || findings[0].Explanation != want || measures[3].Consistency != 0.015625 {
		t.Errorf("got %+v and %+v", findings, measures[3])
	}
}

func TestEveryFaultHasACheckAndEveryRuleAnExplanation(t *testing.T) {
	var names []string
	for _, c := range all {
		names = append(names, c.name)
	}
	if !slices.Equal(names, fault.Names()) {
		t.Errorf("the checks are %v, and the faults %v", names, fault.Names())
	}
	for _, rule := range link.Rules {
		if names = append(names, string(rule)); fitted.BuiltIn().Rules[string(rule)] == 0 {
			t.Errorf("%s has no fitted precision", rule)
		}
	}
	for _, language := range lang.Languages {
		for _, name := range names {
			if said := lang.Say(language, name); name != fault.MalformedReply && (said == "" || strings.Count(said, "{") != strings.Count(said, "}")) {
				t.Errorf("%s has the explanation %q in %s", name, said, language)
			}
		}
	}
}
