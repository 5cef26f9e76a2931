package main

import (
	"context"
	"encoding/binary"
	"errors"
	"math"

	"github.com/nlpodyssey/safetensors"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/parallel"
	"dialogeval/internal/score/tagger"
	"dialogeval/internal/score/wording"
)

type worded struct {
	buckets []int32
	value   float64
	label   float64
}

// writeWording fits the linear head, which needs no encoder and so no PyTorch.
func (c *corpus) writeWording(ctx context.Context, path string) error {
	const mostOfAPublicSet = 2500 // messages
	examples, taken := make([][]worded, wording.Rows), map[string]int{}
	c.addCalm()
	for _, t := range c.trees {
		for _, n := range t.nodes {
			in := n.input()
			if t.HeldOut || in == nil {
				continue
			}
			buckets, value := wording.Features(in.Text)
			add := func(row int, label float64) { examples[row] = append(examples[row], worded{buckets, value, label}) }
			if level, known := usualLevel(t.Source, n.levels); known {
				add(wording.AngerRow, level/(tagger.Levels-1))
				add(wording.DespairRow, float64(count(level == tagger.Levels-1)))
			}
			if _, public := publicSets[t.Source]; len(n.labels) == 0 || public && taken[t.Source] >= mostOfAPublicSet {
				continue
			}
			taken[t.Source]++
			for row, name := range tagger.TagNames {
				if label, known := n.labels[name]; known {
					add(row, label)
				}
			}
			if risk, known := riskOf(n); known {
				add(wording.RiskRow, risk)
			}
		}
	}

	weights, scales, biases := make([]byte, len(examples)*wording.Buckets), make([]float32, len(examples)), make([]float32, len(examples))
	err := parallel.For(ctx, 0, len(examples), func(row int) error {
		shrinkage := 1.0 / 30
		if row == wording.AngerRow {
			shrinkage = 1.0 / 8 // its labels are graded, and noisier
		}
		fitted, err := fitLogistic(examples[row], shrinkage)
		if err != nil {
			return err
		}
		step := floats.Norm(fitted[:wording.Buckets], math.Inf(1)) / 127
		for i, w := range fitted[:wording.Buckets] {
			weights[row*wording.Buckets+i] = byte(int8(math.Round(w / step)))
		}
		scales[row], biases[row] = float32(step), float32(fitted[wording.Buckets])
		return nil
	})
	views := map[string]safetensors.TensorView{}
	add := func(name string, kind safetensors.DType, data any, shape ...uint64) {
		raw, encodeErr := binary.Append(nil, binary.LittleEndian, data)
		view, viewErr := safetensors.NewTensorView(kind, shape, raw)
		views[name], err = view, errors.Join(err, encodeErr, viewErr)
	}
	rows := uint64(len(examples))
	add("head.weight", safetensors.I8, weights, rows, wording.Buckets)
	add("head.weight.scale", safetensors.F32, scales, rows)
	add("head.bias", safetensors.F32, biases, rows)
	if err = errors.Join(err, c.public.err); err != nil {
		return err
	}
	content, err := safetensors.Serialize(views, nil)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, content)
}

// usualLevel is a written message's level. A GoEmotions label allows several, of which the lowest is the usual one.
func usualLevel(source string, allowed []int) (level float64, known bool) {
	if _, public := publicSets[source]; len(allowed) == 0 || public && source != "goemotions" {
		return 0, false
	}
	return float64(allowed[0]), true
}

// fitLogistic gives the weights, and after them the bias.
func fitLogistic(examples []worded, shrinkage float64) ([]float64, error) {
	const iterations = 60
	gradient := make([]float64, wording.Buckets+1)
	loss := func(w []float64) float64 {
		floats.ScaleTo(gradient, shrinkage, w)
		total := floats.Dot(gradient, w) / 2
		for _, e := range examples {
			sum := 0.0
			for _, bucket := range e.buckets {
				sum += w[bucket]
			}
			logit := sum*e.value + w[wording.Buckets]
			total += math.Log1p(math.Exp(-math.Abs(logit))) + max(logit, 0) - e.label*logit
			miss := tensor.Sigmoid(logit) - e.label
			for _, bucket := range e.buckets {
				gradient[bucket] += miss * e.value
			}
			gradient[wording.Buckets] += miss
		}
		return total
	}
	// gonum asks for the gradient at the point whose loss it has just had.
	problem := optimize.Problem{Func: loss, Grad: func(into, _ []float64) { copy(into, gradient) }}
	result, err := optimize.Minimize(problem, make([]float64, len(gradient)), &optimize.Settings{MajorIterations: iterations}, &optimize.LBFGS{Store: 6})
	if err != nil {
		return nil, err
	}
	return result.X, nil
}
