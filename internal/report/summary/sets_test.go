package summary

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
)

func TestEachSetHoldsWhatItsFigureCounts(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	chats := randomChats(random, 300)
	var file review.File
	for i, c := range chats {
		if i > 10 && i%3 > 0 {
			c.Meta(fmt.Sprint("region=", i%4))
		}
		if i%17 == 0 {
			c.Meta("pair_id=1")
		}
		for _, f := range c.Rows().Findings {
			if random.IntN(4) == 0 {
				file.Marks = append(file.Marks, review.Mark{FindingID: f.ID, SessionKey: f.SessionKey, Message: f.Message, Verdict: review.FalseAlarm})
			}
		}
	}
	var marks review.Set
	marks.Add(file)
	s := compute(t, slices.Concat(runtest.Run(t, chats[:200]...), runtest.Run(t, chats[150:]...)), Options{Marks: &marks, Tail: 0.3})
	tail := cutTail(t, s)

	want := map[string]int{"dialog": s.Outcomes.Dialogs}
	count := func(m Measure) int {
		if m.Count == nil {
			return 0
		}
		return *m.Count
	}
	for name := range newTally(nil).rates() {
		want["hit/"+name], want["miss/"+name] = count(s.Metrics[name]), s.Metrics[name].Cases-count(s.Metrics[name])
	}
	for name, f := range s.Faults {
		want["fault/"+name] = count(f.Measure)
	}
	for _, l := range s.Levels {
		want[SetName("level", l.Level)], want[SetName("answers", l.Level)] = count(l.Faulty), l.Answers
		for name, m := range l.Faults {
			want[SetName("level", l.Level, name)] = count(m)
		}
	}
	for i, bin := range s.Scores.Bins {
		want[SetName("score", i)] = bin.Count
	}
	for _, cell := range s.Scores.Grid {
		want[SetName("grid", int(math.Round(cell.Coherence/GridStep)), int(math.Round(cell.Consistency/GridStep)))] = cell.Count
	}
	for i, bin := range s.Tail.Bins {
		want[SetName("tail", KindLowScore, i)] = bin.Count
		for name, n := range bin.Faults {
			want[SetName("tail", name, i)] = n
			want[SetName("tail", KindLowScore, i)] -= n
		}
	}
	for _, b := range s.Breakdowns {
		for _, group := range b.Groups {
			want[GroupSet(b.Key, group.Value)] = group.Outcomes.Dialogs
		}
	}

	got, inTail := map[string]int{}, map[string]int{}
	err := s.EachEntry(t.Context(), func(e *Entry) error {
		for name, messages := range e.Sets {
			got[name] += max(1, len(messages))
		}
		for _, lane := range append(s.Kinds().Names(), KindLowScore) {
			for _, message := range e.Sets["tail/"+lane] {
				inTail[fmt.Sprint(e.SessionKey, message)]++
			}
		}
		return nil
	})
	if err != nil || len(file.Marks) == 0 || want[GroupSet("region", None)] == 0 {
		t.Fatal("the run lacks a false alarm or a dialog without the key:", err)
	}
	for name, n := range want {
		if got[name] != n {
			t.Errorf("%s holds %d, and its figure counts %d", name, got[name], n)
		}
	}
	rows := map[string]int{}
	for _, row := range tail {
		rows[fmt.Sprint(row.SessionKey, row.Message)]++
	}
	if !maps.Equal(inTail, rows) {
		t.Errorf("the tail's sets are not the rows of %s", store.WorstFile)
	}
}

func TestDialogsWithoutAKeyAreAGroup(t *testing.T) {
	s := summarise(t, chat("before").Turns(0).Solved(true), chat("a").Turns(0).Solved(true).Meta("region=north"),
		chat("b").Turns(0).Solved(true).Meta("region=south"), chat("after").Turns(0).Solved(false))
	groups := s.Breakdowns[0].Groups
	if len(groups) != 3 || groups[2].Value != None {
		t.Fatalf("groups: %+v", groups)
	}
	wantRate(t, None, groups[2].Metrics[SolvedRate], 1, 2)
}
