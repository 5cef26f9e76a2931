package model

import (
	"strings"

	"dialogeval/internal/model/tokenizer"
)

const (
	// A text is read in chunks of at most this many tokens, so that no part of a rant is lost.
	chunkTokens = 96
	// A clause ends at a sign, or after this many tokens where the writer used none.
	longestClause, shortestClause = 20, 3
)

// Chunk is one sequence for an encoder.
type Chunk struct {
	IDs []int32 `json:"ids"`
	// ClauseEnds are the indexes after each clause. The first clause begins at 1, after the frame.
	ClauseEnds []int `json:"clause_ends"`
}

// Chunker cuts texts for one encoder.
type Chunker struct {
	tokenizer  *tokenizer.Tokenizer
	clauseEnds map[int32]bool
}

// NewChunker cuts for the encoder that uses t.
func NewChunker(t *tokenizer.Tokenizer) *Chunker {
	c := &Chunker{t, map[int32]bool{}}
	// A bare ▁ is the space with which Chinese writers often end a clause.
	for sign := range strings.FieldsSeq(", . ! ? ; 。 ， ！ ？ ... !! !!! ?? ??? ?! ▁") {
		if id, ok := t.ID(sign); ok {
			c.clauseEnds[id] = true
		}
	}
	return c
}

// Cut gives one chunk or more.
func (c *Chunker) Cut(text string) (chunks []Chunk) {
	for ids := c.tokenizer.Encode(text); len(ids) > 0 || len(chunks) == 0; {
		chunk := c.first(ids)
		chunks, ids = append(chunks, chunk), ids[len(chunk.IDs)-2:]
	}
	return chunks
}

// first takes as many whole clauses as fit.
func (c *Chunker) first(ids []int32) Chunk {
	var ends []int
	taken := 0
	for i, id := range ids[:min(len(ids), chunkTokens)] {
		length, left := i+1-taken, len(ids)-i-1
		if left == 0 || left >= shortestClause && (length >= longestClause || length >= shortestClause && c.clauseEnds[id]) {
			taken = i + 1
			ends = append(ends, taken+1)
		}
	}
	if len(ends) == 0 {
		ends = []int{2} // a text of invisible characters has only the frame
	}
	return Chunk{c.tokenizer.Frame(ids[:taken]), ends}
}
