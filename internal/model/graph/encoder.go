// Package graph writes a BERT encoder as an ONNX graph with fused operators
// and 8-bit matrix products.
//
// Activations are quantised row by row, and a batch holds sequences of one
// length with no padding. So a text's result does not depend on its batch.
package graph

import (
	"fmt"
	"slices"

	"dialogeval/internal/model/tensor"
)

// Version changes whenever the same weights would give another graph.
const Version = 3

// The names of the graph's input, the summed embeddings of each token, and of its output.
const (
	Input  = "embedded"
	Output = "states"
)

// Encoder describes the graph to write.
type Encoder struct {
	Layers, Heads int
	Epsilon       float32
	// FirstTokenOnly spares the last layer all tokens but the one that a classifier reads.
	FirstTokenOnly bool
	// Layer gives the weight and bias of a linear or normalising layer, by its name in a BERT checkpoint.
	Layer func(name string) tensor.Linear
	// StateOutliers are those of every layer's states, and WideOutliers those within each layer's feed-forward block.
	StateOutliers Outliers
	WideOutliers  map[int]Outliers
}

// Build gives the content of the ONNX file.
func (e Encoder) Build() []byte {
	w := &writer{Encoder: e, hidden: len(e.Layer("embeddings.LayerNorm").Bias)}
	w.one, w.zeroPoint = w.constant(typeFloat, float32(1)), w.constant(typeUint8, uint8(128))
	w.lastAxis, w.byteRange = w.constant(typeInt64, []int64{-1}, 1), w.constant(typeFloat, float32(127))

	x := w.normalize(Input, "embeddings.")
	for i := range e.Layers {
		x = w.layer(x, i)
	}
	return w.model(x, w.hidden)
}

type writer struct {
	builder
	Encoder
	hidden                              int
	one, zeroPoint, lastAxis, byteRange string
}

func (w *writer) layer(x string, index int) string {
	prefix := fmt.Sprintf("encoder.layer.%d.", index)
	query, key, value := w.Layer(prefix+"attention.self.query"), w.Layer(prefix+"attention.self.key"), w.Layer(prefix+"attention.self.value")
	all := w.quantizeSigned(x, w.StateOutliers)
	asking := all
	if w.FirstTokenOnly && index == w.Layers-1 {
		x = w.node("", "Gather", []string{x, w.constant(typeInt64, []int64{0}, 1)}, intAttribute("axis", 1))
		asking = w.quantizeSigned(x, w.StateOutliers)
	}
	// Softmax undoes the keys' bias, and lets the values' through unchanged, so that joins the next layer's.
	attended := w.node("", "Attention", []string{w.linear(asking, query), w.product(all, key), w.product(all, value)},
		intAttribute("q_num_heads", w.Heads), intAttribute("kv_num_heads", w.Heads))
	mix := w.Layer(prefix + "attention.output.dense")
	mix.Bias = slices.Clone(mix.Bias)
	for i := range mix.Bias {
		mix.Bias[i] += tensor.Dot(mix.Weight.Row(i), value.Bias)
	}
	x = w.residual(w.linear(w.quantizeSigned(attended, nil), mix), x, prefix+"attention.output.")

	up := w.Layer(prefix + "intermediate.dense")
	wide := w.node(microsoft, "BiasGelu", []string{w.product(w.quantizeSigned(x, w.StateOutliers), up), w.floats(up.Bias)})
	down := w.linear(w.quantizeGelu(wide, len(up.Bias), w.WideOutliers[index]), w.Layer(prefix+"output.dense"))
	return w.residual(down, x, prefix+"output.")
}

// residual avoids SkipLayerNormalization, whose CPU kernel is slower than the three operators that it would fuse.
func (w *writer) residual(change, skip, prefix string) string {
	return w.normalize(w.op("Add", change, skip), prefix)
}

func (w *writer) linear(in quantized, layer tensor.Linear) string {
	return w.op("Add", w.product(in, layer), w.floats(layer.Bias))
}

func (w *writer) normalize(x, prefix string) string {
	norm := w.Layer(prefix + "LayerNorm")
	return w.node("", "LayerNormalization", []string{x, w.floats(norm.Weight.Data), w.floats(norm.Bias)}, floatAttribute("epsilon", w.Epsilon))
}
