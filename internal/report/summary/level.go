package summary

import (
	"slices"

	"dialogeval/internal/fault"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// maxTurns is how far anger is followed through a dialog.
const maxTurns = 30

// angerTally splits the messages by anger level, and anger by turn.
type angerTally struct {
	kinds  fault.List
	levels [levels]levelTally
	turns  [maxTurns]struct{ all, angry mean }
}

type levelTally struct {
	userMessages, answers int
	faulty, solved        rate
	faults                []rate
	traffic               trafficTally
}

func newAngerTally(kinds fault.List) *angerTally {
	a := &angerTally{kinds: kinds}
	for i := range a.levels {
		a.levels[i].faults = make([]rate, len(kinds))
	}
	return a
}

func (a *angerTally) add(d *judged) {
	found := map[int][]string{}
	for _, f := range d.Findings {
		if d.subjects[f.Name] != fault.UserMessages {
			found[f.Message] = append(found[f.Message], f.Name)
		}
	}
	var traffics [levels]traffic
	for i, level := range d.level {
		if level == unlabelled {
			continue
		}
		m, l := &d.Messages[i], &a.levels[level]
		traffics[level].add(m)
		if m.Anger != nil {
			l.userMessages++
			l.addUserMessage(d, i)
		}
		if isAnswer(m) || len(found[i]) > 0 {
			l.addAnswer(d, found[i])
		}
	}
	for level := range traffics {
		a.levels[level].traffic.add(traffics[level])
	}
	if len(d.level) > 0 {
		if peak := slices.Max(d.level); peak != unlabelled {
			a.levels[peak].solved.addKnown(d.Session.Solved)
		}
	}
	a.addTurns(d)
}

func (l *levelTally) addAnswer(d *judged, found []string) {
	l.answers++
	if slices.Contains(d.checked, true) {
		l.faulty.add(len(found) > 0)
	}
	for i, f := range d.kinds {
		if d.checked[i] && d.subjects[f.Name] != fault.UserMessages {
			l.faults[i].add(slices.Contains(found, f.Name))
		}
	}
}

// addUserMessage counts the rules on what users write, which say nothing of an answer.
func (l *levelTally) addUserMessage(d *judged, message int) {
	for i, kind := range d.kinds {
		if d.checked[i] && d.subjects[kind.Name] == fault.UserMessages {
			l.faults[i].add(slices.ContainsFunc(d.Findings, func(f store.Finding) bool { return f.Message == message && f.Name == kind.Name }))
		}
	}
}

// addTurns takes several user messages that get one answer as one turn, at the anger of the angriest.
func (a *angerTally) addTurns(d *judged) {
	var anger []float64
	awaitsAnswer := false
	for i := range d.Messages {
		switch m := &d.Messages[i]; {
		case isBot(m) || m.Role == string(dialog.Agent):
			awaitsAnswer = false
		case m.AngerScore != nil && awaitsAnswer:
			anger[len(anger)-1] = max(anger[len(anger)-1], *m.AngerScore)
		case m.AngerScore != nil:
			anger, awaitsAnswer = append(anger, *m.AngerScore), true
		}
	}
	for turn, score := range anger[:min(len(anger), maxTurns)] {
		a.turns[turn].all.addOne(score)
		if d.Session.Angry() {
			a.turns[turn].angry.addOne(score)
		}
	}
}

func (a *angerTally) byLevel(logsErrors bool) []Level {
	out := make([]Level, levels)
	for level := range out {
		l := &a.levels[level]
		out[level] = Level{
			Level: level, UserMessages: l.userMessages, Answers: l.answers, Faulty: l.faulty.measure(),
			Faults: map[string]Measure{}, Metrics: l.traffic.metrics(logsErrors), Solved: l.solved.measure(),
		}
		for i, f := range a.kinds {
			out[level].Faults[f.Name] = l.faults[i].measure()
		}
	}
	return out
}

func (a *angerTally) byTurn() []Turn {
	out := []Turn{}
	for i, turn := range a.turns {
		if turn.all.units > 0 {
			out = append(out, Turn{i + 1, turn.all.measure(0, levels-1), turn.angry.measure(0, levels-1)})
		}
	}
	return out
}
