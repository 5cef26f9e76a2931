package taught

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dialogeval/internal/config"
	"dialogeval/internal/model/tensor"
)

// A correction is a Gaussian process over the check's log-odds. These are the variances of its three parts, and the
// fall in cosine over which a marked sentence's pull falls to 1/e. They were chosen on train splits.
const (
	biasVariance, slopeVariance, sentenceVariance = 1, 0.2, 6
	reach                                         = 0.25
	// leastReal is the number of confirmed faults without which nothing shows what a bias or a slope would lose.
	// A correction then touches only sentences like the marked ones.
	leastReal = 2
	// screenFeature is a model's own output, which means something else after a refit.
	screenFeature = "screen"
)

func likeness(a, b direction) float64 {
	if cosine := a.cosine(b); cosine > -1 {
		return math.Exp((cosine - 1) / reach)
	}
	return 0
}

// squash puts flags, counts and log-odds on one scale.
func squash(x float64) float64 { return math.Copysign(math.Log1p(math.Abs(x)), x) }

// logOdds is bounded, so that marks can move what a rule is certain of.
func logOdds(p float64) float64 { return tensor.Logit(min(max(p, 0.01), 0.99)) }

// correction is a config.Correction that is ready to apply.
type correction struct {
	config.Correction
	// features are sorted, so that their sum is always the same.
	features  []string
	sentences []direction
}

// Measured says whether the check of a family of faults has a feature of some name.
type Measured func(family, feature string) bool

// newCorrection leaves out the features that the family's check no longer measures.
func newCorrection(c config.Correction, family string, measured Measured) correction {
	ready := correction{Correction: c}
	ready.features = slices.DeleteFunc(slices.Sorted(maps.Keys(c.Features)), func(name string) bool { return !measured(family, name) })
	for _, e := range c.Examples {
		ready.sentences = append(ready.sentences, unpack(e.Encoder, e.Vector))
	}
	return ready
}

func (c correction) shift(encoder string, s Suspicion) float64 {
	sum := c.Bias
	for _, name := range c.features {
		sum += c.Features[name].Weight * (squash(s.Features[name]) - c.Features[name].Mean)
	}
	for i, sentence := range c.sentences {
		sum += c.Examples[i].Weight * likeness(sentence, direction{encoder, s.Vector})
	}
	return sum
}

func isGeneral(examples []example) bool {
	real := 0.0
	for _, e := range examples {
		real += e.label()
	}
	return real >= leastReal
}

// fitCorrection gives the mode of the posterior.
func fitCorrection(examples []example, measured Measured) config.Correction {
	if len(examples) == 0 {
		return config.Correction{}
	}
	general, means := isGeneral(examples), map[string]float64{}
	for _, e := range examples {
		for name, value := range e.Features {
			if general && name != screenFeature && measured(e.kind().family, name) {
				means[name] += squash(value) / float64(len(examples))
			}
		}
	}
	names := slices.Sorted(maps.Keys(means))
	centred, sentences := make([][]float64, len(examples)), make([]direction, len(examples))
	for i, e := range examples {
		for _, name := range names {
			centred[i] = append(centred[i], squash(e.Features[name])-means[name])
		}
		sentences[i] = direction{e.encoder, e.Vector}
	}
	kernel := mat.NewDense(len(examples), len(examples), nil)
	kernel.Apply(func(i, j int, _ float64) float64 {
		covariance := sentenceVariance * likeness(sentences[i], sentences[j])
		if general {
			covariance += biasVariance + slopeVariance*floats.Dot(centred[i], centred[j])
		}
		return covariance
	}, kernel)

	c, slopes := config.Correction{}, make([]float64, len(names))
	for i, weight := range dualWeights(kernel, examples) {
		if floats.AddScaled(slopes, slopeVariance*weight, centred[i]); general {
			c.Bias += biasVariance * weight
		}
		if e := examples[i]; len(e.Vector) > 0 {
			c.Examples = addSentence(c.Examples, config.WeightedSentence{Weight: sentenceVariance * weight, Encoder: e.encoder, Vector: pack(e.Vector)})
		}
	}
	for i, name := range names {
		if slope := (config.Slope{Mean: tensor.Round(means[name]), Weight: tensor.Round(slopes[i])}); slope.Weight != 0 {
			if c.Features == nil {
				c.Features = map[string]config.Slope{}
			}
			c.Features[name] = slope
		}
	}
	return c
}

// addSentence keeps one entry for the copies of a stock reply.
func addSentence(list []config.WeightedSentence, s config.WeightedSentence) []config.WeightedSentence {
	at := slices.IndexFunc(list, func(old config.WeightedSentence) bool {
		return old.Encoder == s.Encoder && slices.Equal(old.Vector, s.Vector)
	})
	if at < 0 {
		s.Weight = tensor.Round(s.Weight)
		return append(list, s)
	}
	list[at].Weight = tensor.Round(list[at].Weight + s.Weight)
	return list
}

// dualWeights finds each example's weight by Newton's method, halving a step until it gains.
func dualWeights(kernel *mat.Dense, examples []example) []float64 {
	const steps, tolerance = 30, 1e-6
	n := len(examples)
	// assess gives the log of the posterior, and the shift of each example.
	assess := func(weights *mat.VecDense) (float64, *mat.VecDense) {
		shifts := mat.NewVecDense(n, nil)
		shifts.MulVec(kernel, weights)
		posterior := -mat.Dot(weights, shifts) / 2
		for i, e := range examples {
			margin := (logOdds(e.Confidence) + shifts.AtVec(i)) * (2*e.label() - 1)
			posterior += min(margin, 0) - math.Log1p(math.Exp(-math.Abs(margin)))
		}
		return posterior, shifts
	}
	weights, next := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	posterior, shifts := assess(weights)
	for range steps {
		system, target := mat.DenseCopyOf(kernel), mat.NewVecDense(n, nil)
		for i, e := range examples {
			p := tensor.Sigmoid(logOdds(e.Confidence) + shifts.AtVec(i))
			floats.Scale(p*(1-p), system.RawRowView(i))
			system.Set(i, i, system.At(i, i)+1)
			target.SetVec(i, p*(1-p)*shifts.AtVec(i)+e.label()-p)
		}
		if next.SolveVec(system, target) != nil {
			break
		}
		reached, moved := assess(next)
		for halvings := 0; reached < posterior && halvings < steps; halvings++ {
			next.AddVec(next, weights)
			next.ScaleVec(0.5, next)
			reached, moved = assess(next)
		}
		if !(reached > posterior+tolerance) {
			break
		}
		weights.CopyVec(next)
		posterior, shifts = reached, moved
	}
	return weights.RawVector().Data
}
