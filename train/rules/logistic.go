package main

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"dialogeval/internal/model/tensor"
)

// point is a case for a logistic model. It stands for as many cases as its weight says.
type point struct {
	inputs   []float64
	positive bool
	weight   float64
}

// fitLogistic penalises every weight but the last, which is the bias: its input is 1.
func fitLogistic(points []point, penalty float64) ([]float64, error) {
	gradient := make([]float64, len(points[0].inputs))
	loss := func(w []float64) float64 {
		floats.ScaleTo(gradient, penalty, w)
		gradient[len(gradient)-1] = 0
		total := floats.Dot(gradient, w) / 2
		for _, p := range points {
			sign := -1.0
			if p.positive {
				sign = 1
			}
			margin := sign * floats.Dot(w, p.inputs)
			total += p.weight * (math.Log1p(math.Exp(-math.Abs(margin))) + max(-margin, 0))
			floats.AddScaled(gradient, -sign*p.weight*tensor.Sigmoid(-margin), p.inputs)
		}
		return total
	}
	problem := optimize.Problem{Func: loss, Grad: func(into, w []float64) { loss(w); copy(into, gradient) }}
	result, err := optimize.Minimize(problem, make([]float64, len(gradient)), &optimize.Settings{GradientThreshold: 1e-3, MajorIterations: 300}, &optimize.LBFGS{})
	if err != nil {
		return nil, err
	}
	return result.X, nil
}

// counts are the outcomes of one rule.
type counts struct{ hits, misses, falseAlarms float64 }

func (c *counts) add(positive, found bool, weight float64) {
	switch {
	case positive && found:
		c.hits += weight
	case positive:
		c.misses += weight
	case found:
		c.falseAlarms += weight
	}
}

// f is the F score. With a beta below 1, a false alarm costs more than a miss.
func (c counts) f(beta float64) float64 {
	return (1 + beta*beta) * c.hits / ((1+beta*beta)*c.hits + beta*beta*c.misses + c.falseAlarms)
}
