package fitted

import (
	"math"
	"testing"
)

func TestEachModelGivesWhatItsTrainingComputed(t *testing.T) {
	set, checked := BuiltIn(), map[string]bool{}
	for _, want := range set.Reference {
		if got := set.Models[want.Model].Logit(want.Input); math.Abs(got-want.Logit) > 1e-3 {
			t.Errorf("%s: got %v, want %v", want.Model, got, want.Logit)
		}
		checked[want.Model] = true
	}
	if len(checked) == 0 || len(checked) != len(set.Models) {
		t.Errorf("%d of %d models have a reference", len(checked), len(set.Models))
	}
}
