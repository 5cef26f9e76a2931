package model

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/model/tokenizer"
	"dialogeval/internal/parallel"
)

// batchTokens keeps a batch's activations within a core's cache.
const batchTokens = 192

// Encoder turns sequences of tokens into a state for each token. It is safe for concurrent use.
type Encoder struct {
	Tokenizer *tokenizer.Tokenizer
	// Limit is the longest sequence that it reads.
	Limit int

	engine  engine
	threads int
}

type engine interface {
	// run encodes sequences of one length, and gives their states one after another.
	run(ctx context.Context, batch [][]int32) (tensor.Matrix, error)
	close() error
}

// Run calls use with the states of each sequence, from several goroutines at once.
// Equal sequences are encoded once and share their states, which use must not change.
func (e *Encoder) Run(ctx context.Context, sequences [][]int32, use func(i int, states tensor.Matrix)) error {
	if e.engine == nil {
		return errors.New("the model is closed")
	}
	batches := batchByLength(sequences)
	return parallel.For(ctx, e.threads, len(batches), func(b int) error {
		batch := make([][]int32, len(batches[b]))
		for i, equals := range batches[b] {
			batch[i] = sequences[equals[0]]
		}
		states, err := e.engine.run(ctx, batch)
		if err != nil {
			return err
		}
		rows := states.Rows / len(batch)
		for i, equals := range batches[b] {
			for _, index := range equals {
				use(index, states.Slice(i*rows, (i+1)*rows))
			}
		}
		return nil
	})
}

// batchByLength gives batches, the longest sequences first. Each entry of a batch lists the indexes of equal sequences.
func batchByLength(sequences [][]int32) [][][]int {
	order := make([]int, len(sequences))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(len(sequences[b])-len(sequences[a]), slices.Compare(sequences[a], sequences[b]))
	})
	var batches [][][]int
	var previous []int32
	for _, index := range order {
		sequence, last := sequences[index], len(batches)-1
		switch {
		case slices.Equal(sequence, previous):
			equals := &batches[last][len(batches[last])-1]
			*equals = append(*equals, index)
		case len(sequence) == len(previous) && (len(batches[last])+1)*len(sequence) <= batchTokens:
			batches[last] = append(batches[last], []int{index})
		default:
			batches = append(batches, [][]int{{index}})
		}
		previous = sequence
	}
	return batches
}

// Embed gives each text's sentence vector, the mean of its token states at length 1,
// and says which texts were cut to fit.
func (e *Encoder) Embed(ctx context.Context, texts []string) (vectors [][]float32, truncated []bool, err error) {
	sequences := make([][]int32, len(texts))
	vectors, truncated = make([][]float32, len(texts)), make([]bool, len(texts))
	for i, text := range texts {
		sequences[i], truncated[i] = e.Tokenizer.Single(text, e.Limit)
	}
	err = e.Run(ctx, sequences, func(i int, states tensor.Matrix) { vectors[i] = tensor.Unit(states.Mean()) })
	return vectors, truncated, err
}

// Close frees the engine's memory.
func (e *Encoder) Close() error {
	if e.engine == nil {
		return nil
	}
	open := e.engine
	e.engine = nil
	return open.close()
}
