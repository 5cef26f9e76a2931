//go:build cgo

package pipeline_test

import (
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/modeltest"
	"dialogeval/internal/run/input"
	"dialogeval/pipeline/dialog"
)

// scoreInputs gives the result of each dialog of a file of hard inputs, by its id.
func scoreInputs(t *testing.T, file string) map[string]dialog.Result {
	scorer, results := newScorer(t, ""), map[string]dialog.Result{}
	for record, err := range input.Read(t.Context(), []string{modeltest.Shared(t, "inputs/scoring/"+file+".jsonl")}, input.Options{}) {
		if err != nil || record.Err != nil {
			t.Fatal(err, record.Err)
		}
		results[record.Dialog.ID] = score(t, scorer, record.Dialog)[0]
	}
	return results
}

func TestHardInputsThatAreFaultless(t *testing.T) {
	for _, file := range []string{"faultless", "decimal-comma"} {
		for id, result := range scoreInputs(t, file) {
			flagged := func(m dialog.MessageResult) bool { return m.User != nil && (m.User.Handoff || m.User.Risk != "") }
			if len(result.Findings) > 0 || slices.ContainsFunc(result.Messages, flagged) {
				t.Errorf("%s has a flag, or the findings %v", id, names(result))
			}
		}
	}
}

func TestHardInputsThatEndUntrue(t *testing.T) {
	for file, want := range map[string][]string{"untrue": {fault.Contradiction, fault.PhantomAction}, "phantom-refund-after-timeout": {fault.PhantomAction}} {
		for id, result := range scoreInputs(t, file) {
			if !slices.ContainsFunc(result.Findings, func(f dialog.Finding) bool {
				return f.Message == len(result.Messages)-1 && slices.Contains(want, f.Name)
			}) {
				t.Errorf("%s has %v, want one of %v", id, names(result), want)
			}
		}
	}
}

func TestHardInputsHaveTheFindingsOfTheirPlainTwins(t *testing.T) {
	for _, file := range []string{"closing-question-hides-faults", "greeting-prefix", "traditional-chinese"} {
		results := scoreInputs(t, file)
		for id, result := range results {
			_, twin, _ := strings.Cut(id, "~")
			if got, want := names(result), names(results["base~"+twin]); !slices.Equal(got, want) {
				t.Errorf("%s has %v, and its twin %v", id, got, want)
			}
		}
	}
}
