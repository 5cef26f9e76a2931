package model

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/edsrzf/mmap-go"

	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/tensor"
)

// checkpoint is a model's published weights, mapped so that only the rows in use take memory.
type checkpoint struct {
	tensor.File
	spec    Spec
	content mmap.MMap

	words, positions tensor.Matrix
	firstType        []float32
}

func openCheckpoint(dir string, spec Spec) (*checkpoint, error) {
	path := filepath.Join(dir, fetch.Weights)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	c := &checkpoint{spec: spec}
	if c.content, err = mmap.Map(file, mmap.RDONLY, 0); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if c.File, err = tensor.Parse(c.content); err != nil {
		return nil, errors.Join(fmt.Errorf("%s is damaged; delete it to fetch it again: %w", path, err), c.close())
	}
	table := func(name string) tensor.Matrix {
		return c.Matrix(spec.prefix + "embeddings." + name + "_embeddings.weight")
	}
	c.words, c.positions, c.firstType = table("word"), table("position"), table("token_type").Row(0)
	return c, nil
}

func (c *checkpoint) close() error { return c.content.Unmap() }

// embed looks the tokens up. Doing that here keeps the large table out of the graph.
func (c *checkpoint) embed(batch [][]int32) []float32 {
	embedded := make([]float32, 0, len(batch)*len(batch[0])*c.words.Cols)
	for _, sequence := range batch {
		for position, id := range sequence {
			place := c.positions.Row(position + c.spec.firstPosition)
			for i, x := range c.words.Row(int(id)) {
				embedded = append(embedded, x+c.firstType[i]+place[i])
			}
		}
	}
	return embedded
}
