// Package graph writes a BERT encoder as an ONNX graph with fused operators
// and 8-bit matrix products.
//
// Activations are quantised row by row, and a batch holds sequences of one
// length with no padding. So a text's result does not depend on its batch.
package graph

import (
	"fmt"
	"math"
	"slices"

	"dialogeval/internal/tensor"
)

// Version changes whenever the same weights would give another graph.
const Version = 1

// The names of the graph's input, the summed embeddings of each token, and of its output.
const (
	Input  = "embedded"
	Output = "states"
)

// weightRange keeps two products of a byte and a weight within 16 bits: 2 × 255 × 64 < 32768.
// CPUs without VNNI add such pairs with saturation, and so would be wrong at the full ±127.
const weightRange = 64

// Encoder describes the graph to write.
type Encoder struct {
	Layers, Heads int
	Epsilon       float32
	// FirstTokenOnly spares the last layer all tokens but the one that a classifier reads.
	FirstTokenOnly bool
	// Layer gives the weight and bias of a linear or normalising layer, by its name in a BERT checkpoint.
	Layer func(name string) tensor.Linear
}

// Build gives the content of the ONNX file.
func (e Encoder) Build() []byte {
	w := &writer{Encoder: e}
	w.one, w.zeroPoint = w.constant(typeFloat, float32(1)), w.constant(typeUint8, uint8(128))
	w.lastAxis, w.byteRange = w.constant(typeInt64, []int64{-1}, 1), w.constant(typeFloat, float32(127))

	norm := e.Layer("embeddings.LayerNorm")
	x := w.node("", "LayerNormalization", []string{Input, w.floats(norm.Weight.Data), w.floats(norm.Bias)}, floatAttribute("epsilon", e.Epsilon))
	for i := range e.Layers {
		x = w.layer(x, fmt.Sprintf("encoder.layer.%d.", i), e.FirstTokenOnly && i == e.Layers-1)
	}
	return w.model(x, len(norm.Bias))
}

type writer struct {
	builder
	Encoder
	one, zeroPoint, lastAxis, byteRange string
}

func (w *writer) layer(x, prefix string, firstTokenOnly bool) string {
	query, key, value := w.Layer(prefix+"attention.self.query"), w.Layer(prefix+"attention.self.key"), w.Layer(prefix+"attention.self.value")
	all := w.quantizeSigned(x)
	asking := all
	if firstTokenOnly {
		x = w.node("", "Gather", []string{x, w.constant(typeInt64, []int64{0}, 1)}, intAttribute("axis", 1))
		asking = w.quantizeSigned(x)
	}
	biases := w.floats(slices.Concat(query.Bias, key.Bias, value.Bias))
	attended := w.node(microsoft, "MultiHeadAttention",
		[]string{w.product(asking, query), w.product(all, key), w.product(all, value), biases}, intAttribute("num_heads", w.Heads))
	x = w.residual(w.quantizeSigned(attended), x, prefix+"attention.output.")

	up := w.Layer(prefix + "intermediate.dense")
	wide := w.node(microsoft, "BiasGelu", []string{w.product(w.quantizeSigned(x), up), w.floats(up.Bias)})
	return w.residual(w.quantizeGelu(wide), x, prefix+"output.")
}

func (w *writer) residual(in quantized, skip, prefix string) string {
	dense, norm := w.Layer(prefix+"dense"), w.Layer(prefix+"LayerNorm")
	return w.node(microsoft, "SkipLayerNormalization",
		[]string{w.product(in, dense), skip, w.floats(norm.Weight.Data), w.floats(norm.Bias), w.floats(dense.Bias)},
		floatAttribute("epsilon", w.Epsilon))
}

// quantized names an activation's bytes, and each row's largest magnitude.
type quantized struct{ bytes, peak string }

func (w *writer) quantizeSigned(x string) quantized {
	return w.quantize(x, w.op("ReduceMax", w.op("Abs", x), w.lastAxis))
}

// quantizeGelu saves a pass over the widest activation: GELU never falls below -0.17.
func (w *writer) quantizeGelu(x string) quantized {
	return w.quantize(x, w.op("Max", w.op("ReduceMax", x, w.lastAxis), w.constant(typeFloat, float32(0.17))))
}

func (w *writer) quantize(x, peak string) quantized {
	scaled := w.op("Mul", x, w.op("Div", w.byteRange, peak))
	return quantized{w.op("QuantizeLinear", scaled, w.one, w.zeroPoint), peak}
}

// product multiplies by a layer's weight, and leaves its bias to the fused operator that follows.
func (w *writer) product(x quantized, layer tensor.Linear) string {
	outputs, inputs := layer.Weight.Rows, layer.Weight.Cols
	weights, scales := make([]int8, inputs*outputs), make([]float32, outputs)
	for o := range outputs {
		peak := float32(math.SmallestNonzeroFloat32)
		for _, v := range layer.Weight.Row(o) {
			peak = max(peak, v, -v)
		}
		for i, v := range layer.Weight.Row(o) {
			weights[i*outputs+o] = int8(math.Round(float64(v / peak * weightRange)))
		}
		scales[o] = peak / weightRange / 127
	}
	unscaled := w.node(microsoft, "MatMulIntegerToFloat",
		[]string{x.bytes, w.constant(typeInt8, weights, inputs, outputs), w.one, w.floats(scales), w.zeroPoint})
	return w.op("Mul", unscaled, x.peak)
}
