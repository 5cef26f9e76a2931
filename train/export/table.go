package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"

	"dialogeval/internal/score/fitted"
)

// A table holds one model's inputs as the flat arrays that train/decide/table.py reads.
type table struct {
	Features, Words []string
	// Columns counts the numbers that lead each row, and Width those of a vector.
	Columns, Width int

	features, words map[string]int32
	vectors         map[*float32]int32
	arrays          map[string][]byte
}

type tables map[string]*table

func intern(names *[]string, known map[string]int32, name string) int32 {
	if _, ok := known[name]; !ok {
		known[name], *names = int32(len(*names)), append(*names, name)
	}
	return known[name]
}

// add appends a row: the given numbers, then the counts of its features and words, and the index of its vector or -1.
func (all tables) add(model string, in fitted.Input, numbers ...int) {
	if all[model] == nil {
		all[model] = &table{features: map[string]int32{}, words: map[string]int32{}, vectors: map[*float32]int32{}, arrays: map[string][]byte{}}
	}
	t, features, vector := all[model], 0, int32(-1)
	put := func(array string, bits uint32) {
		t.arrays[array] = binary.LittleEndian.AppendUint32(t.arrays[array], bits)
	}
	for name, value := range in.Features {
		if value != 0 {
			features++
			put("features", uint32(intern(&t.Features, t.features, name)))
			put("values", math.Float32bits(float32(value)))
		}
	}
	for _, word := range in.Words {
		put("words", uint32(intern(&t.Words, t.words, word)))
	}
	if len(in.Vector) > 0 {
		if _, known := t.vectors[&in.Vector[0]]; !known {
			t.vectors[&in.Vector[0]], t.Width = int32(len(t.vectors)), len(in.Vector)
			for _, x := range in.Vector {
				put("vectors", math.Float32bits(x))
			}
		}
		vector = t.vectors[&in.Vector[0]]
	}
	t.Columns = len(numbers) + 3
	for _, n := range append(numbers, features, len(in.Words), int(vector)) {
		put("rows", uint32(int32(n)))
	}
}

func (all tables) write(dir string) error {
	err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755))
	for model, t := range all {
		header, jsonErr := json.Marshal(t)
		err = errors.Join(err, jsonErr, os.WriteFile(filepath.Join(dir, model+".json"), header, 0o644))
		for _, array := range []string{"rows", "features", "values", "words", "vectors"} {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, model+"."+array), t.arrays[array], 0o644))
		}
	}
	return err
}

func writeLines[T any](path string, lines []T) error {
	var content []byte
	for _, line := range lines {
		encoded, err := json.Marshal(line)
		if err != nil {
			return err
		}
		content = append(append(content, encoded...), '\n')
	}
	return os.WriteFile(path, content, 0o644)
}
