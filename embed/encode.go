package embed

import (
	"context"

	"dialogeval/internal/model"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/parallel"
)

// Encoding holds means of a text's token states, at their own length.
type Encoding struct {
	// Mean is over all of the text's Tokens.
	Mean   []float32
	Tokens int
	// Clauses has a mean for each clause, so that one among many can be found.
	Clauses [][]float32
}

// Encode reads each text whole, however long, a few clauses at a time. An encoding does not depend on the other texts.
func (e *Embedder) Encode(ctx context.Context, texts []string) ([]Encoding, error) {
	chunks := make([][]model.Chunk, len(texts))
	if err := parallel.For(ctx, e.threads, len(texts), func(i int) error { chunks[i] = e.chunker.Cut(texts[i]); return nil }); err != nil {
		return nil, err
	}
	var sequences [][]int32
	var clauseEnds [][]int
	for _, ofText := range chunks {
		for _, chunk := range ofText {
			sequences, clauseEnds = append(sequences, chunk.IDs), append(clauseEnds, chunk.ClauseEnds)
		}
	}
	parts := make([]Encoding, len(sequences))
	err := e.encoder.Run(ctx, sequences, func(i int, states tensor.Matrix) {
		parts[i] = Encoding{Mean: states.Mean(), Tokens: states.Rows}
		start := 1
		for _, end := range clauseEnds[i] {
			parts[i].Clauses, start = append(parts[i].Clauses, states.Slice(start, end).Mean()), end
		}
	})
	if err != nil {
		return nil, err
	}
	encodings := make([]Encoding, len(texts))
	for i := range texts {
		encodings[i], parts = Join(parts[:len(chunks[i])]), parts[len(chunks[i]):]
	}
	return encodings, nil
}

// Join pools the encodings of a text's parts, of which there must be one or more.
func Join(parts []Encoding) Encoding {
	if len(parts) == 1 {
		return parts[0]
	}
	whole := Encoding{Mean: make([]float32, len(parts[0].Mean))}
	for _, part := range parts {
		whole.Tokens, whole.Clauses = whole.Tokens+part.Tokens, append(whole.Clauses, part.Clauses...)
	}
	for _, part := range parts {
		tensor.AddScaled(whole.Mean, part.Mean, float32(part.Tokens)/float32(whole.Tokens))
	}
	return whole
}
