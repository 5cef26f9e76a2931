// Package weights embeds the trained adapters. train/rebuild writes them.
package weights

import (
	_ "embed"
	"sync"

	"dialogeval/internal/model"
	"dialogeval/internal/score/wording"
)

var (
	//go:embed english-reader.safetensors
	englishReader []byte
	//go:embed english-judge.safetensors
	englishJudge []byte
	//go:embed multilingual-reader.safetensors
	multilingualReader []byte
	//go:embed multilingual-judge.safetensors
	multilingualJudge []byte
	//go:embed wording.safetensors
	wordingHead []byte
)

// Tuned is a published encoder with the adapter that was trained for it.
type Tuned struct {
	Name    string
	Spec    model.Spec
	Adapter func() *model.Adapter
}

// The four networks of the default method.
var (
	EnglishReader      = tuned("english-reader", model.English, englishReader)
	EnglishJudge       = tuned("english-judge", model.EnglishNLI, englishJudge)
	MultilingualReader = tuned("multilingual-reader", model.Multilingual, multilingualReader)
	MultilingualJudge  = tuned("multilingual-judge", model.Multilingual, multilingualJudge)
)

// The linear head over runs of characters, which serves both languages.
var (
	WordingFile = parsed("wording", wordingHead)
	Wording     = sync.OnceValue(func() wording.Head { return wording.NewHead(WordingFile().Linear("head")) })
)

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
