package fault

import (
	_ "embed"
	"encoding/json"
	"sync"
)

// train/decide writes the confidence from which each fitted check is right often enough to report.
//
//go:embed thresholds.json
var thresholdsFile []byte

var thresholds = sync.OnceValue(func() (parsed map[string]float64) {
	if err := json.Unmarshal(thresholdsFile, &parsed); err != nil {
		panic(err)
	}
	return parsed
})

// Threshold is the confidence from which a check reports by default. None reports what is less likely than not.
func Threshold(name string) float64 { return max(thresholds()[name], 0.5) }
