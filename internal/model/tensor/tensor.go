// Package tensor reads matrices from safetensors files and does the little
// arithmetic that the small heads need.
package tensor

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/nlpodyssey/safetensors"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/blas/gonum"
)

// Matrix is stored row by row. A vector is a matrix of one row.
type Matrix struct {
	Rows, Cols int
	Data       []float32
}

// Row is a view of row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Cols : (i+1)*m.Cols] }

// Slice is a view of the rows from one index up to another.
func (m Matrix) Slice(from, to int) Matrix {
	return Matrix{to - from, m.Cols, m.Data[from*m.Cols : to*m.Cols]}
}

// Pick gives the listed rows, in new memory.
func (m Matrix) Pick(rows []int) Matrix {
	picked := Matrix{len(rows), m.Cols, make([]float32, 0, len(rows)*m.Cols)}
	for _, i := range rows {
		picked.Data = append(picked.Data, m.Row(i)...)
	}
	return picked
}

// Mean averages the rows.
func (m Matrix) Mean() []float32 {
	mean := make([]float32, m.Cols)
	for i := range m.Rows {
		AddScaled(mean, m.Row(i), 1/float32(m.Rows))
	}
	return mean
}

// PlusProduct is m + a·b, in new memory.
func (m Matrix) PlusProduct(a, b Matrix) Matrix {
	general := func(m Matrix) blas32.General {
		return blas32.General{Rows: m.Rows, Cols: m.Cols, Stride: m.Cols, Data: m.Data}
	}
	m.Data = slices.Clone(m.Data)
	blas32.Gemm(blas.NoTrans, blas.NoTrans, 1, general(a), general(b), 1, general(m))
	return m
}

// Transposed is the transpose, in new memory.
func (m Matrix) Transposed() Matrix {
	t := Matrix{m.Cols, m.Rows, make([]float32, len(m.Data))}
	for i := range m.Rows {
		for j, x := range m.Row(i) {
			t.Data[j*m.Rows+i] = x
		}
	}
	return t
}

// File is a set of named matrices.
type File struct {
	tensors safetensors.SafeTensors
}

// Parse reads safetensors content, which must outlive the File and its matrices.
func Parse(content []byte) (File, error) {
	tensors, err := safetensors.Deserialize(content)
	return File{tensors}, err
}

// Has says whether the file holds the named matrix.
func (f File) Has(name string) bool {
	_, ok := f.tensors.Tensor(name)
	return ok
}

// Every file is embedded or pinned by its hash, so a missing name is a bug and panics.
func (f File) view(name string) safetensors.TensorView {
	view, ok := f.tensors.Tensor(name)
	if !ok {
		panic(fmt.Sprintf("tensor: no matrix %q", name))
	}
	return view
}

// Bytes gives a matrix as it lies in the file's content.
func (f File) Bytes(name string) []byte { return f.view(name).Data() }

// Matrix gives a float matrix, or an 8-bit one times the row scales in name+".scale".
func (f File) Matrix(name string) Matrix {
	view := f.view(name)
	shape, raw := view.Shape(), view.Data()
	m := Matrix{Rows: 1, Cols: int(shape[len(shape)-1])}
	if len(shape) == 2 {
		m.Rows = int(shape[0])
	}
	if view.DType() != safetensors.I8 {
		// An older checkpoint has no padding after its header, and vector instructions need aligned floats.
		if uintptr(unsafe.Pointer(&raw[0]))%4 != 0 {
			raw = slices.Clone(raw)
		}
		m.Data = unsafe.Slice((*float32)(unsafe.Pointer(&raw[0])), m.Rows*m.Cols)
		return m
	}
	scales := f.Matrix(name + ".scale").Data
	m.Data = make([]float32, len(raw))
	for i, b := range raw {
		m.Data[i] = float32(int8(b)) * scales[i/m.Cols]
	}
	return m
}

// Linear reads the layer that PyTorch saves as name.weight and name.bias.
func (f File) Linear(name string) Linear {
	return Linear{f.Matrix(name + ".weight"), f.Matrix(name + ".bias").Data}
}

// Linear is an affine map, with a row of Weight for each output.
type Linear struct {
	Weight Matrix
	Bias   []float32
}

// Dense is a Linear made ready to apply: it adds up a row for each input, which vector instructions do in a fixed order.
type Dense struct {
	byInput Matrix
	bias    []float32
}

// Dense reads a layer as Linear does, into memory of its own.
func (f File) Dense(name string) Dense {
	layer := f.Linear(name)
	return Dense{layer.Weight.Transposed(), slices.Clone(layer.Bias)}
}

// Apply maps the concatenation of its inputs.
func (d Dense) Apply(inputs ...[]float32) []float32 {
	x := slices.Concat(inputs...)
	if len(x) != d.byInput.Rows {
		panic(fmt.Sprintf("tensor: %d inputs for a layer that takes %d", len(x), d.byInput.Rows))
	}
	y := slices.Clone(d.bias)
	for i, factor := range x {
		AddScaled(y, d.byInput.Row(i), factor)
	}
	return y
}

// Dot is the inner product. It adds in a fixed order: gonum's assembly adds in
// one that depends on the address, which would make a score depend on its batch.
func Dot(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	b = b[:len(a)]
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0 += a[0] * b[0]
		s1 += a[1] * b[1]
		s2 += a[2] * b[2]
		s3 += a[3] * b[3]
	}
	for i, x := range a {
		s0 += x * b[i]
	}
	return s0 + s1 + s2 + s3
}

// AddScaled adds factor times x to sum.
func AddScaled(sum, x []float32, factor float32) {
	gonum.Implementation{}.Saxpy(len(x), factor, x, 1, sum, 1)
}

// Unit scales x to length 1, in place. A zero vector stays zero.
func Unit(x []float32) []float32 {
	if norm := float32(math.Sqrt(float64(Dot(x, x)))); norm > 0 {
		for i := range x {
			x[i] /= norm
		}
	}
	return x
}

// ReLU raises each negative value to 0, in place.
func ReLU(x []float32) []float32 {
	for i := range x {
		x[i] = max(x[i], 0)
	}
	return x
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Softmax turns logits into probabilities.
func Softmax(logits []float32) []float64 {
	top, sum := slices.Max(logits), 0.0
	p := make([]float64, len(logits))
	for i, x := range logits {
		p[i] = math.Exp(float64(x - top))
		sum += p[i]
	}
	for i := range p {
		p[i] /= sum
	}
	return p
}

// Logit turns a probability into log-odds, which stay finite.
func Logit(p float64) float64 {
	p = min(max(p, 1e-6), 1-1e-6)
	return math.Log(p / (1 - p))
}

// Log is the logarithm of a probability, which stays finite.
func Log(p float64) float64 { return math.Log(max(p, 1e-6)) }

// Round keeps the four decimals that results have.
func Round(x float64) float64 { return math.Round(x*1e4) / 1e4 }
