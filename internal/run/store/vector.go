package store

import (
	"math"

	"dialogeval/internal/lang"
)

// A component is stored as a whole number from -vectorPeak to vectorPeak, plus vectorZero. Topics are as good with these four bits as with eight.
const vectorPeak, vectorZero = 7, 8

// PackVector keeps the direction of a vector of even length: two components a byte, the first in the high half.
func PackVector(vector []float32) []byte {
	peak := float32(math.SmallestNonzeroFloat32)
	for _, x := range vector {
		peak = max(peak, x, -x)
	}
	packed := make([]byte, len(vector)/2)
	for i, x := range vector {
		packed[i/2] = packed[i/2]<<4 | byte(math.Round(float64(x/peak*vectorPeak))+vectorZero)
	}
	return packed
}

// UnpackVector gives a vector in the direction that was packed.
func UnpackVector(packed []byte) []float32 {
	vector := make([]float32, 2*len(packed))
	for i, b := range packed {
		vector[2*i], vector[2*i+1] = float32(b>>4)-vectorZero, float32(b&15)-vectorZero
	}
	return vector
}

// Multilingual says which of the two encoders reads a dialog in a language. Vectors of the two cannot be compared.
func Multilingual(language string) bool { return language != lang.English }
