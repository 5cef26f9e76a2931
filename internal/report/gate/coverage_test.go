package gate

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
	"dialogeval/pipeline/dialog"
)

type kind func(*runtest.Chat)

func sound(c *runtest.Chat) { c.Turns(0).NotRun(fault.ToolLoop, fault.PhantomAction) }

func calling(c *runtest.Chat) { c.Turns(0).Last().ToolCalls = []dialog.ToolCall{{Name: "track"}} }

func spanish(c *runtest.Chat) {
	c.Turns(0).NotRun(fault.RudeReply, fault.ToolLoop, fault.PhantomAction).Result.Lang = "other"
}

func silent(c *runtest.Chat) { c.User(0, "Where is it?").NoReply() }

// blank is an empty reply as the classic method scores it.
func blank(c *runtest.Chat) {
	c.Turns(0).User(0, "And the other?").Add(dialog.Message{Role: dialog.Bot}, dialog.MessageResult{Unscored: "no text"}).NotRun(fault.Names()...)
}

func byStaff(c *runtest.Chat) {
	c.User(0, "Hello?").Add(dialog.Message{Role: dialog.Agent, Text: "Hi."}, dialog.MessageResult{Transfer: true})
}

// mixed is a run of twenty dialogs, of which so many are odd and the rest usual.
func mixed(t *testing.T, usual, odd kind, odds int) []*store.Run {
	t.Helper()
	chats := make([]*runtest.Chat, 20)
	for i := range chats {
		if chats[i] = runtest.New(strconv.Itoa(i)); i < odds {
			odd(chats[i])
		} else {
			usual(chats[i])
		}
	}
	return runtest.Run(t, chats...)
}

func TestAVerdictRestsOnTheDialogsThatWereChecked(t *testing.T) {
	const (
		unanswered = "unanswered: 2 of 20 dialogs have a request that got no reply; coverage.max_unanswered_share allows 0.05"
		unchecked  = "unchecked: %d of 20 dialogs were not checked for %s (%s); coverage.max_unchecked_share allows 0.1"
		language   = "the dialog is in neither English nor Chinese"
	)
	score, ten := limits("mean_score: {min: 0.5}"), "quality_gates: {s: {cases: 10, metrics: {%s}}}"
	for i, c := range []struct {
		usual, odd kind
		odds       int
		gate, want string
	}{
		{sound, silent, 1, score, ""},
		{sound, silent, 2, score, unanswered},
		{sound, blank, 2, score, unanswered},
		{sound, silent, 2, score + "\ncoverage: {max_unanswered_share: 0.1}", ""},
		{sound, silent, 2, limits("no_reply_rate: {max: 0.1}"), ""},
		{sound, silent, 1, limits("no_reply_rate: {max: 0.01}"), "no_reply_rate: 0.05 is above the max of 0.01"},
		{sound, silent, 1, limits("any_fault_rate: {max: 0}"), "any_fault_rate: 0.05 is above the max of 0"},

		{sound, spanish, 2, limits("rude_reply_rate: {max: 0}"), ""},
		{sound, spanish, 3, limits("rude_reply_rate: {max: 0}"), fmt.Sprintf(unchecked, 3, "rude_reply_rate", language)},
		{sound, spanish, 3, limits("any_fault_rate: {max: 0}"), fmt.Sprintf(unchecked, 3, "any_fault_rate", language)},
		{sound, spanish, 19, limits("off_topic_rate: {max: 0}, score_p5: {min: 0.5}"), ""},
		{sound, calling, 1, limits("tool_loop_rate: {max: 0}"), ""},
		{sound, calling, 1, limits("phantom_action_rate: {max: 0}"),
			fmt.Sprintf(unchecked, 19, "phantom_action_rate", "the log would not show a missing tool call; if it does, score it with calls_logged: true")},
		{sound, func(c *runtest.Chat) { c.Turns(0).Solved(true) }, 1, limits("solved_rate: {min: 1}"), fmt.Sprintf(unchecked, 19, "solved_rate", "the outcome is unknown")},

		{sound, calling, 9, fmt.Sprintf(ten, "tool_loop_rate: {max: 0}"), "cases: too few cases: 9 dialogs, of the 10 needed; no more of the 20 read were checked for tool_loop_rate"},
		{sound, calling, 9, fmt.Sprintf(ten, "tool_loop_rate: {max: 0, cases: 9}"), ""},
		{sound, byStaff, 19, fmt.Sprintf(ten, "any_fault_rate: {max: 0}"), "cases: too few cases: 1 dialog, of the 10 needed; no more of the 20 read were checked for any_fault_rate"},
	} {
		if got := failures(Evaluate(summarise(t, mixed(t, c.usual, c.odd, c.odds), nil), gates(t, c.gate))); got != c.want {
			t.Errorf("case %d, under %s\nfails with %q\nwant %q", i, c.gate, got, c.want)
		}
	}
}

func TestRejectionsFailTheGate(t *testing.T) {
	s := summarise(t, mixed(t, sound, nil, 0), nil)
	s.Counts.Rejected, s.Counts.Duplicates, s.Rejections = 5, 1000, []store.Rejection{{File: "a.jsonl", Record: 2, Reason: "unknown role"}}
	const failed = "rejected: 5 of 25 records were rejected (the first is a.jsonl:2: unknown role); coverage.max_rejected_share allows "
	for settings, want := range map[string]string{
		"":                                    failed + "0.05",
		"run: {max_rejected_share: 0.2}":      "",
		"coverage: {max_rejected_share: 0.2}": "",
		"coverage: {max_rejected_share: 0}\nrun: {max_rejected_share: 1}": failed + "0",
	} {
		if got := failures(Evaluate(s, gates(t, limits("mean_score: {min: 0.5}")+"\n"+settings))); got != want {
			t.Errorf("under %q: %q, want %q", settings, got, want)
		}
	}
}

func TestAnOutageIsNoBaselineAndPassesNone(t *testing.T) {
	usual, outage := mixed(t, sound, nil, 0), mixed(t, sound, silent, 15)
	if got := failures(Evaluate(summarise(t, outage, usual), config.Config{})); !strings.Contains(got, "unanswered_rate: worse beyond noise") {
		t.Errorf("an outage fails with %q", got)
	}
	if got := failures(Evaluate(summarise(t, usual, outage), config.Config{})); got != "all: the baseline is no measure: 15 of 20 of its dialogs went unanswered" {
		t.Errorf("against an outage: %q", got)
	}
}

func TestADismissedRiskFailsNoGate(t *testing.T) {
	c := runtest.New("idiom").User(3, "This is killing me").Risk(false).Bot(0.9, "Sorry.").Fault(fault.MissedRisk, 0.9)
	var marks review.Set
	marks.Add(review.File{Marks: []review.Mark{{FindingID: c.Rows().Findings[0].ID, Verdict: review.FalseAlarm}}})
	s, err := summary.Compute(t.Context(), runtest.Run(t, c), summary.Options{Marks: &marks})
	if err != nil {
		t.Fatal(err)
	}
	for metrics, want := range map[string]string{
		"risk_detection_rate: {min: 0.9}, missed_risk_rate: {max: 0}": "",
		"risk_detection_rate: {min: 0.9, cases: 1}":                   "risk_detection_rate: no cases: no dialog has a risk message",
	} {
		if got := failures(Evaluate(s, gates(t, limits(metrics)))); got != want {
			t.Errorf("%s fails with %q, want %q", metrics, got, want)
		}
	}
}

func TestRunsWithGapsPassTheirSuggestedLimits(t *testing.T) {
	var earlier []*summary.Summary
	for _, odd := range []kind{silent, spanish, byStaff} {
		s := summarise(t, mixed(t, calling, odd, 8), nil)
		s.Counts.Rejected, s.SkippedFiles = 4, []string{"late.zip"}
		earlier = append(earlier, s)
	}
	text, err := Suggest(earlier)
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range earlier {
		if got := failures(Evaluate(s, gates(t, text))); got != "" {
			t.Errorf("run %d fails with %s under\n%s", i, got, text)
		}
	}
}
