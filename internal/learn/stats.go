package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"dialogeval/internal/rank"
)

// pairs holds labels beside what the product gave.
type pairs struct{ truth, got []float64 }

func (p *pairs) add(truth, got float64) { p.truth, p.got = append(p.truth, truth), append(p.got, got) }

func square(x float64) float64 { return x * x }

func bit(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// The statistics below are NaN where the labels cannot give one, as when they are all alike.

func (p pairs) pearson() float64 {
	if len(p.truth) < 3 || slices.Min(p.truth) == slices.Max(p.truth) || slices.Min(p.got) == slices.Max(p.got) {
		return math.NaN()
	}
	return stat.Correlation(p.truth, p.got, nil)
}

func (p pairs) spearman() float64 { return pairs{rank.Of(p.truth), rank.Of(p.got)}.pearson() }

// auc is the chance that a message labelled 1 got a higher value than one labelled 0. A tie counts half.
func (p pairs) auc() float64 {
	var byLabel [2][]float64
	for i, truth := range p.truth {
		byLabel[int(truth)] = append(byLabel[int(truth)], p.got[i])
	}
	return rank.AUC(byLabel[1], byLabel[0])
}

// kappa is Cohen's, with quadratic weights.
func (p pairs) kappa() float64 {
	observed := 0.0
	for i := range p.truth {
		observed += square(p.truth[i]-p.got[i]) / float64(len(p.truth))
	}
	truthMean, truthVariance := stat.PopMeanVariance(p.truth, nil)
	gotMean, gotVariance := stat.PopMeanVariance(p.got, nil)
	return 1 - observed/(truthVariance+gotVariance+square(truthMean-gotMean))
}

// confusion counts yes-or-no answers against their labels.
type confusion struct{ hits, falseAlarms, misses, quiet int }

func (c *confusion) add(truth, got bool) {
	switch {
	case truth && got:
		c.hits++
	case got:
		c.falseAlarms++
	case truth:
		c.misses++
	default:
		c.quiet++
	}
}

func (c confusion) total() int { return c.hits + c.falseAlarms + c.misses + c.quiet }
