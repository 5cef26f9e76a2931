// Package embed turns texts into unit vectors with a published Sentence-BERT model.
package embed

import (
	"context"

	"dialogeval/internal/model"
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/weights"
)

// Options choose a model and how it runs. The zero value is the English model
// on all cores, fetched into the user's cache if it is not there.
type Options struct {
	// Multilingual chooses paraphrase-multilingual-MiniLM-L12-v2, which reads
	// Chinese too, in place of all-MiniLM-L6-v2. It needs the ort engine.
	Multilingual bool
	// Tuned chooses the variant that dialogeval tuned on service talk and scores with, in place of the published model.
	Tuned bool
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
	// OnDownload hears how many of a file's bytes have arrived. The total is -1 when it is unknown.
	OnDownload func(file string, done, total int64)
}

// Embedder holds one model. Embed and Encode are safe for concurrent use.
type Embedder struct {
	encoder *model.Encoder
	chunker *model.Chunker
	threads int
}

// New loads the model.
func New(ctx context.Context, options Options) (*Embedder, error) {
	engine, err := model.Engine(options.Engine)
	if err != nil {
		return nil, err
	}
	tagger, variant := weights.EnglishTagger, model.Variant{}
	if options.Multilingual {
		tagger = weights.MultilingualTagger
	}
	if options.Tuned {
		variant.Adapter = tagger.Adapter()
	}
	host := model.Host{Engine: engine, Threads: options.Threads, Runtime: options.Runtime, Store: fetch.Store{Dir: options.ModelsDir, Offline: options.Offline, OnDownload: options.OnDownload}}
	encoder, err := host.Load(ctx, tagger.Spec, variant)
	if err != nil {
		return nil, err
	}
	return &Embedder{encoder, model.NewChunker(encoder.Tokenizer), options.Threads}, nil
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

// Close frees the model. No other call may be under way.
func (e *Embedder) Close() error { return e.encoder.Close() }
