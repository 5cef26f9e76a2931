// Package nli says whether one statement contradicts another, follows from it, or does neither.
// It needs a build with cgo.
package nli

import (
	"context"

	"dialogeval/internal/model"
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/model/weights"
)

// Options choose a model and how it runs. The zero value is the published English
// model, nli-MiniLM2-L6-H768, on all cores, fetched into the user's cache if it is not there.
type Options struct {
	// Multilingual chooses the model that dialogeval trained for Chinese, on
	// the multilingual sentence encoder. It reads English too, less well.
	Multilingual bool
	// Tuned chooses the English model that dialogeval tuned on service talk and scores with.
	Tuned bool
	// Threads limits the cores in use. Results do not depend on it.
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

// Pair asks what Premise means for Hypothesis.
type Pair struct {
	Premise, Hypothesis string
}

// Probabilities sum to 1.
type Probabilities struct {
	Contradiction, Entailment, Neutral float64
}

// Classifier holds one model. Classify is safe for concurrent use.
type Classifier struct {
	model *model.Classifier
}

// New loads the model.
func New(ctx context.Context, options Options) (*Classifier, error) {
	engine, err := model.Engine(model.ORT)
	if err != nil {
		return nil, err
	}
	spec, adapter := model.EnglishNLI, (*model.Adapter)(nil)
	if options.Multilingual {
		spec, adapter = weights.MultilingualVerifier.Spec, weights.MultilingualVerifier.Adapter()
	} else if options.Tuned {
		adapter = weights.EnglishVerifier.Adapter()
	}
	host := model.Host{Engine: engine, Threads: options.Threads, Runtime: options.Runtime, Store: fetch.Store{Dir: options.ModelsDir, Offline: options.Offline, OnDownload: options.OnDownload}}
	classifier, err := host.LoadClassifier(ctx, spec, adapter)
	if err != nil {
		return nil, err
	}
	return &Classifier{classifier}, nil
}

// Classify judges each pair, apart from the others. Of a pair that is longer than the
// model reads (512 tokens in English, 128 otherwise), the longer text loses its end.
func (c *Classifier) Classify(ctx context.Context, pairs []Pair) ([]Probabilities, error) {
	texts := make([][2]string, len(pairs))
	for i, pair := range pairs {
		texts[i] = [2]string{pair.Premise, pair.Hypothesis}
	}
	logits, err := c.model.Logits(ctx, texts)
	if err != nil {
		return nil, err
	}
	results := make([]Probabilities, len(pairs))
	for i := range results {
		p := tensor.Softmax(logits[i])
		results[i] = Probabilities{Contradiction: p[0], Entailment: p[1], Neutral: p[2]}
	}
	return results, nil
}

// Close frees the model. No call of Classify may be under way.
func (c *Classifier) Close() error { return c.model.Close() }
