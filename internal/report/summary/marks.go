package summary

import (
	"slices"

	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
)

func dismissed(marks *review.Set, f store.Finding) bool {
	return marks != nil && marks.Finding(f.ID).Verdict == review.FalseAlarm
}

// cleared says whether a case without a finding is marked as a false alarm.
func cleared(marks *review.Set, sessionKey string, message int) bool {
	return marks != nil && marks.Reply(sessionKey, message).Verdict == review.FalseAlarm
}

// standing gives the findings that no mark calls a false alarm.
func standing(marks *review.Set, findings []store.Finding) []store.Finding {
	if marks == nil {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f store.Finding) bool { return dismissed(marks, f) })
}

// reviewTally counts the findings that a review has a mark on.
type reviewTally struct {
	marks             *review.Set
	marked, dismissed int
}

func (t *reviewTally) add(findings []store.Finding) {
	if t.marks == nil {
		return
	}
	for _, f := range findings {
		if t.marks.Finding(f.ID).FindingID != "" {
			t.marked++
		}
		if dismissed(t.marks, f) {
			t.dismissed++
		}
	}
}

// result takes the precision from every mark, since last week's say as much of a check as tonight's.
// It counts incidents, as the reviewer judged them: one is real if any of its findings is.
func (t *reviewTally) result() *Review {
	if t.marks == nil {
		return nil
	}
	type incident struct {
		name, sessionKey string
		began            int
	}
	out := &Review{Precision: map[string]Measure{}, Matched: t.marked, Dismissed: t.dismissed}
	isReal := map[incident]bool{}
	for _, mark := range t.marks.Marks() {
		if mark.FindingID == "" {
			continue
		}
		out.Marked++
		if at := (incident{mark.Name, mark.SessionKey, mark.Incident}); mark.Name != "" && (mark.Verdict == review.Real || mark.Verdict == review.FalseAlarm) {
			isReal[at] = isReal[at] || mark.Verdict == review.Real
		}
	}
	rates := map[string]rate{}
	for at, hit := range isReal {
		r := rates[at.name]
		r.add(hit)
		rates[at.name], out.Precision[at.name] = r, r.measure()
	}
	return out
}
