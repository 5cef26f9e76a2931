package weights

import (
	_ "embed"
	"sync"

	"dialogeval/internal/model/tensor"
)

// RulesFile holds what matches sentences with a team's examples. train/rules writes it.
//
//go:embed rules.safetensors
var RulesFile []byte

// Rules is RulesFile, parsed.
var Rules = sync.OnceValue(func() tensor.File {
	file, err := tensor.Parse(RulesFile)
	if err != nil {
		panic("rules: " + err.Error())
	}
	return file
})
