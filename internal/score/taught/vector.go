package taught

import (
	"math"

	"dialogeval/internal/config"
	"dialogeval/internal/model/tensor"
)

// direction is a unit vector of one encoder.
type direction struct {
	encoder string
	vector  []float32
}

// cosine is -1 for vectors that cannot be compared.
func (a direction) cosine(b direction) float64 {
	if a.encoder != b.encoder || len(a.vector) != len(b.vector) || len(a.vector) == 0 {
		return -1
	}
	return float64(tensor.Dot(a.vector, b.vector))
}

func pack(vector []float32) config.Vector {
	largest := 1e-9
	for _, x := range vector {
		largest = max(largest, math.Abs(float64(x)))
	}
	packed := make(config.Vector, len(vector))
	for i, x := range vector {
		packed[i] = byte(int8(math.Round(float64(x) / largest * math.MaxInt8)))
	}
	return packed
}

func unpack(encoder string, packed config.Vector) direction {
	vector := make([]float32, len(packed))
	for i, b := range packed {
		vector[i] = float32(int8(b))
	}
	return direction{encoder, tensor.Unit(vector)}
}
