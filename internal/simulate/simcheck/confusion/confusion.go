// Package confusion holds how the anger scorer itself errs, as train/rebuild
// measured it on held-out, model-labelled dialogs. It imports no model.
package confusion

import (
	_ "embed"
	"encoding/json"
)

//go:embed confusion.json
var measured []byte

// Of counts a language's messages by their labelled level (rows) and their measured level (columns).
// It is all zeros for a language that was not measured.
func Of(lang string) [6][6]int {
	var tables map[string][6][6]int
	if err := json.Unmarshal(measured, &tables); err != nil {
		panic(err)
	}
	return tables[lang]
}
