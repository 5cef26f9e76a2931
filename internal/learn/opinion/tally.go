package opinion

import (
	"fmt"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/report/review"
)

// answerTokens is about the length of an answer, without any reasoning.
const answerTokens = 80

// Estimate says what the job would send.
func (j *Job) Estimate() string {
	counts, sent := map[Pick]int{}, 0
	for _, c := range j.Cases {
		counts[c.Pick]++
		sent += tokens(j.Instructions) + tokens(j.Question(c))
	}
	var parts []string
	for _, pick := range Picks {
		parts = append(parts, fmt.Sprintf("%s %d", pick, counts[pick]))
	}
	text := fmt.Sprintf("Estimate: %s (%s), about %s tokens in and %s out. With retries, at most %s.\n",
		display.Count(len(j.Cases), "call"), strings.Join(parts, ", "), display.Number(sent), display.Number(answerTokens*len(j.Cases)), display.Count(j.MaxCalls, "call"))
	if j.Kept > 0 {
		text += fmt.Sprintf("Resuming: %s already answers %s.\n", display.Line(j.Out), display.Count(j.Kept, "case"))
	}
	return text
}

// Tally is what came of a job.
type Tally struct {
	// Answered and Left count cases, and Calls requests.
	Answered, Left, Calls int
	OutsideSchema         int
	// LastFailure is that of the latest case that got no answer.
	LastFailure error

	cases, missed map[Pick]int
	verdicts      map[Pick]map[review.Verdict]int
}

func newTally() Tally {
	return Tally{cases: map[Pick]int{}, missed: map[Pick]int{}, verdicts: map[Pick]map[review.Verdict]int{Incident: {}, Tail: {}, Sample: {}}}
}

func (t *Tally) add(c Case, marks []review.Mark, inSchema bool) {
	t.Answered++
	t.cases[c.Pick]++
	if !inSchema {
		t.OutsideSchema++
	}
	for _, m := range marks {
		if m.IsMissed() {
			t.missed[c.Pick]++
		} else {
			t.verdicts[c.Pick][m.Verdict]++
		}
	}
}

// Text is the tally as a table. A case with two findings has two verdicts.
func (t Tally) Text() string {
	rows := [][]string{{"picked from", "cases", "real", "cleared", "unsure", "missed faults"}}
	for _, pick := range Picks {
		row, verdicts := []string{string(pick)}, t.verdicts[pick]
		for _, count := range []int{t.cases[pick], verdicts[review.Real], verdicts[review.FalseAlarm], verdicts[review.Unsure], t.missed[pick]} {
			row = append(row, display.Number(count))
		}
		rows = append(rows, row)
	}
	return display.Table("", rows)
}
