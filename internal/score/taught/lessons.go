package taught

import (
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
)

// faint is the confidence below which a suspicion is too unlike the marked ones to learn from or to correct.
const faint = 0.1

// Lessons are ready to apply, and safe for concurrent use.
type Lessons struct {
	byKind map[kind]lesson
	// searching are those that have missed faults, in a fixed order.
	searching []lesson
}

type lesson struct {
	kind
	cleared, confirmed map[string]bool
	correction
	missed, fine []exchange
}

// New prepares lessons.
func New(stored []config.Lesson, measured Measured) *Lessons {
	l := &Lessons{byKind: map[kind]lesson{}}
	for _, s := range stored {
		ready := lesson{kind{s.Fault, s.Rule}, setOf(s.Cleared), setOf(s.Confirmed), newCorrection(s.Correction, s.Fault, measured), unpackAll(s.Missed), unpackAll(s.Fine)}
		if l.byKind[ready.kind] = ready; len(s.Missed) > 0 {
			l.searching = append(l.searching, ready)
		}
	}
	return l
}

func setOf(keys []string) map[string]bool {
	set := map[string]bool{}
	for _, key := range keys {
		set[key] = true
	}
	return set
}

func (l lesson) knows(s Suspicion) (cleared, confirmed bool) {
	alone, withEvidence := s.keys()
	return l.cleared[alone] || l.cleared[withEvidence], l.confirmed[alone] || l.confirmed[withEvidence]
}

// Confidence is a suspicion's after the lessons. It is never higher than before:
// marks are on findings, and say nothing of the false alarms that lie below them.
func (l *Lessons) Confidence(encoder string, s Suspicion) float64 {
	own, taught := l.byKind[s.kind()]
	if !taught {
		return s.Confidence
	}
	switch cleared, confirmed := own.knows(s); {
	case cleared:
		return 0
	case confirmed || s.Confidence < faint:
		return s.Confidence
	}
	if shift := own.shift(encoder, s); shift < 0 {
		return min(s.Confidence, tensor.Sigmoid(logOdds(s.Confidence)+shift))
	}
	return s.Confidence
}

// Recurrence is a reply that is like one whose fault was marked as missed.
type Recurrence struct {
	Message int
	// Family is that of the fault.
	Family string
}

// Recurrences lists those of a dialog.
func (l *Lessons) Recurrences(d Dialog) (found []Recurrence) {
	for _, own := range l.searching {
		for _, r := range d.Replies {
			if own.recurs(exchangeOf(d.Encoder, r)) && (!turnsOnHistory(own.family) || isSuspected(d.suspected(r.Message, own.family))) {
				found = append(found, Recurrence{r.Message, own.family})
			}
		}
	}
	return found
}

func isSuspected(surestFirst []Suspicion) bool {
	return len(surestFirst) > 0 && surestFirst[0].Confidence >= faint
}

// turnsOnHistory says that one exchange cannot show the fault, so its check must suspect it too.
func turnsOnHistory(family string) bool {
	return slices.Contains([]string{fault.Contradiction, fault.ReAsk, fault.RepeatedReply, fault.ApologyLoop}, family)
}
