package rank

import (
	"math"
	"slices"
	"testing"
)

func TestTiesShareTheirRank(t *testing.T) {
	if got := Of([]float64{7, 1, 7, 3}); !slices.Equal(got, []float64{3.5, 1, 3.5, 2}) {
		t.Errorf("ranks = %v", got)
	}
	if got := AUC([]float64{3, 2}, []float64{2, 1}); got != 0.875 {
		t.Errorf("AUC = %v", got)
	}
	if !math.IsNaN(AUC(nil, []float64{1})) || !math.IsNaN(AUC([]float64{1}, nil)) {
		t.Error("one side alone has an AUC")
	}
}
