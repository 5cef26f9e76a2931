package gate

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/runtest"
)

func named(t *testing.T, s *summary.Summary, metrics string) (markdown string, failures map[string]string) {
	t.Helper()
	c, err := config.Parse([]byte("quality_gates: {nightly: {metrics: {" + metrics + "}}}"))
	if err != nil {
		t.Fatal(err)
	}
	v := Evaluate(s, c)
	if err := v.NameFailing(t.Context(), s); err != nil {
		t.Fatal(err)
	}
	var report junitReport
	if err := xml.Unmarshal([]byte(v.JUnit()), &report); err != nil {
		t.Fatal(err)
	}
	failures = map[string]string{}
	for _, suite := range report.Suites {
		for _, test := range suite.Cases {
			if test.Failure != nil {
				failures[test.Class+" "+test.Name] = strings.TrimPrefix(test.Failure.Text, test.Failure.Message)
			}
		}
	}
	return v.Markdown(), failures
}

func TestAFailedRateNamesItsDialogs(t *testing.T) {
	s := summarise(t, runtest.Run(t,
		runtest.New("stray <b>").Turns(1).Fault(fault.OffTopic, 0.9).Solved(true),
		runtest.New("lost").Turns(1).Solved(false),
		runtest.New("both").Turns(1).Fault(fault.OffTopic, 0.9).Solved(false),
		runtest.New("fine").Turns(1).Solved(true),
		runtest.New("silent").Turns(1).Solved(true).User(1, "Hello?").NoReply(),
	), nil)
	markdown, got := named(t, s, "off_topic_rate: {max: 0.1}, solved_rate: {min: 0.9}, any_fault_rate: {max: 0.9}, mean_score: {min: 0.999}")
	want := map[string]string{
		"coverage unanswered":    "\n\n1 dialog:\nsilent",
		"nightly off_topic_rate": "\n\n2 dialogs:\nboth\nstray <b>",
		"nightly solved_rate":    "\n\n2 dialogs:\nboth\nlost",
		"nightly mean_score":     "",
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Errorf("the failures are %q", got)
	}
	if !strings.Contains(markdown, "min of 0.9\n  - 2 dialogs: both, lost\n") || strings.Contains(markdown, "<b>") {
		t.Error(markdown)
	}
}

func TestALongListIsCutAndCounted(t *testing.T) {
	s := summarise(t, night{dialogs: 300, offTopic: mostNamed + 30}.run(t), night{dialogs: 300}.run(t))
	_, got := named(t, s, "")
	lines := strings.Split(got["baseline off_topic_rate"], "\n")
	if len(lines) != 4+mostNamed || strings.Join(lines[2:6], " ") != "230 dialogs: 0 1 10" || lines[len(lines)-1] != "and 30 more" {
		t.Errorf("%q", lines)
	}
}
