// Package embed turns texts into unit vectors with a published Sentence-BERT model.
package embed

import (
	"context"

	"dialogeval/internal/model"
	"dialogeval/internal/model/fetch"
)

// Options choose a model and how it runs. The zero value is the English model
// on all cores, fetched into the user's cache if it is not there.
type Options struct {
	// Multilingual chooses paraphrase-multilingual-MiniLM-L12-v2, which reads
	// Chinese too, in place of all-MiniLM-L6-v2. It needs the ort engine.
	Multilingual bool
	// Engine is "auto", "ort" or "hugot".
	Engine string
	// Threads limits the cores in use. Vectors do not depend on it.
	Threads int
	// ModelsDir holds the models, in place of the user's cache folder.
	ModelsDir string
	// Runtime is the path of the ONNX Runtime library, in place of the usual search.
	Runtime string
	// Offline turns a missing file into an error instead of a download.
	Offline bool
}

// Embedder holds one model. Embed is safe for concurrent use.
type Embedder struct {
	encoder *model.Encoder
}

// New loads the model.
func New(ctx context.Context, options Options) (*Embedder, error) {
	engine, err := model.Engine(options.Engine)
	if err != nil {
		return nil, err
	}
	spec := model.English
	if options.Multilingual {
		spec = model.Multilingual
	}
	host := model.Host{Engine: engine, Threads: options.Threads, Runtime: options.Runtime, Store: fetch.Store{Dir: options.ModelsDir, Offline: options.Offline}}
	encoder, err := host.Load(ctx, spec, model.Variant{})
	if err != nil {
		return nil, err
	}
	return &Embedder{encoder}, nil
}

// Embed gives a vector of length 1 for each text, so that the dot product of two is their
// cosine. A vector does not depend on the other texts. The English model reads the first
// 256 tokens of a text, and the multilingual one the first 128.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors, _, err := e.encoder.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	return vectors, nil
}

// Close frees the model. No call of Embed may be under way.
func (e *Embedder) Close() error { return e.encoder.Close() }
