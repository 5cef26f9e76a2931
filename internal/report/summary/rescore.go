package summary

import (
	"fmt"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
)

// leastDivisor is the least factor that can be taken out of a measure of four decimals again, to within 0.005.
const leastDivisor = 0.01

// rescorer gives replies back what their false alarms took from their scores.
type rescorer struct {
	marks   *review.Set
	weights config.Weights
	// firstRelease weighed a false statement by its harm too.
	firstRelease bool
}

func newRescorer(run *store.Run, marks *review.Set) (rescorer, error) {
	if marks == nil {
		return rescorer{}, nil
	}
	c, err := config.Parse([]byte(run.Manifest.Config))
	if err != nil {
		return rescorer{}, fmt.Errorf("%s: %s: %w", run.Dir, store.ManifestFile, err)
	}
	return rescorer{marks, c.Weights, run.Manifest.Checks == nil}, nil
}

// factors are what some findings multiply a reply's measures by.
type factors struct{ coherence, consistency float64 }

func (r rescorer) factorsOf(findings []store.Finding, message int, falseAlarms bool) factors {
	product := factors{1, 1}
	for _, f := range findings {
		switch harm := fault.Harm(f.Name, f.Severity); {
		case f.Message != message || dismissed(r.marks, f) != falseAlarms:
		case !fault.Untrue(f.Name):
			product.coherence *= 1 - harm*f.Confidence
		case r.firstRelease:
			product.consistency *= 1 - harm*f.Confidence
		default:
			product.consistency *= 1 - f.Confidence
		}
	}
	return product
}

// apply changes the rows as they were read, and not as they are stored.
func (r rescorer) apply(d *store.Dialog) {
	var cleared []int
	for _, f := range d.Findings {
		if dismissed(r.marks, f) && f.Message >= 0 && f.Message < len(d.Messages) {
			cleared = append(cleared, f.Message)
		}
	}
	slices.Sort(cleared)
	for _, i := range slices.Compact(cleared) {
		m := &d.Messages[i]
		if m.Score == nil || m.Coherence == nil || m.Consistency == nil {
			continue
		}
		lost, left := r.factorsOf(d.Findings, i, true), r.factorsOf(d.Findings, i, false)
		m.Coherence, m.Consistency = restored(*m.Coherence, lost.coherence, left.coherence), restored(*m.Consistency, lost.consistency, left.consistency)
		m.Score = rounded(r.weights.Mix(*m.Coherence, *m.Consistency))
	}
	if len(cleared) > 0 {
		d.Session.SetScores(d.Messages)
	}
}

// restored divides a measure by what it lost. Of one that fell to nothing, only what the other findings leave is known.
func restored(measure, lost, left float64) *float64 {
	switch {
	case lost == 1:
		return &measure
	case lost < leastDivisor:
		return rounded(left)
	}
	return rounded(max(measure, min(left, measure/lost)))
}
