package learn

import (
	"math"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/config"
)

func TestStatistics(t *testing.T) {
	// The values are SciPy's and scikit-learn's.
	graded := pairs{[]float64{0, 0, 1, 2, 3, 5}, []float64{0, 1, 1, 3, 2, 4}}
	binary := pairs{[]float64{1, 0, 1, 0, 0}, []float64{0.9, 0.5, 0.5, 0.1, 0.7}}
	for name, c := range map[string][2]float64{
		"pearson": {graded.pearson(), 0.8985}, "spearman": {graded.spearman(), 0.8971},
		"kappa": {graded.kappa(), 0.8652}, "auc": {binary.auc(), 0.75},
	} {
		if !(math.Abs(c[0]-c[1]) < 1e-4) {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}

func TestEvaluate(t *testing.T) {
	reAsk := map[string]float64{"re-ask": 0.9}
	sets := read(t,
		line("assistant", reading{Coherence: 0.1, Found: reAsk}, `"faults": ["re-ask"]`),             // a hit
		line("assistant", reading{Coherence: 0.2, Found: reAsk}, `"faults": []`),                     // a false alarm
		line("assistant", reading{Coherence: 0.3, Found: reAsk}, `"faults": [], "unsure": "re-ask"`), // neither
		line("assistant", reading{Coherence: 0.4}, `"faults": ["re-ask", "phantom-action"]`),         // a miss, and a check that did not run
		line("assistant", reading{Coherence: 0.5}, `"faults": ["re-ask"]`),                           // a miss
		line("assistant", reading{Coherence: 0.6}, `"faults": []`),
		line("user", reading{Handoff: 0.1}, `"handoff": 0`),
		`{"labels": {"solved": 0}, "messages": [{"role": "user", "content": "?", "labels": {"handoff": 1}}]}`,
	)
	agreements, err := Evaluate(t.Context(), fakeScore, config.Default().Scoring, sets)
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for row := range strings.Lines(agreements[0].Text()) {
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	want := []string{
		"label statistic value count 95% interval",
		"any fault AUC of score 0.667 5 -", // of 3 × 2 pairs, 0.4 and 0.5 lie above the faultless 0.2
		"any fault precision of the lowest 5% 1.000 1 0.21 to 1.00",
		"any fault false-alarm rate 0.500 2 0.09 to 0.91",
		"any fault precision 0.500 2 0.09 to 0.91",
		"any fault recall 0.333 3 0.06 to 0.79",
		"re-ask precision 0.500 2 0.09 to 0.91",
		"re-ask recall 0.333 3 0.06 to 0.79",
		"re-ask F1 0.400 5 -",
		"handoff precision - 0 -",
		"handoff recall - 0 -",
		"handoff F1 - 1 -",
		"solved precision 0.000 1 0.00 to 0.79",
		"solved recall - 0 -",
		"solved F1 0.000 1 -",
		"note: cases of phantom-action left out because its check did not run: 1",
		"note: labelled messages with no score (unreadable): 1",
	}
	if !slices.Equal(rows[1:], want) {
		t.Errorf("got\n%s", strings.Join(rows, "\n"))
	}
}
