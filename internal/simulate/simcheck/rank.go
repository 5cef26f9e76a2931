package simcheck

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// exactUpTo is the number of differences above which the normal approximation is as good, and far cheaper.
const exactUpTo = 100

// ranks counts from 1, and gives tied values their mean rank.
func ranks(values []float64) []float64 {
	sorted, order := slices.Clone(values), make([]int, len(values))
	floats.Argsort(sorted, order)
	rank := make([]float64, len(values))
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end] == sorted[start] {
			end++
		}
		for _, i := range order[start:end] {
			rank[i] = float64(start+end+1) / 2
		}
	}
	return rank
}

// signedRank is Wilcoxon's test: the one-sided p-values that the differences lie above zero, and below it.
func signedRank(differences []float64) (above, below float64) {
	differences = slices.DeleteFunc(slices.Clone(differences), func(d float64) bool { return d == 0 })
	sizes := make([]float64, len(differences))
	for i, d := range differences {
		sizes[i] = math.Abs(d)
	}
	rank, positive := ranks(sizes), 0.0
	for i, d := range differences {
		if d > 0 {
			positive += rank[i]
		}
	}
	if len(rank) > exactUpTo {
		null := distuv.Normal{Mu: floats.Sum(rank) / 2, Sigma: floats.Norm(rank, 2) / 2}
		return null.Survival(positive), null.CDF(positive)
	}
	// chance[k] is the probability that random signs give a positive sum of k/2: tied ranks are halves.
	chance := make([]float64, int(2*floats.Sum(rank))+1)
	chance[0] = 1
	for _, r := range rank {
		for k := len(chance) - 1; k >= 0; k-- {
			if chance[k] /= 2; k >= int(2*r) {
				chance[k] += chance[k-int(2*r)] / 2
			}
		}
	}
	return floats.Sum(chance[int(2*positive):]), floats.Sum(chance[:int(2*positive)+1])
}

// auc is the chance that a value of positives lies above one of negatives.
func auc(positives, negatives []float64) float64 {
	n := float64(len(positives))
	sum := floats.Sum(ranks(slices.Concat(positives, negatives))[:len(positives)])
	return (sum - n*(n+1)/2) / (n * float64(len(negatives)))
}
