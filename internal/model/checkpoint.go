package model

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/tensor"
)

// checkpoint is a model's published weights.
type checkpoint struct {
	tensor.File
	spec    Spec
	content mmap.MMap
}

// readCheckpoint maps the weights in dir for as long as use runs, so use must copy what it keeps.
func readCheckpoint(dir string, spec Spec, use func(*checkpoint)) error {
	path := filepath.Join(dir, fetch.Weights)
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	c := &checkpoint{spec: spec}
	if c.content, err = mmap.Map(file, mmap.RDONLY, 0); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if c.File, err = tensor.Parse(c.content); err != nil {
		return errors.Join(fmt.Errorf("%s is damaged; delete it to fetch it again: %w", path, err), c.content.Unmap())
	}
	use(c)
	return c.content.Unmap()
}

// embeddings looks tokens up, which keeps the large table of words out of the graph. That table stays
// in the file: were it mapped, each row in use would bring up to 2 MB of its neighbours into memory.
type embeddings struct {
	file    *os.File
	wordsAt int64
	// places holds what is added to the word at each position.
	places tensor.Matrix
	// types holds what is added before and after the separator.
	types     tensor.Matrix
	separator int32
}

func (c *checkpoint) embeddings() embeddings {
	table := func(name string) string { return c.spec.prefix + "embeddings." + name + "_embeddings.weight" }
	places, types := c.Matrix(table("position")), c.Matrix(table("token_type"))
	places = places.Slice(c.spec.firstPosition, places.Rows)
	places.Data, types.Data = slices.Clone(places.Data), slices.Clone(types.Data)
	wordsAt := uintptr(unsafe.Pointer(&c.Bytes(table("word"))[0])) - uintptr(unsafe.Pointer(&c.content[0]))
	return embeddings{wordsAt: int64(wordsAt), places: places, types: types, separator: c.spec.Separator}
}

func (e embeddings) embed(batch [][]int32) ([]float32, error) {
	width := e.places.Cols
	embedded := make([]float32, len(batch)*len(batch[0])*width)
	rest := embedded
	for _, sequence := range batch {
		tokenType := e.types.Row(0)
		for position, id := range sequence {
			row := rest[:width]
			raw := unsafe.Slice((*byte)(unsafe.Pointer(&row[0])), 4*width)
			if _, err := e.file.ReadAt(raw, e.wordsAt+int64(id)*int64(len(raw))); err != nil {
				return nil, fmt.Errorf("%s: %w", e.file.Name(), err)
			}
			for i, place := range e.places.Row(position) {
				row[i] = row[i] + tokenType[i] + place
			}
			if e.separator != 0 && id == e.separator {
				tokenType = e.types.Row(1)
			}
			rest = rest[width:]
		}
	}
	return embedded, nil
}
