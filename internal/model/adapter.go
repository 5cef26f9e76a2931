package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"strings"

	"dialogeval/internal/model/graph"
	"dialogeval/internal/model/tensor"
)

// Adapter holds what training made of an encoder: the neurons that it keeps, a low-rank
// change to its matrices, and the heads that read its states. The changes are
// merged into the weights, so they cost nothing in a run.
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

// adapt gives the named layer without the neurons that the adapter drops, and with its change.
func (a *Adapter) adapt(name string, layer tensor.Linear) tensor.Linear {
	if a == nil {
		return layer
	}
	if block, isWide := strings.CutSuffix(name, "intermediate.dense"); isWide && a.Has(block+"output.dense.kept") {
		kept := a.kept(block + "output.dense")
		layer = tensor.Linear{Weight: layer.Weight.Pick(kept), Bias: tensor.Matrix{Rows: len(layer.Bias), Cols: 1, Data: layer.Bias}.Pick(kept).Data}
	}
	if a.Has(name + ".kept") {
		layer.Weight = layer.Weight.Transposed().Pick(a.kept(name)).Transposed()
	}
	if a.Has(name + ".up") {
		layer.Weight = layer.Weight.PlusProduct(a.Matrix(name+".up"), a.Matrix(name+".down"))
	}
	return layer
}

// kept lists the published neurons that a pruned layer still takes as its inputs.
func (a *Adapter) kept(name string) (neurons []int) {
	for _, neuron := range a.Matrix(name + ".kept").Data {
		neurons = append(neurons, int(neuron))
	}
	return neurons
}

// renumber finds the outliers of each feed-forward block among the neurons that remain.
func (a *Adapter) renumber(published map[int]graph.Outliers) map[int]graph.Outliers {
	remaining := maps.Clone(published)
	for layer, outliers := range published {
		name := fmt.Sprintf("encoder.layer.%d.output.dense", layer)
		if !a.Has(name + ".kept") {
			continue
		}
		remaining[layer] = graph.Outliers{}
		for place, neuron := range a.kept(name) {
			if parts := outliers[neuron]; parts > 0 {
				remaining[layer][place] = parts
			}
		}
	}
	return remaining
}
