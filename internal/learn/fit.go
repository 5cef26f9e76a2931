package learn

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	folds = 10
	// beyondNoise is the number of standard errors that a gain must reach.
	beyondNoise = 2
	// shareStep and angerStep are the moves, from a setting's present value, that must save one
	// error to be made. The price grows with the square of the move, so few labels move a setting little.
	shareStep, angerStep = 0.25, 0.5
)

// point is one label beside the product's scores.
type point struct {
	group [sha256.Size]byte
	truth float64
	score float64
	// second and scale serve the weights: the other measure, and the pool whose labels are comparable.
	second float64
	scale  string
}

// learner fits the values of one setting. Its loss may learn from the training points too.
type learner interface {
	fit(train []point, present []float64) []float64
	loss(train []point, values []float64) func(point) float64
}

// crossValidate gives the mean loss on held-out dialogs, with the present values and with fitted ones.
func crossValidate(l learner, points []point, present []float64) (before, after float64, sure bool) {
	groups := make([][sha256.Size]byte, len(points))
	for i, p := range points {
		groups[i] = p.group
	}
	byHash := func(a, b [sha256.Size]byte) int { return bytes.Compare(a[:], b[:]) }
	slices.SortFunc(groups, byHash)
	groups = slices.Compact(groups)
	place := func(p point) int {
		at, _ := slices.BinarySearchFunc(groups, p.group, byHash)
		return at
	}

	gains := make([]float64, len(groups))
	for fold := range min(folds, len(groups)) {
		train := slices.DeleteFunc(slices.Clone(points), func(p point) bool { return place(p)%folds == fold })
		presentLoss, fittedLoss := l.loss(train, present), l.loss(train, l.fit(train, present))
		for _, p := range points {
			if at := place(p); at%folds == fold {
				before, after = before+presentLoss(p), after+fittedLoss(p)
				gains[at] += presentLoss(p) - fittedLoss(p)
			}
		}
	}
	// If fitting changed nothing but luck, each dialog's gain would as likely have the other sign.
	variance := 0.0
	for _, gain := range gains {
		variance += gain * gain
	}
	count := float64(len(points))
	return before / count, after / count, before > after && before-after >= beyondNoise*math.Sqrt(variance)-1e-9
}

// threshold learns the score from which the answer is yes.
type threshold struct {
	missCost, step float64
	low, high      float64
}

func (t threshold) loss(_ []point, values []float64) func(point) float64 {
	return func(p point) float64 {
		if p.score >= values[0] {
			return 1 - p.truth
		}
		return p.truth * t.missCost
	}
}

// fit tries the middle of each gap between two scores, which leaves the widest margin.
func (t threshold) fit(train []point, present []float64) []float64 {
	sorted := slices.SortedFunc(slices.Values(train), func(a, b point) int { return cmp.Compare(a.score, b.score) })
	best, lowest, errors := present[0], 0.0, 0.0
	presentLoss := t.loss(nil, present)
	for _, p := range sorted {
		lowest, errors = lowest+presentLoss(p), errors+1-p.truth
	}
	try := func(below, above float64) {
		candidate := math.Round((below+above)/2*1e3) / 1e3
		cost := errors + square((candidate-present[0])/t.step)
		if below < candidate && candidate <= above && cost < lowest {
			best, lowest = candidate, cost
		}
	}
	below := t.low
	for _, p := range sorted {
		try(below, p.score)
		below, errors = max(p.score, t.low), errors+p.truth*t.missCost-(1-p.truth)
	}
	try(below, t.high)
	return []float64{best}
}

// cuts learns where each anger level begins. The errors of the five
// questions "is it this level or above?" add up to the distance in levels.
type cuts struct{}

func (cuts) loss(_ []point, values []float64) func(point) float64 {
	return func(p point) float64 {
		level := 0.0
		for _, cut := range values {
			level += bit(p.score >= cut)
		}
		return math.Abs(level - p.truth)
	}
}

func (cuts) fit(train []point, present []float64) []float64 {
	fitted := make([]float64, len(present))
	for i := range present {
		reached := slices.Clone(train)
		for j, p := range train {
			reached[j].truth = bit(p.truth > float64(i))
		}
		fitted[i] = threshold{missCost: 1, step: angerStep, high: 5}.fit(reached, present[i:i+1])[0]
	}
	slices.Sort(fitted)
	return fitted
}

// mix learns the weights of coherence and consistency, which sum to 1. Its loss is the squared
// error of a straight line from the score to the label, as a share of the labels' variance.
type mix struct{}

func (mix) loss(train []point, values []float64) func(point) float64 {
	score := func(p point) float64 { return values[0]*p.score + values[1]*p.second }
	pools := map[string]*pairs{}
	for _, p := range train {
		pools[p.scale] = cmp.Or(pools[p.scale], &pairs{})
		pools[p.scale].add(p.truth, score(p))
	}
	type line struct{ intercept, slope, variance float64 }
	lines := map[string]line{}
	for scale, pool := range pools {
		mean, variance := stat.PopMeanVariance(pool.truth, nil)
		fitted := line{intercept: mean, variance: variance}
		// A falling line would reward a score that puts the good replies last.
		if pool.pearson() > 0 {
			fitted.intercept, fitted.slope = stat.LinearRegression(pool.got, pool.truth, nil, false)
		}
		lines[scale] = fitted
	}
	return func(p point) float64 {
		if l := lines[p.scale]; l.variance > 1e-9 {
			return square(p.truth-l.intercept-l.slope*score(p)) / l.variance
		}
		return 1
	}
}

// fit leaves each measure a tenth at least, so that labels of one kind cannot blind the tail to the other.
func (m mix) fit(train []point, present []float64) []float64 {
	cost := func(values []float64) float64 {
		sum, loss := square((values[0]-present[0])/shareStep), m.loss(train, values)
		for _, p := range train {
			sum += loss(p)
		}
		return sum
	}
	best, lowest := present, cost(present)
	for percent := 10.0; percent <= 90; percent += 5 {
		candidate := []float64{percent / 100, (100 - percent) / 100}
		if c := cost(candidate); c < lowest {
			best, lowest = candidate, c
		}
	}
	return best
}
