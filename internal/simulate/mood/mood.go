// Package mood schedules a simulated user's anger. Frustration only ever rises: progress buys
// relief, one level a time, and each bad turn takes one level of relief back.
package mood

import "dialogeval/internal/config"

// The range of a simulated user's level.
const (
	Lowest  = 1
	Highest = 5
)

// Turn is what a reply did for the user.
type Turn string

// The kinds of turn.
const (
	Progress         Turn = "progress"
	NoProgress       Turn = "no_progress"
	BareApology      Turn = "bare_apology"
	RepeatedQuestion Turn = "repeated_question"
	// Neutral is a turn that the user forced on the bot, such as a second request for a fact that they withheld.
	Neutral Turn = "neutral"
)

// Mood is one user's state.
type Mood struct {
	rules                        config.Simulate
	frustration, relief, stalled int
}

// New gives a user who starts at level, with the frustration at which that level starts.
func New(rules config.Simulate, level int) *Mood {
	m := &Mood{rules: rules}
	m.Erupt(level)
	return m
}

// Erupt raises the user to at least level.
func (m *Mood) Erupt(level int) {
	if level > Lowest {
		m.frustration, m.relief = max(m.frustration, m.rules.Levels[level-2]), 0
	}
}

// Feel takes in one turn, and whether its reply was slow to come.
func (m *Mood) Feel(turn Turn, slow bool) {
	before, cost := m.Level(), m.rules.Frustration
	if slow {
		m.frustration += cost.Slow
	}
	switch turn {
	case Progress:
		m.stalled, m.relief = 0, m.grudge()-max(Lowest, before-1)
	case NoProgress:
		m.stall(cost.NoProgress)
	case BareApology:
		m.stall(cost.BareApology)
	case RepeatedQuestion:
		m.stall(cost.RepeatedQuestion)
	case Neutral:
	}
}

func (m *Mood) stall(cost int) {
	m.frustration += cost
	m.relief = max(0, m.relief-1)
	m.stalled++
}

// grudge is the level that the frustration alone would give.
func (m *Mood) grudge() int {
	level := Lowest
	for _, start := range m.rules.Levels {
		if m.frustration >= start {
			level++
		}
	}
	return level
}

// Level is the anger of the user's next message.
func (m *Mood) Level() int { return m.grudge() - m.relief }

// Frustration is all that the dialog has added up to.
func (m *Mood) Frustration() int { return m.frustration }

// Stalled counts the turns since the last progress that brought none.
func (m *Mood) Stalled() int { return m.stalled }
