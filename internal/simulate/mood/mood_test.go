package mood

import (
	"testing"

	"pgregory.net/rapid"

	"dialogeval/internal/config"
)

func TestSchedule(t *testing.T) {
	m := New(config.Default().Simulate, 1)
	for i, step := range []struct {
		turn                        Turn
		slow                        bool
		frustration, level, stalled int
	}{
		{NoProgress, false, 2, 1, 1},
		{NoProgress, false, 4, 2, 2},
		{BareApology, false, 7, 2, 3},
		{Neutral, true, 8, 3, 3},
		{RepeatedQuestion, true, 12, 3, 4},
		{BareApology, false, 15, 4, 5},
		{Progress, false, 15, 3, 0},
		{Progress, false, 15, 2, 0},
		{NoProgress, false, 17, 3, 1}, // the past comes back
		{NoProgress, false, 19, 4, 2},
		{BareApology, false, 22, 5, 3},
	} {
		m.Feel(step.turn, step.slow)
		if m.Frustration() != step.frustration || m.Level() != step.level || m.Stalled() != step.stalled {
			t.Fatalf("turn %d: frustration %d, level %d, stalled %d; want %+v", i+1, m.Frustration(), m.Level(), m.Stalled(), step)
		}
	}
}

func TestGrudge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.IntRange(Lowest, Highest).Draw(t, "start")
		m := New(config.Default().Simulate, start)
		if m.Level() != start {
			t.Fatalf("starts at %d", m.Level())
		}
		for _, turn := range rapid.SliceOf(rapid.SampledFrom([]Turn{Progress, NoProgress, BareApology, RepeatedQuestion, Neutral})).Draw(t, "turns") {
			level, frustration := m.Level(), m.Frustration()
			m.Feel(turn, rapid.Bool().Draw(t, "slow"))
			switch {
			case m.Frustration() < frustration, m.Level() > Highest:
				t.Fatalf("frustration went from %d to %d, at level %d", frustration, m.Frustration(), m.Level())
			case turn == Progress && m.Level() != max(Lowest, level-1), turn != Progress && m.Level() < level:
				t.Fatalf("%s took level %d to %d", turn, level, m.Level())
			}
		}
	})
}
