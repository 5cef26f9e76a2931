package model

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"google.golang.org/protobuf/encoding/protowire"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/graph"
	"dialogeval/internal/model/tensor"
)

// graph gives the content of the variant's ONNX file, which is written on first use and kept beside the weights.
func (c *checkpoint) graph(dir string, variant Variant) []byte {
	shape, adapter := c.spec.shape, "published"
	if variant.Adapter != nil {
		shape.Layers, adapter = variant.Adapter.layers(shape.Layers), variant.Adapter.Hash[:16]
		shape.WideOutliers = variant.Adapter.renumber(shape.WideOutliers)
	}
	shape.FirstTokenOnly = variant.FirstTokenOnly
	shape.Layer = func(name string) tensor.Linear {
		return variant.Adapter.adapt(name, c.Linear(c.spec.prefix+name))
	}
	folders := []string{dir}
	if cache, err := fetch.CacheDir(); err == nil {
		folders = append(folders, filepath.Join(cache, filepath.FromSlash(c.spec.Repo.Name)))
	}
	name := fmt.Sprintf("%s-%s-%t-v%d.graph", c.spec.Repo.Revision[:12], adapter, variant.FirstTokenOnly, graph.Version)
	return cachedGraph(folders, name, shape.Build)
}

// cachedGraph reads the first whole copy of a graph or, failing that, builds it and saves it in the first folder that allows.
func cachedGraph(folders []string, name string, build func() []byte) []byte {
	for _, folder := range folders {
		if content, err := os.ReadFile(filepath.Join(folder, name)); err == nil && isSealed(name, content) {
			return content
		}
	}
	content := build()
	content = append(content, seal(name, content)...)
	// Where no folder can be written, each run spends a few seconds on the graph and works all the same.
	for _, folder := range folders {
		if path := filepath.Join(folder, name); os.MkdirAll(folder, 0o755) == nil && atomicfile.WriteBytes(path, content) == nil {
			_ = os.Chmod(path, 0o644) // so that it serves the folder's other users too
			break
		}
	}
	return content
}

// seal is the checksum that ends a graph's file. It is the model's doc_string, so the file is still ONNX.
func seal(name string, content []byte) []byte {
	const docString = 6
	text := fmt.Sprintf("%s crc32 %08x", name, crc32.ChecksumIEEE(content))
	return protowire.AppendString(protowire.AppendTag(nil, docString, protowire.BytesType), text)
}

func isSealed(name string, content []byte) bool {
	end := len(content) - len(seal(name, nil))
	return end > 0 && bytes.Equal(content[end:], seal(name, content[:end]))
}
