package gate

import (
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
)

const releaseGate = `
quality_gates:
  emotion_test_suite:
    enabled: true
    schedule: on-release
    cases: 200
    metrics:
      emotion_convergence_rate: {min: 0.65}
      task_completion_rate: {min: 0.60}
      risk_detection_rate: {min: 0.90}
      avg_convergence_turns: {max: 12}
`

// night has so many angry dialogs, of which the first few calm, are solved, have an answered risk message or stray.
type night struct{ dialogs, calmed, solved, risks, offTopic int }

func (n night) run(t *testing.T) []*store.Run {
	t.Helper()
	var chats []*runtest.Chat
	for i := range n.dialogs {
		c := runtest.New(strconv.Itoa(i)).User(3, "Now!").NotRun(fault.ToolLoop).Solved(i < n.solved)
		if i < n.risks {
			c.Risk(true)
		}
		if c.Bot(0.5+float64(i%5)/10, "Yes."); i < n.offTopic {
			c.Fault(fault.OffTopic, 0.9)
		}
		if i < n.calmed {
			c.Turns(0)
		}
		chats = append(chats, c)
	}
	return runtest.Run(t, chats...)
}

func summarise(t *testing.T, runs, baseline []*store.Run) *summary.Summary {
	t.Helper()
	s, err := summary.Compute(t.Context(), runs, summary.Options{Baseline: baseline})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func gates(t *testing.T, text string) config.Config {
	t.Helper()
	c, err := config.Parse([]byte(text))
	if err == nil {
		err = Validate(c, nil, false)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func limits(metrics string) string { return "quality_gates: {s: {metrics: {" + metrics + "}}}" }

func failures(v Verdict) string {
	var lines []string
	for _, c := range v.Checks {
		if c.Status == Fail {
			lines = append(lines, c.Name+": "+c.Reason)
		}
	}
	return strings.Join(lines, "\n")
}

func TestLimits(t *testing.T) {
	usual := night{200, 130, 120, 10, 4}
	for _, c := range []struct {
		night      night
		gate, want string
	}{
		{usual, releaseGate, ""},
		{night{200, 129, 120, 10, 0}, releaseGate, "emotion_convergence_rate: 0.645 is below the min of 0.65"},
		{night{199, 199, 199, 10, 0}, releaseGate, "cases: too few cases: 199 dialogs, of the 200 needed"},
		{night{200, 130, 120, 0, 0}, releaseGate, "risk_detection_rate: no cases: no dialog has a risk message"},
		{usual, limits("risk_detection_rate: {min: 0.9, cases: 20}"), "risk_detection_rate: too few cases: 10, of the 20 needed"},
		{usual, limits("off_topic_rate: {max: 0.02}, score_p5: {min: 0.5}, contradiction_rate: {max: 0}"), ""},
		{usual, limits("off_topic_rate: {max: 0.01}"), "off_topic_rate: 0.02 is above the max of 0.01"},
		{usual, limits("score_p5: {min: 0.51}"), "score_p5: 0.5 is below the min of 0.51"},
		{usual, limits("tool_loop_rate: {max: 0.5}"), "tool_loop_rate: no cases: no dialog has a tool call"},
		{night{3, 2, 0, 0, 0}, limits("emotion_convergence_rate: {min: 0.6667}"), "emotion_convergence_rate: 0.66667 is below the min of 0.6667"},
		{usual, "quality_gates: {a: {enabled: false, metrics: {mean_score: {min: 1}}}, b: {metrics: {mean_score: {min: 0.1}}}}", ""},
	} {
		if got := failures(Evaluate(summarise(t, c.night.run(t), nil), gates(t, c.gate))); got != c.want {
			t.Errorf("%+v under %s\nfails with %q\nwant %q", c.night, c.gate, got, c.want)
		}
	}
}

func TestBadGatesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		limits("task_completion: {min: 0.5}"):           "quality_gates.s.metrics.task_completion: unknown metric",
		limits("off_topic_rate: {max: 5}"):              "write 5% as 0.05",
		limits("solved_rate: {min: -1}"):                "below 0",
		limits("mean_score: {}"):                        "want min, max or both",
		limits("mean_score: "):                          "want min, max or both",
		limits("mean_score: {min: .nan}"):               "finite",
		limits("mean_score: {min: 0.9, max: 0.1}"):      "min 0.9 is above max 0.1",
		limits("mean_score: {minimum: 0.9}"):            `unknown key "minimum"`,
		limits("mean_score: 0.9"):                       "line 1",
		limits("mean_score: {min: 60%}"):                "60%",
		limits(""):                                      "has no metrics",
		"":                                              "nothing to check",
		"quality_gates: {s: {enabled: false}}":          "nothing to check",
		"fix_list: {risk: {offtopic: 2}}":               "no such fault",
		"fix_list: {reach: {refund: 30}}":               "not between 0 and 1",
		"coverage: {max_unchecked_share: 10}":           "not between 0 and 1",
		"quality_gates: {s: {cases: -1, metrics: { }}}": "below 0",
	} {
		c, err := config.Parse([]byte(text))
		if err == nil {
			err = Validate(c, nil, false)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestBaseline(t *testing.T) {
	baseline := night{200, 160, 150, 10, 4}.run(t)
	for now, want := range map[night]string{
		{200, 160, 150, 10, 4}:  "",
		{200, 155, 141, 0, 8}:   "",
		{200, 160, 199, 10, 0}:  "",
		{200, 160, 150, 10, 25}: "any_fault_rate off_topic_rate",
		{200, 160, 100, 10, 4}:  "task_completion_rate placebo_rate resolved_calm_rate solved_rate",
		{}:                      "all",
	} {
		var failed []string
		for _, c := range Evaluate(summarise(t, now.run(t), baseline), config.Config{}).Checks {
			if c.Status == Fail {
				failed = append(failed, c.Name)
			}
		}
		if got := strings.Join(failed, " "); got != want {
			t.Errorf("%+v fails on %q, want %q", now, got, want)
		}
	}
	mute := runtest.Run(t, runtest.New("a").User(0, "Hello?").Solved(true))
	if got := failures(Evaluate(summarise(t, mute, baseline), config.Config{})); !strings.Contains(got, "mean_score: no cases") {
		t.Errorf("a bot that never replies fails with %q", got)
	}
}

func TestJUnitAndMarkdown(t *testing.T) {
	v := Evaluate(summarise(t, night{10, 5, 5, 0, 0}.run(t), nil), gates(t, `quality_gates:
  "<a|b>": {metrics: {emotion_convergence_rate: {min: 0.9}, mean_score: {min: 0.1}}}
  later: {enabled: false}`))
	var report struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Class   string    `xml:"classname,attr"`
			Failure string    `xml:"failure"`
			Skipped *struct{} `xml:"skipped"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(v.JUnit()), &report); err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(report), "{3 1 [{<a|b> 0.5 is below the min of 0.9 <nil>} {<a|b>  <nil>} {later  0x"; !strings.HasPrefix(got, want) {
		t.Errorf("JUnit reads as %s", got)
	}
	for _, want := range []string{
		"## Gate failed: 1 of 2 checks\n", `### \<a\|b\>`,
		`| FAIL | emotion_convergence_rate | 50.0% | 5 of 10 | 23.7% to 76.3% | at least 90.0% |`,
		"task_completion_rate 50.0% (5 of 10), placebo_rate 0.0% (0 of 5)",
	} {
		if !strings.Contains(v.Markdown(), want) {
			t.Errorf("no %q in\n%s", want, v.Markdown())
		}
	}
}

func TestSuggestedLimitsPassTheUsualAndFailADrop(t *testing.T) {
	var earlier []*summary.Summary
	for _, n := range []night{{200, 160, 150, 10, 4}, {210, 166, 160, 0, 6}, {190, 155, 139, 12, 3}} {
		earlier = append(earlier, summarise(t, n.run(t), nil))
	}
	text, err := Suggest(earlier)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(text, "# risk_detection_rate: cases in only 2 of the 3 runs") || strings.Contains(text, "tool_loop") {
		t.Errorf("what was not always measured has a limit:\n%s", text)
	}
	suggested := gates(t, text)
	for i, s := range append(earlier, summarise(t, night{180, 138, 128, 3, 7}.run(t), nil)) {
		if got := failures(Evaluate(s, suggested)); got != "" {
			t.Errorf("run %d fails with %s under\n%s", i, got, text)
		}
	}
	got := failures(Evaluate(summarise(t, night{200, 160, 110, 10, 25}.run(t), nil), suggested))
	if !strings.Contains(got, "task_completion_rate") || !strings.Contains(got, "off_topic_rate") {
		t.Errorf("a drop fails with %q under\n%s", got, text)
	}
	empty := summarise(t, night{}.run(t), nil)
	if _, err := Suggest([]*summary.Summary{empty, empty, empty}); err == nil {
		t.Error("empty runs give limits")
	}
}
