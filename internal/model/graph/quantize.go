package graph

import (
	"maps"
	"math"
	"slices"

	"dialogeval/internal/model/tensor"
)

// Outliers maps each channel whose values dwarf the rest to the number of parts into which it is split.
// A split channel no longer sets its row's scale, and its weight gains precision from each part.
type Outliers map[int]int

// extras lists the channel that each added column repeats.
func (o Outliers) extras() []int64 {
	var extras []int64
	for _, channel := range slices.Sorted(maps.Keys(o)) {
		extras = append(extras, slices.Repeat([]int64{int64(channel)}, o[channel]-1)...)
	}
	return extras
}

// sign negates every second added column and its weight, so that two neighbouring parts of one channel cancel in quantizeWeights.
func sign(extra int) float32 { return float32(1 - 2*(extra%2)) }

// quantized names an activation's bytes, and each row's largest magnitude.
type quantized struct {
	bytes, peak string
	outliers    Outliers
}

func (w *writer) quantizeSigned(x string, outliers Outliers) quantized {
	x = w.split(x, w.hidden, outliers)
	return w.quantize(x, w.op("ReduceMax", w.op("Abs", x), w.lastAxis), w.hidden, outliers)
}

// quantizeGelu saves a pass over the widest activation: GELU never falls below -0.17.
func (w *writer) quantizeGelu(x string, width int, outliers Outliers) quantized {
	x = w.split(x, width, outliers)
	return w.quantize(x, w.op("Max", w.op("ReduceMax", x, w.lastAxis), w.constant(typeFloat, float32(0.17))), width, outliers)
}

func (w *writer) split(x string, width int, outliers Outliers) string {
	extras := outliers.extras()
	if len(extras) == 0 {
		return x
	}
	shares := slices.Repeat([]float32{1}, width)
	for i, channel := range extras {
		shares[channel] = 1 / float32(outliers[int(channel)])
		shares = append(shares, sign(i)*shares[channel])
	}
	repeats := w.node("", "Gather", []string{x, w.constant(typeInt64, extras, len(extras))}, intAttribute("axis", 2))
	return w.op("Mul", w.node("", "Concat", []string{x, repeats}, intAttribute("axis", 2)), w.floats(shares))
}

// quantize makes each row one block, which lets the operator take a scale for each.
func (w *writer) quantize(x, peak string, width int, outliers Outliers) quantized {
	inputs := []string{x, w.op("Div", peak, w.byteRange), w.op("Expand", w.zeroPoint, w.op("Shape", peak))}
	return quantized{w.node("", "QuantizeLinear", inputs, intAttribute("axis", 2), intAttribute("block_size", width+len(outliers.extras()))), peak, outliers}
}

// product multiplies by a layer's weight, and leaves its bias to the operator that follows.
func (w *writer) product(x quantized, layer tensor.Linear) string {
	extras := x.outliers.extras()
	outputs, inputs := layer.Weight.Rows, layer.Weight.Cols+len(extras)
	weights, scales := make([]int8, inputs*outputs), make([]float32, outputs)
	for o := range outputs {
		row, step := quantizeWeights(layer.Weight.Row(o), extras)
		for i, v := range row {
			weights[i*outputs+o] = v
		}
		scales[o] = step / 127
	}
	unscaled := w.node(microsoft, "MatMulIntegerToFloat",
		[]string{x.bytes, w.constant(typeInt8, weights, inputs, outputs), w.one, w.floats(scales), w.zeroPoint})
	return w.op("Mul", unscaled, x.peak)
}

// quantizeWeights rounds the weights of one output, with a further one for each added column.
//
// A CPU without VNNI adds each two neighbouring products in 16 bits, with saturation. The step
// keeps every such pair of weights within ±128, and 255 × 128 fits, so all CPUs get the same sums.
func quantizeWeights(row []float32, extras []int64) (rounded []int8, step float32) {
	const roomForRounding = 2
	channels := len(row)
	row = slices.Clone(row)
	for i, channel := range extras {
		row = append(row, sign(i)*row[channel])
	}
	peak := float32(1e-12)
	for i, v := range row {
		pair := v + row[min(i^1, len(row)-1)]
		peak = max(peak, v, -v, pair, -pair)
	}
	step = peak / (128 - roomForRounding)

	rounded = make([]int8, len(row))
	owed := make([]float32, channels) // each part of a split channel makes up for the rounding of the last
	for i, v := range row {
		channel, direction := i, float32(1)
		if i >= channels {
			channel, direction = int(extras[i-channels]), sign(i-channels)
		}
		exact := v/step + direction*owed[channel]
		rounded[i] = int8(math.Round(float64(exact)))
		owed[channel] = direction * (exact - float32(rounded[i]))
	}
	return rounded, step
}
