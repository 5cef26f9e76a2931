package summary

import (
	"slices"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
	"dialogeval/pipeline/dialog"
)

func TestAFalseAlarmGivesItsReplyTheScoreBack(t *testing.T) {
	type found struct {
		name       string
		confidence float64
	}
	const evenly = "weights: {coherence: 1, consistency: 1}"
	for name, c := range map[string]struct {
		coherence, consistency float64
		// The first is the false alarm.
		findings     []found
		config       string
		firstRelease bool
		want         float64
	}{
		"coherence":          {0.54, 0.8, []found{{fault.OffTopic, 0.5}}, "", false, 0.6*0.9 + 0.4*0.8},
		"own weights":        {0.54, 0.8, []found{{fault.OffTopic, 0.5}}, evenly, false, 0.85},
		"consistency":        {0.9, 0.4, []found{{fault.Unsupported, 0.5}}, evenly, false, 0.85},
		"first release":      {0.9, 0.42, []found{{fault.Contradiction, 0.5}}, evenly, true, 0.85},
		"a team's rule":      {0.36, 0.8, []found{{"no-rivals", 1}}, evenly, false, 0.85},
		"another stands":     {0.27, 0.5, []found{{fault.OffTopic, 0.5}, {fault.MissedRisk, 0.5}}, evenly, false, 0.475},
		"nothing was left":   {0.9, 0, []found{{fault.PhantomAction, 1}}, evenly, false, 0.95},
		"nothing, and still": {0, 1, []found{{fault.MissedRisk, 1}, {fault.OffTopic, 0.5}}, evenly, false, 0.8},
	} {
		chat := runtest.New("marked").User(0, "Where is it?")
		chat.Add(dialog.Message{Role: dialog.Bot, Text: "Lamps."}, dialog.MessageResult{Reply: &dialog.ReplyScores{Coherence: c.coherence, Consistency: c.consistency, Score: 0.1}})
		for _, f := range c.findings {
			chat.Fault(f.name, f.confidence)
		}
		var marks review.Set
		marks.Add(review.File{Marks: []review.Mark{{FindingID: chat.Rows().Findings[0].ID, Verdict: review.FalseAlarm}}})
		runs := runtest.Run(t, chat, runtest.New("worst").User(0, "Well?").Bot(0.3, "Hm."))
		if runs[0].Manifest.Config = c.config; c.firstRelease {
			runs[0].Manifest.Checks = nil
		}
		s, err := Compute(t.Context(), runs, Options{Marks: &marks, Baseline: runs})
		if err != nil {
			t.Fatal(err)
		}
		for _, side := range []*Summary{s, s.Baseline} {
			if high, mean := *side.Measure("score_p99").Value, *side.Measure(MeanScore).Value; high != *rounded(c.want) || mean != *rounded((c.want + 0.3) / 2) {
				t.Errorf("%s: the score is %v and the mean %v, want %v beside 0.3", name, high, mean, c.want)
			}
		}
		var tail []string
		err = s.CutTail(t.Context(), t.TempDir(), func(m store.Message) error {
			tail = append(tail, m.SessionID)
			return nil
		})
		if err != nil || !slices.Equal(tail, []string{"worst"}) {
			t.Errorf("%s: the tail is %q, %v", name, tail, err)
		}
	}
}
