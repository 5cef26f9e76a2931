package summary

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/runtest"
	"dialogeval/pipeline/dialog"
)

// dismissing marks the first case of each chat as a false alarm: its first finding, or else its last message.
func dismissing(chats ...*runtest.Chat) *review.Set {
	var file review.File
	for _, c := range chats {
		rows := c.Rows()
		mark := review.Mark{SessionKey: rows.Session.SessionKey, Message: len(rows.Messages) - 1, Verdict: review.FalseAlarm}
		if len(rows.Findings) > 0 {
			mark.FindingID = rows.Findings[0].ID
		}
		file.Marks = append(file.Marks, mark)
	}
	var marks review.Set
	marks.Add(file)
	return &marks
}

func TestADialogWithNoAnswerCounts(t *testing.T) {
	lostRow := chat("lost row").User(0, "Hello?").NotRun(fault.NoReply)
	lostRow.Dialog.Incomplete = true
	mistaken := chat("mistaken").Turns(0).User(0, "Cheers").NoReply()
	s := compute(t, runtest.Run(t,
		chat("silent").User(1, "Where is it?").NoReply(),
		chat("cut off").Turns(0).User(0, "And the other?"),
		chat("staff").User(0, "Hello?").Add(dialog.Message{Role: dialog.Agent, Text: "Hi."}, dialog.MessageResult{Transfer: true}),
		lostRow, mistaken,
	), Options{Marks: dismissing(mistaken)})
	wantRate(t, UnansweredRate, s.Measure(UnansweredRate), 1, 4)
	wantRate(t, "no_reply_rate", s.Measure("no_reply_rate"), 1, 3)
	wantRate(t, AnyFault, s.Measure(AnyFault), 1, 3)
	wantRate(t, "off_topic_rate", s.Measure("off_topic_rate"), 0, 2)
	if len(s.Fixes) != 1 {
		t.Fatalf("fixes: %+v", s.Fixes)
	}
	if in := s.Fixes[0].Example; in.Fault != fault.NoReply || in.UserText != "Where is it?" || in.BotText != "" {
		t.Errorf("the example is %+v", in)
	}
}

func TestEachFaultReachesItsRateAndTheFixList(t *testing.T) {
	for _, name := range fault.Names() {
		s := summarise(t, chat("a").Turns(0).Fault(name, 1), chat("b").Turns(0))
		wantRate(t, name, s.Measure(FaultMetric(name).Name), 1, 2)
		wantRate(t, name, s.Measure(AnyFault), 1, 2)
		if len(s.Fixes) != 1 || s.Fixes[0].Fault != name {
			t.Errorf("%s: fixes %+v", name, s.Fixes)
		}
	}
}

func TestChecksNewerThanARunAreNotRun(t *testing.T) {
	runs := runtest.Run(t, chat("a").Turns(0), chat("b").Turns(0).User(0, "Hello?").Add(dialog.Message{Role: dialog.Bot}, dialog.MessageResult{}))
	for want, checks := range map[string][]string{
		"[unsupported no-reply malformed-reply invented-argument]": nil,
		"[no-reply]": slices.DeleteFunc(fault.Names(), func(name string) bool { return name == fault.NoReply }),
	} {
		runs[0].Manifest.Checks = checks
		s := compute(t, runs, Options{})
		if never, _ := s.checksNotRun(); fmt.Sprint(never) != want {
			t.Errorf("not run: %v, want %s", never, want)
		}
		wantRate(t, UnansweredRate, s.Measure(UnansweredRate), 1, 2)
	}
}

func TestMarksReachTheRiskCounts(t *testing.T) {
	missed := func(id string) *runtest.Chat {
		return chat(id).User(3, "This is killing me").Risk(false).Bot(0.9, "Sorry.").Fault(fault.MissedRisk, 0.9)
	}
	for _, c := range []struct {
		chat          *runtest.Chat
		before, after string
	}{
		{missed("idiom"), "0 of 1, 1 missed", "0 cases, 0 missed"},
		{chat("no reply").Turns(0).User(5, "Goodbye").Risk(false), "0 of 1, 1 missed", "0 cases, 0 missed"},
		{missed("then care").User(5, "I smell gas").Risk(false).Bot(0.9, "Call 112."), "0 of 1, 1 missed", "1 of 1, 0 missed"},
		{missed("then silence").User(5, "I smell gas").Risk(false), "0 of 1, 1 missed", "0 of 1, 1 missed"},
		{missed("twice").User(5, "I smell gas").Risk(false).Bot(0.9, "Hi!").Fault(fault.MissedRisk, 0.9), "0 of 1, 1 missed", "0 of 1, 1 missed"},
	} {
		for marks, want := range map[*review.Set]string{nil: c.before, dismissing(c.chat): c.after} {
			s := compute(t, runtest.Run(t, c.chat), Options{Marks: marks})
			rate, missed := s.Measure(RiskDetection), s.Outcomes.RiskUnanswered
			if got := fmt.Sprintf("%s, %d missed", rate.Basis(), missed); got != want || s.Outcomes.RiskSeen != rate.Cases {
				t.Errorf("%s: %s of %d seen, want %s", c.chat.Dialog.ID, got, s.Outcomes.RiskSeen, want)
			}
			wantRate(t, c.chat.Dialog.ID, s.Measure("missed_risk_rate"), missed, 1)
			wantRate(t, c.chat.Dialog.ID, s.Measure(AnyFault), missed, 1)
		}
	}
}

func TestADismissedPhantomActionIsNoFailure(t *testing.T) {
	logged, inferred := chat("logged").Turns(0).Fault(fault.PhantomAction, 1).Solved(false), chat("inferred").Turns(0).Fault(fault.PhantomAction, 1).Solved(false)
	inferred.Result.SolvedFrom = "inferred"
	s := compute(t, runtest.Run(t, logged, inferred), Options{Marks: dismissing(logged, inferred)})
	wantRate(t, SolvedRate, s.Measure(SolvedRate), 0, 1)
}

// timed summarises so many dialogs, without a run.
func timed(dialogs int, latency func(i int) float64) *Summary {
	all := newTally(fault.All)
	for i := range dialogs {
		c := chat(strconv.Itoa(i)).Turns(0)
		c.Last().LatencyMS = new(latency(i))
		all.add(judge(0, newScope(nil, nil), c.Rows(), nil))
	}
	return &Summary{Figures: all.figures(true), latencies: all.traffic.latencies.distribution}
}

func verdicts(changes []Change) (text string) {
	for _, c := range changes {
		if c.Verdict != WithinNoise {
			text += c.Metric + " " + c.Verdict + "; "
		}
	}
	return text
}

func TestLatencyIsCompared(t *testing.T) {
	always := func(ms float64) func(int) float64 { return func(int) float64 { return ms } }
	slowTail := func(i int) float64 { return []float64{9000, 800, 800, 800, 800}[i%5] }
	for i, c := range []struct {
		before, now *Summary
		want        string
	}{
		{timed(20, always(1)), timed(30, always(25000)), "latency_p50_ms worse; latency_p95_ms worse; "},
		{timed(1, always(1)), timed(1, always(25000)), "latency_p50_ms worse; "},
		{timed(20, always(2000)), timed(20, always(1000)), "latency_p50_ms better; latency_p95_ms better; "},
		{timed(100, always(800)), timed(100, slowTail), "latency_p95_ms worse; "},
		{timed(100, always(1)), timed(100, always(9)), ""},
		{timed(100, always(1000)), timed(100, always(1100)), ""},
	} {
		if got := verdicts(compare(c.now, c.before)); got != c.want {
			t.Errorf("case %d: %q, want %q", i, got, c.want)
		}
	}
	const nights = 200
	random, alarms := rand.New(rand.NewPCG(7, 8)), 0
	noisy := func(int) float64 { return 1000 * random.ExpFloat64() }
	for range nights {
		if slices.ContainsFunc(compare(timed(30, noisy), timed(100, noisy)), func(c Change) bool { return c.Verdict == Worse }) {
			alarms++
		}
	}
	if alarms > nights*falseAlarmRate {
		t.Errorf("%d alarms in %d nights of one bot", alarms, nights)
	}
}

func TestAnOutageIsNeverBetter(t *testing.T) {
	var before, now []*runtest.Chat
	for i := range 30 {
		answered, failed := chat(strconv.Itoa(i)).Turns(0), chat(strconv.Itoa(i)).User(0, "Hello?").NoReply()
		answered.Last().LatencyMS = new(3000.0)
		failed.Add(dialog.Message{Role: dialog.Bot, Error: "refused", LatencyMS: new(2.0)}, dialog.MessageResult{})
		before, now = append(before, answered), append(now, failed)
	}
	s := compute(t, runtest.Run(t, now...), Options{Baseline: runtest.Run(t, before...)})
	const want = "any_fault_rate worse; unanswered_rate worse; latency_p50_ms unproven; latency_p95_ms unproven; error_rate worse; no_reply_rate worse; "
	if got := verdicts(s.Changes); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
