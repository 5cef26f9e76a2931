package gate

import (
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/runtest"
)

func TestRegressionsAreCheckedByName(t *testing.T) {
	played := func(id, name string) *runtest.Chat { return runtest.New(id).Meta("expect_no=" + name).Turns(1) }
	verdictOn := func(chats ...*runtest.Chat) (Verdict, string) {
		s, err := summary.Compute(t.Context(), runtest.Run(t, chats...), summary.Options{})
		if err != nil {
			t.Fatal(err)
		}
		v, results := Evaluate(s, config.Default()), []string{}
		for _, c := range v.Checks {
			if c.Suite == RegressionSuite {
				results = append(results, c.Name+" "+string(c.Status))
			}
		}
		return v, strings.Join(results, ", ")
	}
	unseen := played("unseen", fault.ToolLoop).NotRun(fault.ToolLoop)
	v, got := verdictOn(
		played("any", "any").Fault(fault.ToneDeaf, 0.9), played("back", fault.ReAsk).Fault(fault.ReAsk, 0.9), played("gone", fault.ReAsk).Fault(fault.ToneDeaf, 0.9),
		played("milestone", fault.ReAsk).Solved(false), played("off", fault.ReAsk).NotRun(fault.ReAsk), played("silent", fault.ReAsk).Meta("end_reason=unanswered"),
		played("typo", "reask"), unseen, runtest.New("other").Turns(1).Fault(fault.ReAsk, 0.9),
	)
	if want := "any FAIL, back FAIL, gone pass, milestone FAIL, off FAIL, silent FAIL, typo FAIL, unseen skipped"; got != want {
		t.Errorf("checks are %s", got)
	}
	if !strings.Contains(v.Markdown(), "FAIL back: re-ask is back, at message 1") || !strings.Contains(v.JUnit(), `classname="regression" name="back"`) {
		t.Errorf("%s\n%s", v.Markdown(), v.JUnit())
	}
	if _, got := verdictOn(unseen); got != "unseen skipped, all FAIL" {
		t.Errorf("with nothing checked: %s", got)
	}
}
