package summary

import (
	"slices"

	"dialogeval/internal/store"
)

// Marks are a review's verdicts by finding id: true for real, false for a false alarm.
type Marks map[string]bool

// Dismisses says whether a finding is marked as a false alarm.
func (m Marks) Dismisses(f store.Finding) bool {
	isReal, marked := m[f.ID]
	return marked && !isReal
}

func (m Marks) standing(findings []store.Finding) []store.Finding {
	if !slices.ContainsFunc(findings, m.Dismisses) {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), m.Dismisses)
}

// reviewTally counts marked incidents, each once, though several runs may hold its dialog.
type reviewTally struct {
	marks     Marks
	seen      map[string]bool
	precision map[string]rate
	dismissed int
}

func (t *reviewTally) add(findings []store.Finding) {
	if len(t.marks) == 0 {
		return
	}
	t.dismissed += len(findings) - len(t.marks.standing(findings))
	for _, episode := range episodes(findings) {
		anyMarked, anyReal := false, false
		for _, f := range episode {
			isReal, marked := t.marks[f.ID]
			anyMarked, anyReal = anyMarked || marked, anyReal || isReal
		}
		if first := episode[0]; anyMarked && !t.seen[first.ID] {
			r := t.precision[first.Name]
			r.add(anyReal)
			t.precision[first.Name], t.seen[first.ID] = r, true
		}
	}
}

func (t *reviewTally) result() *Review {
	if t.marks == nil {
		return nil
	}
	review := &Review{Precision: map[string]Measure{}, Dismissed: t.dismissed}
	for name, r := range t.precision {
		review.Precision[name] = r.measure()
	}
	return review
}
