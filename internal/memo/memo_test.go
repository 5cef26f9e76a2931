package memo

import (
	"slices"
	"testing"
)

func TestItComputesOnceUntilItIsFull(t *testing.T) {
	var computed []string
	length := Of(4, func(s string) int { computed = append(computed, s); return len(s) })
	for _, s := range []string{"ab", "cd", "ab", "e", "e", "ab", "longer", "longer"} {
		if length(s) != len(s) {
			t.Errorf("wrong result for %q", s)
		}
	}
	if want := []string{"ab", "cd", "e", "ab", "longer", "longer"}; !slices.Equal(computed, want) {
		t.Errorf("computed %q, want %q", computed, want)
	}
}
