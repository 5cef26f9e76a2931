package simcheck

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"dialogeval/internal/rank"
)

// exactUpTo is the number of differences above which the normal approximation is as good, and far cheaper.
const exactUpTo = 100

// signedRank is Wilcoxon's test: the one-sided p-values that the differences lie above zero, and below it.
func signedRank(differences []float64) (above, below float64) {
	differences = slices.DeleteFunc(slices.Clone(differences), func(d float64) bool { return d == 0 })
	sizes := make([]float64, len(differences))
	for i, d := range differences {
		sizes[i] = math.Abs(d)
	}
	ranks, positive := rank.Of(sizes), 0.0
	for i, d := range differences {
		if d > 0 {
			positive += ranks[i]
		}
	}
	if len(ranks) > exactUpTo {
		null := distuv.Normal{Mu: floats.Sum(ranks) / 2, Sigma: floats.Norm(ranks, 2) / 2}
		return null.Survival(positive), null.CDF(positive)
	}
	// chance[k] is the probability that random signs give a positive sum of k/2: tied ranks are halves.
	chance := make([]float64, int(2*floats.Sum(ranks))+1)
	chance[0] = 1
	for _, r := range ranks {
		for k := len(chance) - 1; k >= 0; k-- {
			if chance[k] /= 2; k >= int(2*r) {
				chance[k] += chance[k-int(2*r)] / 2
			}
		}
	}
	return floats.Sum(chance[int(2*positive):]), floats.Sum(chance[:int(2*positive)+1])
}
