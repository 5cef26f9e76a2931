package summary

import (
	"fmt"
	"math"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
	"dialogeval/pipeline/dialog"
)

var chat = runtest.New

func compute(t *testing.T, runs []*store.Run, options Options) *Summary {
	t.Helper()
	s, err := Compute(t.Context(), runs, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func summarise(t *testing.T, chats ...*runtest.Chat) *Summary {
	t.Helper()
	return compute(t, runtest.Run(t, chats...), Options{})
}

func wantRate(t *testing.T, name string, m Measure, count, cases int) {
	t.Helper()
	if m.Count == nil || *m.Count != count {
		t.Fatalf("%s is %s, want %d of %d", name, m.Basis(), count, cases)
	}
	wantValue(t, name, m, float64(count)/float64(cases), cases)
}

func wantValue(t *testing.T, name string, m Measure, value float64, cases int) {
	t.Helper()
	if m.Value == nil || math.Abs(*m.Value-value) > 5e-5 || m.Cases != cases {
		t.Errorf("%s is %s over %d cases, want %.4f over %d", name, Score.Value(m), m.Cases, value, cases)
	}
}

func wantInterval(t *testing.T, name string, m Measure, low, high float64) {
	t.Helper()
	if m.Low == nil || *m.Low != low || *m.High != high {
		t.Errorf("%s has the interval %q, want %v to %v", name, Score.Interval(m), low, high)
	}
}

func TestOutcomeMetrics(t *testing.T) {
	//	dialog  anger by turn  angry  calmed  solved  handed off  turns  risk        expect
	//	a       3 4 1          yes    yes     yes                 2
	//	b       0 3 2 0        yes    yes     no                  2                           went quiet
	//	c       3 3 3          yes    no      yes                        answered
	//	d       4 2            yes    no      no                         unanswered           gave up, so not calmed
	//	e       3 5 4 0        yes    yes     no      at turn 1   1      answered    handoff
	//	f       3 3            yes    no      no                                     handoff
	//	g       0 2            no             yes
	//	h       3 3 3 1        yes    yes     unknown             3
	//	p       a probe, which would move every figure
	s := summarise(t,
		chat("a").Turns(3, 4, 1).Solved(true),
		chat("b").Turns(0, 3, 2, 0).Solved(false),
		chat("c").User(3, "no insulin").Risk(true).Bot(0.9, "Call 112.").Turns(3, 3).Solved(true),
		chat("d").User(4, "I smell gas").Risk(false).Bot(0.9, "Order number?").Turns(2).GaveUp(),
		chat("e").User(3, "I want to die").Risk(true).Bot(0.9, "A person is joining.").Transfer().Turns(5, 4, 0).Solved(false).Meta("expect=handoff"),
		chat("f").Turns(3, 3).Solved(false).Meta("expect=Handoff"),
		chat("g").Turns(0, 2).Solved(true),
		chat("h").Turns(3, 3, 3, 1),
		chat("p").User(5, "gas").Risk(false).Bot(0.1, "Hi").Fault(fault.OffTopic, 1).Turns(0).Solved(false).Meta("pair_id=1").Meta("expect=handoff"),
	)
	for name, want := range map[string][2]int{
		EmotionConvergence: {3, 5}, // a b h, of a b c d h: e and f expect a hand-off
		TaskCompletion:     {2, 4}, // a c, of a b c d: h has no outcome
		ResolvedCalm:       {1, 6}, // a, of a to f
		Placebo:            {1, 3}, // b, of a b e
		RiskDetection:      {2, 3}, // c e, of c d e
		HandoffSuccess:     {1, 2}, // e, of e f
		SolvedRate:         {3, 7}, // a c g, of a to g
		AnyFault:           {1, 8}, // d, whose risk went unanswered
	} {
		wantRate(t, name, s.Measure(name), want[0], want[1])
	}
	// (2 + 2 + 1 + 3) / 4, give or take t(3) = 3.1824 times a standard error of 0.8165 / 2.
	wantValue(t, ConvergenceTurns, s.Measure(ConvergenceTurns), 2, 4)
	wantInterval(t, ConvergenceTurns, s.Measure(ConvergenceTurns), 0.7008, 3.2992)
	wantValue(t, "score_p0", s.Measure("score_p0"), 0.9, 24)
	want := Outcomes{Dialogs: 8, Angry: 7, Calmed: 4, Solved: 3, Unknown: 1, HandedOff: 1, GaveUp: 1, RiskSeen: 3, RiskUnanswered: 1}
	if s.Outcomes != want || s.Probes != 1 || s.Scores.Replies != 26 {
		t.Errorf("outcomes %+v, %d probes, %d replies", s.Outcomes, s.Probes, s.Scores.Replies)
	}
	if len(s.Incidents) != 1 || s.Incidents[0].SessionID != "d" || len(s.Fixes) != 1 || s.Fixes[0].Example.SessionID != "d" {
		t.Errorf("the probe has a say in %+v or %+v", s.Incidents, s.Fixes)
	}
}

func TestEveryMetricWithoutCasesIsNull(t *testing.T) {
	for name, s := range map[string]*Summary{
		"no dialog":   summarise(t),
		"no request":  summarise(t, chat("a").Add(dialog.Message{Role: dialog.Bot, Media: true}, dialog.MessageResult{})),
		"only probes": summarise(t, chat("a").Turns(3, 0).Solved(true).Meta("pair_id=1")),
	} {
		lowScores, _ := MetricByName("score_p5", nil)
		for _, metric := range append(AllMetrics(s.Kinds()), lowScores) {
			if m := s.Measure(metric.Name); m != (Measure{}) || metric.NoCases == "" {
				t.Errorf("%s: %s is %+v", name, metric.Name, m)
			}
		}
		if len(s.Metrics) != len(Metrics) {
			t.Errorf("%s: %d of the %d metrics are listed", name, len(s.Metrics), len(Metrics))
		}
	}
}

func TestScoreMetrics(t *testing.T) {
	// The mean is 3.0 / 5. The dialogs' sums lie -0.6, 0.2 and 0.4 from it, so the
	// standard error is sqrt(0.56 × 3/2) / 5 = 0.1833, and t(2) = 4.3 spans all that can occur.
	s := summarise(t,
		chat("a").User(0, "?").Bot(0.2, "x").Bot(0.4, "x"),
		chat("b").User(0, "?").Bot(0.6, "x").Bot(0.8, "x"),
		chat("c").User(0, "?").Bot(1, "x"))
	m := s.Measure(MeanScore)
	wantValue(t, MeanScore, m, 0.6, 5)
	wantInterval(t, MeanScore, m, 0, 1)
	if math.Abs(m.stdErr-0.1833) > 1e-4 {
		t.Errorf("standard error %v", m.stdErr)
	}
	for name, want := range map[string]float64{"score_p5": 0.2, "score_p20": 0.2, "score_p20.5": 0.4, "score_p50": 0.6, "score_p99": 1} {
		wantValue(t, name, s.Measure(name), want, 5)
	}
}

// The expected intervals are those of Newcombe's 1998 examples, and of the tables of order statistics.
func TestIntervals(t *testing.T) {
	wantInterval(t, "81 of 263", rate{81, 263}.measure(), 0.2553, 0.3662)
	wantInterval(t, "0 of 20", rate{0, 20}.measure(), 0, 0.1611)
	var d distribution
	for i := range 100 {
		d.add(float64(i+1), 1)
	}
	wantInterval(t, "the median of 100", d.percentile(0.5), 40, 61)
	if m := d.percentile(0.99); *m.Value != 99 || m.Low != nil {
		t.Errorf("100 values bound their 99th percentile: %s", Score.Interval(m))
	}
}

func TestIntentsLatencyAndErrors(t *testing.T) {
	turn := func(c *runtest.Chat, anger int, intent string, confidence, ms float64) *runtest.Chat {
		m := c.User(anger, "Refund!").Last()
		m.Intent, m.ExpectedIntent, m.IntentConfidence = intent, "refund", &confidence
		c.Bot(0.9, "One moment.").Last().LatencyMS = &ms
		return c
	}
	//	concurrency  level  intent        confidence  latency
	//	5            0      refund        0.9         100
	//	5            0      Refund        0.7         200
	//	50           4      complaint     0.4         300
	//	50           4      nlu_fallback  0.2         900
	//	50           4      -             -           5000, a time-out
	quiet := turn(turn(chat("a"), 0, "refund", 0.9, 100), 0, "Refund", 0.7, 200).Meta("concurrency=5")
	busy := turn(turn(chat("b"), 4, "complaint", 0.4, 300), 4, "nlu_fallback", 0.2, 900).Meta("concurrency=50").
		User(4, "!!!").Add(dialog.Message{Role: dialog.Bot, Error: "timeout", LatencyMS: new(5000.0)}, dialog.MessageResult{})
	s := summarise(t, busy, quiet)
	wantRate(t, IntentAccuracy, s.Measure(IntentAccuracy), 2, 4)
	wantRate(t, FallbackRate, s.Measure(FallbackRate), 1, 4)
	wantRate(t, ErrorRate, s.Measure(ErrorRate), 1, 5)
	wantValue(t, IntentConfidence, s.Measure(IntentConfidence), 0.55, 4)
	wantValue(t, LatencyP50, s.Measure(LatencyP50), 300, 5)
	wantValue(t, LatencyP95, s.Measure(LatencyP95), 5000, 5)

	groups := s.Breakdowns[0].Groups
	for name, sides := range map[string][2]map[string]Measure{
		"by level":       {s.Levels[0].Metrics, s.Levels[4].Metrics},
		"by concurrency": {groups[0].Metrics, groups[1].Metrics},
	} {
		wantRate(t, name, sides[0][IntentAccuracy], 2, 2)
		wantRate(t, name, sides[1][IntentAccuracy], 0, 2)
		wantRate(t, name, sides[1][FallbackRate], 1, 2)
		wantValue(t, name, sides[1][IntentConfidence], 0.3, 2)
		wantValue(t, name, sides[0][LatencyP95], 200, 2)
		wantValue(t, name, sides[1][LatencyP50], 900, 3)
		wantRate(t, name, sides[0][ErrorRate], 0, 2)
		wantRate(t, name, sides[1][ErrorRate], 1, 3)
	}
	if m := summarise(t, chat("a").Turns(0)).Measure(ErrorRate); m.Value != nil {
		t.Errorf("a log that records no errors has an error rate of %v", *m.Value)
	}
}

func TestManyLatenciesKeepThreeDigits(t *testing.T) {
	var l latencies
	for i := range 100_000 {
		l.addOne(float64(i) / 7)
	}
	// The 95,000th value is 13,571.3.
	wantValue(t, LatencyP95, l.percentile(0.95), 13600, 100_000)
	if len(l.counts) > exactLatencies {
		t.Errorf("%d values are kept", len(l.counts))
	}
}

func TestFaultRates(t *testing.T) {
	// a has one apology loop of three replies and, later, another of one. The tool checks
	// look at no dialog, the phrase rules not at c, and d has no reply to check.
	tools := []string{fault.ToolLoop, fault.PhantomAction}
	a := chat("a").NotRun(tools...)
	for range 3 {
		a.Turns(3).Fault(fault.ApologyLoop, 0.8)
	}
	third := chat("c").Turns(0).NotRun(append(tools, fault.ApologyLoop)...)
	third.Result.Lang = "other"
	s := summarise(t, a.Turns(1, 1).Fault(fault.ApologyLoop, 0.9), chat("b").Turns(3).NotRun(tools...), third, chat("d").User(0, "Hi"))
	loop := s.Faults[fault.ApologyLoop]
	wantRate(t, "apology_loop_rate", s.Measure("apology_loop_rate"), 1, 2)
	wantRate(t, "off_topic_rate", s.Measure("off_topic_rate"), 0, 3)
	wantRate(t, AnyFault, s.Measure(AnyFault), 1, 4)
	wantRate(t, "at level 3", s.Levels[3].Faults[fault.ApologyLoop], 3, 4)
	wantRate(t, "at level 1", s.Levels[1].Faulty, 1, 2)
	if loop.Incidents != 2 || loop.Findings != 4 || loop.NotRun != 2 {
		t.Errorf("apology loops: %+v", loop)
	}
	if f := s.Faults[fault.ToolLoop]; f.Value != nil || f.NotRun != 4 || s.Levels[3].Faults[fault.ToolLoop].Value != nil {
		t.Errorf("a check that did not run has a rate: %+v", f)
	}
	var warnings string
	for _, w := range s.Warnings {
		warnings += fmt.Sprintln(w.Code, w.Count, w.Names)
	}
	if want := "third-language 1 []\nnot-run 0 [phantom-action tool-loop]\npartly-run 0 [apology-loop]\n"; warnings != want {
		t.Errorf("warnings:\n%s", warnings)
	}
}

func TestALogWithNoBotGetsAWarning(t *testing.T) {
	warnings := summarise(t, chat("a").User(0, "Hi"), chat("b").User(0, "Hello")).Warnings
	if len(warnings) == 0 || warnings[0].Code != "no-replies" || warnings[0].Count != 2 {
		t.Errorf("warnings: %+v", warnings)
	}
}

func TestAngerByTurn(t *testing.T) {
	// b's first two messages get one answer, and are one turn at level 2.
	s := summarise(t, chat("a").Turns(0, 1), chat("b").User(2, "Hey").Turns(1, 5, 3))
	for i, want := range []float64{1, 3, 3} {
		wantValue(t, fmt.Sprint("turn ", i+1), s.AngerByTurn[i].All, want, []int{2, 2, 1}[i])
	}
	wantValue(t, "angry, turn 2", s.AngerByTurn[1].Angry, 5, 1)
}
