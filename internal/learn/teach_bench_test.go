//go:build cgo

package learn

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/modeltest"
	"dialogeval/internal/run/input"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/taught"
	"dialogeval/pipeline"
	"dialogeval/pipeline/dialog"
)

func realScore(ctx context.Context, settings config.Scoring, dialogs []dialog.Dialog) ([]dialog.Result, error) {
	scorer, err := pipeline.New(pipeline.Options{Config: settings.YAML()})
	if err != nil {
		return nil, err
	}
	defer func() { _ = scorer.Close() }()
	return scorer.Score(ctx, dialogs)
}

// BenchmarkMarksTeach prints the table of docs/calibrate.md. Each dev split is halved by meta.group, twenty
// times over. Up to 100 findings of one half are marked by their labels, and those of the other are counted.
func BenchmarkMarksTeach(b *testing.B) {
	modeltest.Need(b)
	for _, name := range []string{"data/jddc", "data/cdconv", "real/clapnq-rated", "real/ragtruth-qa", "real/ragtruth-data2txt", "real/bots", "real/agents"} {
		b.Run(name, func(b *testing.B) {
			labelled := labelledMarks(b, modeltest.Shared(b, name+".dev.jsonl.gz"))
			const noisy = 0.2
			for _, night := range []string{"default", "noisy"} {
				settings := config.Default().Scoring
				for _, name := range fault.Names() {
					if night == "noisy" {
						settings = withThreshold(settings, name, noisy)
					}
				}
				fmt.Printf("| %s | %s | %s |\n", name, night, halves(settings, labelled))
			}
		})
	}
}

// labelledMarks gives a mark for each label of a fitted check.
func labelledMarks(b *testing.B, path string) (marks []taught.Mark) {
	content, err := readText(path, nil)
	if err != nil {
		b.Fatal(err)
	}
	// jddc has no labels of its own. These, by dialog, message and fault, are a model's, on its findings from 0.2 up.
	var added map[string]map[int]map[string]bool
	if own, err := os.ReadFile("testdata/jddc.json"); err != nil || json.Unmarshal(own, &added) != nil {
		b.Fatal("testdata/jddc.json cannot be read", err)
	}
	var set Set
	var groups []string
	for line := range bytes.Lines(content) {
		var r struct {
			record
			ID   string
			Meta struct{ Group string }
		}
		if err := json.Unmarshal(line, &r); err != nil {
			b.Fatal(err)
		}
		e, err := r.example(input.Options{}, fault.All, map[string]bool{})
		if err != nil {
			b.Fatal(err)
		}
		for message, faults := range added[r.ID] {
			e.Labels[message].Faults, set.Reviewed = faults, true
		}
		set.Examples, groups = append(set.Examples, e), append(groups, cmp.Or(r.Meta.Group, fmt.Sprintf("%x", e.group())))
	}
	var seen []taught.Dialog
	all, err := scoreSets(b.Context(), observing(realScore, &seen), config.Default().Scoring, []Set{set})
	if err != nil {
		b.Fatal(err)
	}
	unlabelled := []string{fault.InventedArgument, fault.MalformedReply, fault.NoReply, fault.ToolLoop}
	names := slices.DeleteFunc(fault.Names(), func(name string) bool { return slices.Contains(unlabelled, name) })
	for i := range all {
		all[i].seen = &seen[i]
		for _, m := range judgedMessages(all[i : i+1]) {
			for _, mark := range m.lessonMarks(names) {
				mark.Group, mark.OnFinding = groups[i], true
				marks = append(marks, mark)
			}
		}
	}
	return marks
}

func halves(settings config.Scoring, labelled []taught.Mark) string {
	const splits, most = 20, 100
	// confidence is 0 for what is not reported.
	confidence := func(m taught.Mark, lessons *taught.Lessons) (surest float64) {
		for _, s := range m.Dialog.Suspicions {
			if s.Message != m.Message || fault.Family(s.Fault) != fault.Family(m.Fault) {
				continue
			}
			if c := lessons.Confidence(m.Dialog.Encoder, s); c >= settings.Threshold(s.Fault) {
				surest = max(surest, c)
			}
		}
		return surest
	}
	none := taught.New(nil, nil)
	findings := slices.DeleteFunc(slices.Clone(labelled), func(m taught.Mark) bool { return confidence(m, none) == 0 })
	var marked float64
	var before, after, byThreshold [2]float64
	for split := range splits {
		lot := func(of ...any) []byte { sum := sha256.Sum256(fmt.Appendln(nil, split, of)); return sum[:] }
		var half [2][]taught.Mark
		for _, m := range findings {
			side := lot(m.Group)[0] % 2
			half[side] = append(half[side], m)
		}
		slices.SortFunc(half[0], func(a, b taught.Mark) int {
			return bytes.Compare(lot(a.Dialog.ID, a.Message), lot(b.Dialog.ID, b.Message))
		})
		marks := half[0][:min(len(half[0]), most)]
		stored, _, _ := taught.Teacher{Settings: settings, Measured: check.Measured}.Fit(marks)
		lessons := taught.New(stored, check.Measured)
		// For comparison, the highest threshold for all checks that keeps as many of the confirmed findings as lessons aim to.
		var confirmed []float64
		for _, m := range marks {
			if m.Real {
				confirmed = append(confirmed, confidence(m, none))
			}
		}
		raised := slices.Sorted(slices.Values(append(confirmed, 1)))[len(confirmed)*8/100]
		marked += float64(len(marks))
		for _, m := range half[1] {
			before[int(bit(m.Real))]++
			after[int(bit(m.Real))] += bit(confidence(m, lessons) > 0)
			byThreshold[int(bit(m.Real))] += bit(confidence(m, none) >= raised)
		}
	}
	gone, kept := func(left [2]float64) float64 { return 100 - 100*left[0]/before[0] }, func(left [2]float64) float64 { return 100 * left[1] / before[1] }
	return fmt.Sprintf("%.0f | %.0f%% of %.0f | %.0f%% of %.0f | %.0f%%, %.0f%%",
		marked/splits, gone(after), before[0]/splits, kept(after), before[1]/splits, gone(byThreshold), kept(byThreshold))
}
