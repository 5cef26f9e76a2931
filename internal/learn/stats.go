package learn

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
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

func (p pairs) spearman() float64 { return pairs{ranks(p.truth), ranks(p.got)}.pearson() }

// auc is the chance that a message labelled 1 got a higher value than one labelled 0. A tie counts half.
func (p pairs) auc() float64 {
	var positives, rankSum float64
	for i, rank := range ranks(p.got) {
		positives, rankSum = positives+p.truth[i], rankSum+p.truth[i]*rank
	}
	return (rankSum - positives*(positives+1)/2) / (positives * (float64(len(p.truth)) - positives))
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

// ranks count from 1, and ties share their mean.
func ranks(values []float64) []float64 {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	result := make([]float64, len(values))
	for start, end := 0, 0; start < len(order); start = end {
		for end < len(order) && values[order[end]] == values[order[start]] {
			end++
		}
		for _, i := range order[start:end] {
			result[i] = float64(start+end+1) / 2
		}
	}
	return result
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
