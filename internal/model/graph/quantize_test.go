package graph

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestRoundedWeightsCannotSaturateAndStayClose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		row := rapid.SliceOfN(rapid.Float32Range(-4, 4), 16, 16).Draw(t, "row")
		outliers := Outliers{3: rapid.IntRange(1, 8).Draw(t, "parts"), 8: 3}
		extras := outliers.extras()
		rounded, step := quantizeWeights(row, extras)

		for i := 0; i+1 < len(rounded); i += 2 {
			a, b := int(rounded[i]), int(rounded[i+1])
			if worst := 255 * max(a, b, a+b, -a, -b, -a-b); worst > math.MaxInt16 {
				t.Fatalf("weights %d and %d reach %d", a, b, worst)
			}
		}
		for channel, want := range row {
			sum, parts := float32(rounded[channel]), float32(max(1, outliers[channel]))
			for i, extra := range extras {
				if int(extra) == channel {
					sum += sign(i) * float32(rounded[len(row)+i])
				}
			}
			if off := math.Abs(float64(sum/parts - want/step)); off > 0.501/float64(parts) {
				t.Fatalf("channel %d in %v parts is off by %v steps", channel, parts, off)
			}
		}
	})
}
