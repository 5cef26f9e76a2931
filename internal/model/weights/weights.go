// Package weights embeds the trained adapters. train/rebuild writes them.
package weights

import (
	_ "embed"
	"sync"

	"dialogeval/internal/model"
)

var (
	//go:embed english-tagger.safetensors
	englishTagger []byte
	//go:embed english-verifier.safetensors
	englishVerifier []byte
	//go:embed english-reranker.safetensors
	englishReranker []byte
	//go:embed multilingual-tagger.safetensors
	multilingualTagger []byte
	//go:embed multilingual-verifier.safetensors
	multilingualVerifier []byte
	//go:embed multilingual-reranker.safetensors
	multilingualReranker []byte
	//go:embed wording.safetensors
	wordingHead []byte
)

// Tuned is a published encoder with the adapter that was trained for it.
type Tuned struct {
	Name    string
	Spec    model.Spec
	Adapter func() *model.Adapter
}

// The networks of the default method.
var (
	EnglishTagger        = tuned("english-tagger", model.English, englishTagger)
	EnglishVerifier      = tuned("english-verifier", model.EnglishNLI, englishVerifier)
	EnglishReranker      = tuned("english-reranker", model.EnglishReranker, englishReranker)
	MultilingualTagger   = tuned("multilingual-tagger", model.Multilingual, multilingualTagger)
	MultilingualVerifier = tuned("multilingual-verifier", model.Multilingual, multilingualVerifier)
	MultilingualReranker = tuned("multilingual-reranker", model.MultilingualReranker, multilingualReranker)
)

// Networks lists them all.
var Networks = []Tuned{EnglishTagger, EnglishVerifier, EnglishReranker, MultilingualTagger, MultilingualVerifier, MultilingualReranker}

// Wording is the linear head over runs of characters, which serves both languages.
var Wording = parsed("wording", wordingHead)

// Decisions holds the small models that turn features into probabilities.
//
//go:embed decisions.json.gz
var Decisions []byte

func tuned(name string, spec model.Spec, content []byte) Tuned {
	return Tuned{name, spec, parsed(name, content)}
}

func parsed(name string, content []byte) func() *model.Adapter {
	return sync.OnceValue(func() *model.Adapter {
		adapter, err := model.ParseAdapter(content)
		if err != nil {
			panic(name + ": " + err.Error())
		}
		return adapter
	})
}
