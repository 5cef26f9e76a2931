package summary

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/runtest"
)

const roaming, invoice, password = "roaming data", "invoice copy", "password reset"

// asking gives dialogs with one request, of which the first few are solved. They come by web and app in turn.
func asking(request string, solved, of int, meta ...string) (chats []*runtest.Chat) {
	for i := range of {
		c := runtest.New(fmt.Sprint(request, meta, i)).Asks(request).Bot(0.9, "Done.").Solved(i < solved).Meta("channel=" + []string{"web", "web", "app"}[i%3])
		for _, pair := range meta {
			c.Meta(pair)
		}
		chats = append(chats, c)
	}
	return chats
}

func against(t *testing.T, before, now []*runtest.Chat) *Summary {
	t.Helper()
	return compute(t, runtest.Run(t, now...), Options{Baseline: runtest.Run(t, before...)})
}

func spellDrivers(s *Summary) string {
	var all []string
	for _, d := range s.Drivers {
		all = append(all, fmt.Sprintf("%s %s %s %+.0f", d.By, d.Name, d.Cause, 100*d.Effect))
	}
	return strings.Join(all, "; ")
}

func TestDrivers(t *testing.T) {
	type nights struct{ before, now []*runtest.Chat }
	others := func(meta ...string) []*runtest.Chat {
		return slices.Concat(asking(invoice, 120, 150, meta...), asking(password, 120, 150, meta...))
	}
	calling := func(tool string, chats []*runtest.Chat) []*runtest.Chat {
		for _, c := range chats {
			c.Calls(tool, "ok")
		}
		return chats
	}
	for name, c := range map[string]struct {
		nights
		want string
	}{
		"a topic breaks, and its channels are not blamed": {nights{
			slices.Concat(asking(roaming, 80, 100), others()), slices.Concat(asking(roaming, 8, 100), others())}, "topic roaming data worse -18"},
		"a small log": {nights{
			slices.Concat(asking(roaming, 11, 21), asking(invoice, 19, 19)), slices.Concat(asking(roaming, 2, 21), asking(invoice, 16, 19))}, "topic roaming data worse -22"},
		"a topic is mended": {nights{
			slices.Concat(asking(roaming, 8, 100), others()), slices.Concat(asking(roaming, 80, 100), others())}, "topic roaming data better +18"},
		"more of a hard topic": {nights{
			slices.Concat(asking(roaming, 3, 30), others()), slices.Concat(asking(roaming, 20, 200), others())}, "topic roaming data more-traffic -20"},
		"a new topic": {nights{others(), slices.Concat(asking(roaming, 10, 100), others())}, "topic roaming data more-traffic -18"},
		"more of a topic like any other": {nights{
			slices.Concat(asking(roaming, 24, 30), others()), slices.Concat(asking(roaming, 160, 200), others())}, ""},
		"everything is worse": {nights{
			slices.Concat(asking(roaming, 240, 300), others()), slices.Concat(asking(roaming, 150, 300), asking(invoice, 75, 150), asking(password, 75, 150))}, ""},
		"a canary release": {nights{
			asking(invoice, 240, 300, "bot_version=1"), slices.Concat(asking(invoice, 160, 200, "bot_version=1"), asking(invoice, 20, 100, "bot_version=2"))}, "bot_version 2 more-traffic -20"},
		"a release for all explains nothing": {nights{
			slices.Concat(asking(roaming, 80, 100, "v=1"), others("v=1")), slices.Concat(asking(roaming, 8, 100, "v=2"), others("v=2"))}, "topic roaming data worse -18"},
		"a tool breaks": {nights{
			slices.Concat(calling("get_bill", asking(invoice, 80, 100, "n=1")), asking(invoice, 240, 300)),
			slices.Concat(calling("get_bill", asking(invoice, 8, 100, "n=2")), asking(invoice, 240, 300))}, "tool get_bill worse -18; n 2 more-traffic -18"},
		"an outcome is no cause": {nights{
			slices.Concat(asking(invoice, 240, 240, "endReason=done"), asking(invoice, 0, 60, "endReason=left")),
			slices.Concat(asking(invoice, 180, 180, "endReason=done"), asking(invoice, 0, 120, "endReason=left"))}, ""},
		"a log's own topics": {nights{
			slices.Concat(asking(invoice, 80, 100, "topic=a"), asking(invoice, 240, 300, "topic=b")),
			slices.Concat(asking(invoice, 8, 100, "topic=a"), asking(invoice, 240, 300, "topic=b"))}, "meta.topic a worse -18"},
	} {
		if got := spellDrivers(against(t, c.before, c.now)); got != c.want {
			t.Errorf("%s: drivers are %q, want %q", name, got, c.want)
		}
	}
}

// Topics differ much in how often they are solved, and nothing changes.
func TestNoiseHasFewDrivers(t *testing.T) {
	random, alarms := rand.New(rand.NewPCG(5, 6)), 0
	for range 20 {
		var nights [2][]*runtest.Chat
		for i := range 400 {
			kind := random.IntN(12)
			c := runtest.New(fmt.Sprint(i)).Asks(fmt.Sprintf("a%d b%d c%d", kind, kind, random.IntN(3))).Meta(fmt.Sprint("region=", random.IntN(5)))
			nights[i%2] = append(nights[i%2], c.Solved(random.Float64() < []float64{0.15, 0.7, 0.8, 0.9}[kind%4]))
		}
		alarms += min(1, len(against(t, nights[0], nights[1]).Drivers))
	}
	if alarms > 1 {
		t.Errorf("%d of 20 pairs of nights have a driver", alarms)
	}
}

func TestPriorShrinksAsRatesSpread(t *testing.T) {
	for want, rates := range map[rate][]rate{
		{24, 30}: {{16, 20}, {15, 20}, {17, 20}}, {30, 30}: {{9, 9}, {5, 5}}, {3, 6}: {{6, 20}, {14, 20}, {14, 20}, {6, 20}}, {}: {{0, 20}, {20, 20}},
	} {
		if got := priorOf(rates); got != want {
			t.Errorf("the prior of %v is %v, want %v", rates, got, want)
		}
	}
}

func TestEffectsAddUpToTheChange(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 100 {
		var cohorts []pair
		var whole pair
		for i := range 5 {
			draw := func() rate {
				cases := random.IntN(4)*10 + max(0, 1-i)
				return rate{random.IntN(cases + 1), cases}
			}
			own := pair{draw(), draw()}
			cohorts = append(cohorts, own)
			whole.before.merge(own.before)
			whole.now.merge(own.now)
		}
		sum := 0.0
		for _, own := range cohorts {
			d, _ := newDriver(own, whole, falseAlarmRate, rate{})
			sum += d.FromRate + d.FromTraffic
		}
		if !(math.Abs(sum-whole.change()) < 1e-3) {
			t.Fatalf("%v: the effects add up to %v, and the change is %v", cohorts, sum, whole.change())
		}
	}
}

func TestTopicsShareTheBaselineAndLeaveOutProbes(t *testing.T) {
	now := slices.Concat(asking(roaming, 2, 12), asking(invoice, 4, 4, "pair_id=p"), []*runtest.Chat{runtest.New("mute").Turns(0)})
	now[0].Fault(fault.OffTopic, 0.9).User(4, "Useless!")
	s := against(t, slices.Concat(asking(roaming, 9, 10), asking(password, 5, 8)), now)
	if len(s.Topics) != 2 || s.Topics[0].Typical != roaming || s.Topics[0].Faults[fault.OffTopic] != 1 || s.Topics[1].Dialogs != 0 || s.Topics[1].Baseline.Dialogs != 8 {
		t.Fatalf("topics = %+v", s.Topics)
	}
	wantRate(t, "solved", s.Topics[0].Solved, 2, 12)
	wantRate(t, "solved before", s.Topics[0].Baseline.Solved, 9, 10)
	wantRate(t, "angry", s.Topics[0].Angry, 1, 12)
	rows := map[string]int{}
	if err := s.EachTopicRow(t.Context(), func(row TopicRow) error { rows[row.Topic+row.Name]++; return nil }); err != nil {
		t.Fatal(err)
	}
	if rows["en-1"+roaming] != 12 || rows[""] != 5 {
		t.Errorf("rows = %v", rows)
	}
}

func TestUnmaskedBaselineIsNotQuoted(t *testing.T) {
	now, before := runtest.Run(t, asking(roaming, 2, 12)...), runtest.Run(t, asking("Priya Raman", 5, 8)...)
	now[0].Manifest.Masked = true
	if s := compute(t, now, Options{Baseline: before}); len(s.Topics) != 2 || strings.Contains(strings.ToLower(fmt.Sprint(s.Topics)), "priya") {
		t.Errorf("topics = %+v", s.Topics)
	}
}

func TestBaselineWithoutVectorsBlamesNoTopic(t *testing.T) {
	var before []*runtest.Chat
	for i := range 200 {
		before = append(before, runtest.New(fmt.Sprint(i)).Turns(0).Solved(true))
	}
	s := against(t, before, slices.Concat(asking(roaming, 0, 50), asking(invoice, 150, 150)))
	if len(s.Drivers) > 0 || len(s.Why.Ungrouped) != 1 || s.Why.Metric != SolvedRate || len(s.Topics) != 2 || s.Topics[0].Baseline != nil {
		t.Errorf("drivers = %s, why = %+v, topics = %+v", spellDrivers(s), s.Why, s.Topics)
	}
}

func looping(id, tool string) *runtest.Chat {
	c := runtest.New(id).User(0, "My bill?").Calls("find_user", `{"id": 7}`).Calls(tool, `{"error": "timeout"}`).Calls(tool, `{"error": "timeout"}`)
	c.Fault(fault.ToolLoop, 1).Result.Findings[0].Message--
	return c.Bot(0.9, "It failed.")
}

func TestTools(t *testing.T) {
	s := against(t, []*runtest.Chat{runtest.New("old").Turns(0).Calls("get_bill", "12.50")}, []*runtest.Chat{looping("a", "get_bill"), looping("b", "get_bill")})
	if len(s.Tools) != 2 || s.Tools[0].Name != "get_bill" || s.Tools[0].ToolUse != (ToolUse{4, 4, 2}) || *s.Tools[0].Baseline != (ToolUse{1, 0, 0}) ||
		s.Tools[0].Dialogs != 2 || s.Tools[1].ToolUse != (ToolUse{2, 0, 0}) {
		t.Errorf("tools = %+v", s.Tools)
	}
}

func TestFixListFoldsPatterns(t *testing.T) {
	says := func(id, scenario, reply string) *runtest.Chat {
		return runtest.New(id).Meta("scenario="+scenario).User(0, "Well?").Bot(0.2, reply).Fault(fault.OffTopic, 0.9)
	}
	chats := []*runtest.Chat{
		says("a", "refund", "Order KD1 earns 5 points!"), says("b", "refund", "order KD22 earns 70 points."), says("c", "parcel", "Order KD3 earns 1 points"),
		says("d", "login", "Gift wrap is free."), runtest.New("e").Meta("scenario=parcel").Turns(0),
		looping("f", "get_bill").Meta("scenario=bill"), looping("g", "get_bill").Meta("scenario=plan"), looping("h", "get_plan").Meta("scenario=plan"),
	}
	var got []string
	for _, fix := range compute(t, runtest.Run(t, chats...), Options{}).Fixes {
		got = append(got, fmt.Sprint(fix.Fault, fix.Scenarios, fix.Tool, fix.Pattern, " ", fix.Reproduction.Basis(), " ", fix.Priority))
	}
	want := []string{
		"off-topic[refund parcel]&{Order KD1 earns 5 points! 3} 3 of 4 75", "tool-loop[bill plan]get_bill<nil> 2 of 3 50",
		"off-topic[login]<nil> 1 of 1 25", "tool-loop[plan]get_plan<nil> 1 of 2 25",
	}
	if !slices.Equal(got, want) {
		t.Errorf("fixes = %q", got)
	}
}
