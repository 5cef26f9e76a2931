package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"dialogeval/internal/tensor"
)

// Adapter holds what training added to an encoder: a low-rank change to each
// of its matrices, and the heads that read its states. The changes are merged
// into the weights, so an adapted encoder is as fast as the published one.
type Adapter struct {
	tensor.File
	// Hash identifies the content.
	Hash string
}

// ParseAdapter reads an adapter's safetensors content.
func ParseAdapter(content []byte) (*Adapter, error) {
	file, err := tensor.Parse(content)
	sum := sha256.Sum256(content)
	return &Adapter{file, hex.EncodeToString(sum[:])}, err
}

// layers is how many of the published layers the adapter was trained with; it drops those above.
func (a *Adapter) layers(published int) int {
	n := published
	for n > 0 && !a.Has(fmt.Sprintf("encoder.layer.%d.output.dense.up", n-1)) {
		n--
	}
	return n
}

// merged is the named weight, with a row for each output, after the adapter's change.
func (a *Adapter) merged(name string, weight tensor.Matrix) tensor.Matrix {
	if a == nil || !a.Has(name+".up") {
		return weight
	}
	return weight.PlusProduct(a.Matrix(name+".up"), a.Matrix(name+".down"))
}
