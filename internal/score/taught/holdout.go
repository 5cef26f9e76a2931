package taught

import (
	"math"
	"slices"

	"dialogeval/internal/config"
)

// trial is a marked finding under a lesson that was fitted without its dialog.
type trial struct {
	example
	// room is how far its log-odds then lie above the threshold. It is infinite where no margin would change the outcome.
	room    float64
	general bool
}

func (t trial) stays(margin float64) bool { return t.room+ownMargin(margin, t.general) >= 0 }

// ownMargin keeps a correction that is not general from lowering everything.
func ownMargin(margin float64, general bool) float64 {
	if general {
		return margin
	}
	return max(margin, 0)
}

func (t Teacher) holdOut(byKind map[kind][]example, correct bool) (trials []trial) {
	var groups []string
	for _, examples := range byKind {
		for _, e := range examples {
			groups = append(groups, e.group)
		}
	}
	groups = slices.Compact(slices.Sorted(slices.Values(groups)))
	for k, examples := range byKind {
		for fold := range folds {
			heldOut := func(e example) bool {
				at, _ := slices.BinarySearch(groups, e.group)
				return at%folds == fold
			}
			stored := config.Lesson{Fault: k.family, Rule: k.rule}
			train := slices.DeleteFunc(slices.Clone(examples), heldOut)
			t.learn(&stored, train, correct, 0)
			learnt := New([]config.Lesson{stored}, t.Measured).byKind[k]
			for _, e := range examples {
				if heldOut(e) && e.surest && t.reports(e.Suspicion) {
					trials = append(trials, trial{e, t.room(learnt, e), isGeneral(train)})
				}
			}
		}
	}
	return trials
}

func (t Teacher) room(l lesson, e example) float64 {
	switch cleared, confirmed := l.knows(e.Suspicion); {
	case cleared:
		return math.Inf(-1)
	case confirmed || len(l.Examples) == 0 && l.Bias == 0:
		return math.Inf(1)
	}
	return logOdds(e.Confidence) + l.shift(e.encoder, e.Suspicion) - logOdds(t.Settings.Threshold(e.Fault))
}

// safeMargin keeps all but lossAllowed of the real findings that are yet to come, as a conformal bound does.
// Where too few are confirmed to allow the loss of one, it keeps them all, and is never bolder than the posterior.
func safeMargin(trials []trial) float64 {
	var rooms []float64
	for _, t := range trials {
		if t.real {
			rooms = append(rooms, t.room)
		}
	}
	if len(rooms) == 0 {
		return 0
	}
	slices.Sort(rooms)
	place := lossAllowed*float64(len(rooms)+1) - 1
	if place < 0 {
		return min(max(-rooms[0], 0), mostMargin)
	}
	needed := func(at float64) float64 { return min(max(-rooms[int(at)], leastMargin), mostMargin) }
	below, part := math.Modf(place)
	return (1-part)*needed(below) + part*needed(below+1)
}

// gain is the false alarms that go, less the real findings that do.
func gain(trials []trial, margin float64) int {
	var all Outcome
	for _, t := range trials {
		all.add(t, margin)
	}
	return all.Gone - all.Lost
}

func (o *Outcome) add(t trial, margin float64) {
	marked, dropped := &o.FalseAlarms, &o.Gone
	if t.real {
		marked, dropped = &o.Real, &o.Lost
	}
	if *marked++; !t.stays(margin) {
		*dropped++
	}
}
