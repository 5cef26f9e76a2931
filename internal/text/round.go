package text

import "math"

// Round keeps the four decimals that a stored score has.
func Round(x float64) float64 { return math.Round(x*1e4) / 1e4 }
