// Package fitted applies the small models that train/decide fits. Every number that changes a score is in their file.
package fitted

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"sync"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/model/weights"
)

// Input is what a model decides on.
type Input struct {
	// Features are measurements by name. One that is absent is 0.
	Features map[string]float64
	// Words and Vector feed the head. The vector is from the named Encoder.
	Words   []string
	Vector  []float32
	Encoder string
}

// Model has three stages, each of which feeds the next: a linear head over words and a vector,
// boosted trees over the features and the head, and a linear layer that calibrates. Only the last is always there.
type Model struct {
	Words   map[string]float64
	Vectors map[string][]float32
	// Columns are the features that the trees split on.
	Columns []string
	Trees   [][]node
	Linear  []struct {
		Feature string
		Weight  float64
	}
	Bias float64
}

// The outputs of the first two stages, as features of the later ones.
const headFeature, treesFeature = "head", "trees"

// A node is a column, a threshold, and the node to go to above it; the next one is for the rest. In a leaf the column is -1, and the threshold is its value.
type node [3]float64

// Logit gives the log-odds.
func (m *Model) Logit(in Input) float64 {
	head, trees := 0.0, 0.0
	for _, word := range in.Words {
		head += m.Words[word]
	}
	if weights := m.Vectors[in.Encoder]; len(weights) > 0 && len(in.Vector) > 0 {
		head += float64(tensor.Dot(weights, in.Vector))
	}
	feature := func(name string) float64 {
		switch name {
		case headFeature:
			return head
		case treesFeature:
			return trees
		}
		return float64(float32(in.Features[name])) // as training saw it
	}
	row := make([]float64, len(m.Columns))
	for i, name := range m.Columns {
		row[i] = feature(name)
	}
	for _, tree := range m.Trees {
		at := 0
		for tree[at][0] >= 0 {
			if row[int(tree[at][0])] > tree[at][1] {
				at = int(tree[at][2])
			} else {
				at++
			}
		}
		trees += tree[at][1]
	}
	logit := m.Bias
	for _, term := range m.Linear {
		logit += term.Weight * feature(term.Feature)
	}
	return logit
}

// Probability is that of the log-odds.
func (m *Model) Probability(in Input) float64 { return tensor.Sigmoid(m.Logit(in)) }

// Set holds all that was fitted.
type Set struct {
	Models map[string]*Model
	// Rules give the share of each rule's proofs that were right.
	Rules map[string]float64
	// WorthVerifying is, for a model, the log-odds from which its candidate goes to the verifier.
	WorthVerifying map[string]float64 `json:"worth_verifying"`
	// RelevanceWeight is how far low relevance can lower the coherence of a reply with no fault.
	RelevanceWeight float64 `json:"relevance_weight"`
	// Reference has inputs with the log-odds that training computed for them.
	Reference []struct {
		Model string
		Input
		Logit float64
	}
}

// Parse reads gzipped JSON.
func Parse(content []byte) (*Set, error) {
	unpacked, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	set := &Set{}
	return set, json.NewDecoder(unpacked).Decode(set)
}

// BuiltIn is the set that the binary embeds.
var BuiltIn = sync.OnceValue(func() *Set {
	set, err := Parse(weights.Decisions)
	if err != nil {
		panic(err)
	}
	return set
})
