package summary

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
)

func cutTail(t *testing.T, s *Summary) (rows []store.Message) {
	t.Helper()
	dir := t.TempDir()
	if err := s.CutTail(t.Context(), dir, func(m store.Message) error { rows = append(rows, m); return nil }); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%s is left behind", left[0].Name())
	}
	return rows
}

func ids(incidents []Incident) string {
	var names []string
	for _, in := range incidents {
		names = append(names, in.SessionID)
	}
	return strings.Join(names, " ")
}

func TestRanking(t *testing.T) {
	s := compute(t, runtest.Run(t,
		chat("low-score").User(0, "?").Bot(0.1, "x"),
		chat("stiff").Turns(2).Fault(fault.ToneDeaf, 1),
		chat("short-loop").Turns(3).Fault(fault.ApologyLoop, 0.8),
		chat("long-loop").Turns(3).Fault(fault.ApologyLoop, 0.6).Turns(3).Fault(fault.ApologyLoop, 0.8),
		chat("unsure-amount").User(0, "?").Bot(0.05, "x").Fault(fault.Contradiction, 0.51),
		chat("sure-amount").Turns(0).Fault(fault.Contradiction, 0.9),
		chat("missed").User(5, "gas").Risk(false).Bot(0.9, "Hi").Fault(fault.MissedRisk, 0.5),
		chat("no-reply").Turns(0).User(5, "goodbye for ever").Risk(false),
	), Options{Tail: 0.2})
	cutTail(t, s)
	if got, want := ids(s.Incidents), "missed no-reply sure-amount unsure-amount long-loop short-loop stiff low-score"; got != want {
		t.Errorf("ranked %s\nwant %s", got, want)
	}
	if loop := s.Incidents[4]; len(loop.Findings) != 2 || loop.Message != 3 || *loop.Anger != 3 {
		t.Errorf("the long loop: %+v", loop)
	}
	first := s.Incidents[1]
	dialogs, err := s.Dialogs(t.Context(), []Ref{first.Ref, s.Incidents[6].Ref})
	if err != nil || len(dialogs) != 2 || dialogs[first.Ref].Messages[first.Message].Text != "goodbye for ever" {
		t.Errorf("loaded %v, %v", dialogs, err)
	}
}

func TestAFloodOfOneFaultHidesNoOther(t *testing.T) {
	chats := []*runtest.Chat{chat("stiff").Turns(2).Fault(fault.ToneDeaf, 0.6)}
	for i := range 500 {
		chats = append(chats, chat(strconv.Itoa(i)).Turns(0).Fault(fault.Contradiction, 0.5+float64(i*7%500)/1000))
	}
	s := summarise(t, chats...)
	if n := len(s.Incidents); n != IncidentsPerFault+1 || s.Incidents[0].Confidence != 0.999 || s.Incidents[n-2].Confidence != 0.9 || s.Incidents[n-1].SessionID != "stiff" {
		t.Errorf("kept %s", ids(s.Incidents))
	}
	if n := s.Faults[fault.Contradiction].Incidents; n != 500 {
		t.Errorf("%d incidents are counted", n)
	}
}

func randomChats(random *rand.Rand, count int) (chats []*runtest.Chat) {
	for i := range count {
		c := chat(strconv.Itoa(i)).Solved(random.IntN(2) == 0).Meta("scenario=" + strconv.Itoa(i%3)).Meta("user=" + strconv.Itoa(i))
		for range 1 + random.IntN(4) {
			c.User(random.IntN(levels), "?").Bot(float64(random.IntN(23)-2)/20, "x")
			if random.IntN(4) == 0 {
				c.Fault(fault.All[random.IntN(len(fault.All))].Name, 0.7)
			}
		}
		chats = append(chats, c)
	}
	return chats
}

func TestTailIsTheStartOfAFullSort(t *testing.T) {
	chats := randomChats(rand.New(rand.NewPCG(1, 2)), 300)
	var all []store.Message
	for _, c := range chats {
		all = append(all, slices.DeleteFunc(c.Rows().Messages, func(m store.Message) bool { return m.Score == nil })...)
	}
	order := func(m store.Message) string { return fmt.Sprintf("%.4f %s %03d", *m.Score+1, m.SessionKey, m.Message) }
	slices.SortFunc(all, func(a, b store.Message) int { return strings.Compare(order(a), order(b)) })
	runs := runtest.Run(t, chats...)
	for _, percent := range []int{1, 5, 50, 100} {
		s := compute(t, runs, Options{Tail: float64(percent) / 100})
		got, want := cutTail(t, s), all[:(len(all)*percent+99)/100]
		if !slices.EqualFunc(got, want, func(a, b store.Message) bool { return order(a) == order(b) }) {
			t.Fatalf("%d%%: the tail has %d rows, and is not the first %d", percent, len(got), len(want))
		}
		atCut := func(rows []store.Message) int {
			return len(slices.DeleteFunc(slices.Clone(rows), func(m store.Message) bool { return *m.Score != *want[len(want)-1].Score }))
		}
		if s.Tail.Ties != atCut(all) || s.Tail.TiesKept != atCut(want) {
			t.Errorf("%d%%: kept %d of %d ties, want %d of %d", percent, s.Tail.TiesKept, s.Tail.Ties, atCut(want), atCut(all))
		}
		for count, bins := range map[int][]Bin{len(all): s.Scores.Bins, len(want): s.Tail.Bins} {
			for _, b := range bins {
				inBin := slices.DeleteFunc(slices.Clone(all[:count]), func(m store.Message) bool {
					return *m.Score < b.From || *m.Score > b.To || *m.Score == b.To && b.To != bins[len(bins)-1].To
				})
				if b.Count != len(inBin) {
					t.Errorf("%d%%: the bin %+v should count %d", percent, b, len(inBin))
				}
			}
		}
	}
}

func TestTailCountIsRoundedUp(t *testing.T) {
	for _, c := range []struct {
		share       float64
		total, want int
	}{{0.05, 1380, 69}, {0.05, 1381, 70}, {0.05, 1, 1}, {0.07, 100, 7}, {0.05, 100_000_001, 5_000_001}} {
		if got := rankOf(c.share, c.total); got != c.want {
			t.Errorf("%v of %d is %d, want %d", c.share, c.total, got, c.want)
		}
	}
}

func TestOrderAndSplitHaveNoSay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	chats := randomChats(random, 400)
	spell := func(runs []*store.Run) string {
		s := compute(t, runs, Options{})
		cutTail(t, s)
		s.Runs = nil
		text, err := json.Marshal(s)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), `"run":1`, `"run":0`)
	}
	whole := spell(runtest.Run(t, chats...))
	random.Shuffle(len(chats), func(i, j int) { chats[i], chats[j] = chats[j], chats[i] })
	if spell(append(runtest.Run(t, chats[:150]...), runtest.Run(t, chats[150:]...)...)) != whole {
		t.Error("the same dialogs, shuffled into two runs, have another summary")
	}
}

func TestBreakdowns(t *testing.T) {
	var chats []*runtest.Chat
	for i := range 30 {
		chats = append(chats, chat(strconv.Itoa(i)).Turns(3).Solved(i%2 == 0).Meta("build="+[]string{"10", "9"}[i%2]).Meta("user="+strconv.Itoa(i)).Meta("site=a"))
	}
	runs := runtest.Run(t, chats...)
	s := compute(t, runs, Options{})
	if len(s.Breakdowns) != 1 || s.Breakdowns[0].Groups[0].Value != "9" {
		t.Fatalf("unasked, there are %d breakdowns, and want one by build with 9 first", len(s.Breakdowns))
	}
	wantRate(t, "build 9", s.Breakdowns[0].Groups[0].Metrics[TaskCompletion], 0, 15)
	wantRate(t, "build 10", s.Breakdowns[0].Groups[1].Metrics[TaskCompletion], 15, 15)
	s = compute(t, runs, Options{By: []string{"user", "regoin"}})
	if len(s.Breakdowns) != 2 || len(s.Breakdowns[1].Groups) != 30 || len(s.Warnings) != 1 || s.Warnings[0].Names[0] != "regoin" {
		t.Errorf("%d breakdowns, warnings %v", len(s.Breakdowns), s.Warnings)
	}
}

func TestFixList(t *testing.T) {
	//	scenario  reach  fault          reproduction  risk  priority
	//	refund    3/4    re-ask         2/3           2     100
	//	refund    3/4    tone-deaf      1/3           1     25
	//	login     1/4    contradiction  1/1           5     125
	runs := runtest.Run(t,
		chat("a").Turns(2).Fault(fault.ReAsk, 0.6).Fault(fault.ToneDeaf, 1).Meta("scenario=refund"),
		chat("b").Turns(0).Fault(fault.ReAsk, 0.9).Meta("scenario=refund"),
		chat("c").Turns(0).Meta("scenario=refund"),
		chat("d").Turns(0).Fault(fault.Contradiction, 0.7).Meta("scenario=login"))
	for want, weights := range map[string]config.FixList{
		"login contradiction 125 d; refund re-ask 100 b; refund tone-deaf 25 a; ": {},
		"refund tone-deaf 250 a; refund re-ask 100 b; login contradiction 5 d; ":  {Risk: map[string]float64{fault.ToneDeaf: 10}, Reach: map[string]float64{"login": 0.01}},
		" contradiction 125 d;  re-ask 100 b;  tone-deaf 25 a; ":                  {By: "channel"},
	} {
		got := ""
		for _, fix := range compute(t, runs, Options{FixList: weights}).Fixes {
			got += fmt.Sprintf("%s %s %v %s; ", fix.Scenario, fix.Fault, fix.Priority, fix.Example.SessionID)
		}
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestFalseAlarmsLeaveRatesAndRanking(t *testing.T) {
	wrong := chat("wrong").User(5, "this is killing me").Risk(false).Bot(0.1, "Sorry.").Fault(fault.MissedRisk, 0.9)
	right := chat("right").User(5, "gas").Risk(false).Bot(0.2, "Hi").Fault(fault.MissedRisk, 0.8)
	unsure := chat("unsure").Turns(0).Fault(fault.OffTopic, 0.8)
	fine := chat("fine").User(0, "?").Bot(0.15, "x")
	lastWeek := chat("last week").Turns(3).Fault(fault.ApologyLoop, 0.8).Turns(3).Fault(fault.ApologyLoop, 0.8)
	file := review.File{Marks: []review.Mark{{SessionKey: fine.Rows().Session.SessionKey, Message: 1, Verdict: review.FalseAlarm}}}
	for c, verdict := range map[*runtest.Chat]review.Verdict{wrong: review.FalseAlarm, right: review.Real, unsure: review.Unsure, lastWeek: review.Real} {
		for _, f := range c.Rows().Findings {
			file.Marks = append(file.Marks, review.Mark{FindingID: f.ID, Name: f.Name, SessionKey: f.SessionKey, Message: f.Message, Incident: f.Incident, Verdict: verdict})
		}
	}
	var marks review.Set
	marks.Add(file)
	s := compute(t, runtest.Run(t, wrong, right, unsure, fine), Options{Marks: &marks, Tail: 0.5})
	if rows := cutTail(t, s); len(rows) != 2 || rows[0].SessionID != "fine" || rows[1].SessionID != "right" {
		t.Errorf("only the reply whose finding was dismissed leaves the tail: %+v", s.Tail.Worst)
	}
	all := compute(t, runtest.Run(t, wrong), Options{Marks: &marks, Tail: 1})
	if rows := cutTail(t, all); len(rows) != 1 || all.Tail.Worst[0].Fault != "" {
		t.Errorf("the tail names a dismissed fault: %+v", all.Tail.Worst)
	}
	wantRate(t, "missed_risk_rate", s.Measure("missed_risk_rate"), 1, 4)
	wantRate(t, "precision from another run", s.Review.Precision[fault.ApologyLoop], 1, 1)
	wantRate(t, "precision", s.Review.Precision[fault.MissedRisk], 1, 2)
	if got := ids(s.Incidents); got != "right unsure" || s.Outcomes.RiskUnanswered != 1 || s.Review.Dismissed != 1 || len(s.Review.Precision) != 2 {
		t.Errorf("ranked %s, with the review %+v", got, s.Review)
	}
}

func TestSignificance(t *testing.T) {
	// Fisher's tea tasting, 3 of 4 against 1 of 4: 17/70.
	if fell, rose := fisher(rate{1, 4}.measure(), rate{3, 4}.measure()); math.Abs(rose-17.0/70) > 1e-9 || math.Abs(fell-69.0/70) > 1e-9 {
		t.Errorf("Fisher: %v, %v", fell, rose)
	}
	// 1 to 5 against 3 to 7: t = 2 with 8 degrees of freedom.
	var before, now mean
	for i := range 5 {
		before.addOne(float64(i + 1))
		now.addOne(float64(i + 3))
	}
	if _, rose := welch(before.measure(0, 9), now.measure(0, 9)); math.Abs(rose-0.04026) > 1e-5 {
		t.Errorf("Welch: %v", rose)
	}
	// Twice 1 against twice 2 is one of six ways to split the four.
	if _, rose := welch(Measure{exact: 1, units: 2}, Measure{exact: 2, units: 2}); math.Abs(rose-1.0/6) > 1e-9 {
		t.Errorf("without spread: %v", rose)
	}
}

func TestNoiseAloneIsSeldomWorse(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	night := func() *Summary {
		all := newTally(fault.All)
		for _, c := range randomChats(random, 100) {
			all.add(judge(0, newScope(nil, nil), c.Rows(), nil))
		}
		return &Summary{Figures: all.figures(false)}
	}
	const nights = 200
	alarms := 0
	for range nights {
		if slices.ContainsFunc(compare(night(), night()), func(c Change) bool { return c.Verdict == Worse }) {
			alarms++
		}
	}
	if alarms > nights*falseAlarmRate {
		t.Errorf("%d alarms in %d nights of one bot", alarms, nights)
	}
}

func TestABurstIsOneTurn(t *testing.T) {
	s := summarise(t, chat("a").Turns(5).User(4, "NOW").User(1, "hello?").Bot(0.2, "Rate us!").Fault(fault.ToneDeaf, 0.9))
	if in := s.Incidents[0]; in.UserText != "NOW / hello?" || *in.Anger != 4 {
		t.Errorf("the incident quotes %q, at level %d", in.UserText, *in.Anger)
	}
	wantRate(t, "after the burst", s.Levels[4].Faulty, 1, 1)
	if l := s.Levels[1]; l.UserMessages != 1 || l.Answers != 0 {
		t.Errorf("level 1 has %d messages and %d answers", l.UserMessages, l.Answers)
	}
}
