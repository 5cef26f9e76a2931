package simcheck

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/modeltest"
	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
	"dialogeval/internal/simulate"
	"dialogeval/internal/simulate/bot"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/voice"
	"dialogeval/internal/wire"
	"dialogeval/pipeline"
	"dialogeval/pipeline/dialog"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(t *testing.T, logs ...string) (dialogs []dialog.Dialog) {
	t.Helper()
	for record, err := range input.Read(t.Context(), logs, input.Options{}) {
		if err != nil || record.Err != nil {
			t.Fatal(err, record.Err)
		}
		dialogs = append(dialogs, record.Dialog)
	}
	return dialogs
}

func builtinVoiceLog(t *testing.T) string {
	t.Helper()
	library, faulty := must(cases.Load(cases.Builtin)), must(bot.Open("demo:faulty", wire.Guard{}, config.Bot{}))
	defer faulty.Close()
	job := simulate.Job{
		Picks: must(cases.Array(library, 20, nil, 1)), Probes: must(simulate.Probes(library, 30, nil, 1)),
		Bot: faulty, Voice: voice.Builtin{}, Config: config.Default().Simulate, Concurrency: 2, Out: filepath.Join(t.TempDir(), "log.jsonl"),
	}
	must(job.Run(t.Context()))
	return job.Out
}

// TestScoredLogs holds the voice, the scorer and the check to each other. The scorer never sees
// a target level, so a log is scored once and then relabelled.
func TestScoredLogs(t *testing.T) {
	modeltest.Need(t)
	scorer := must(pipeline.New(pipeline.Options{}))
	defer func() { _ = scorer.Close() }()
	for name, logs := range map[string][]string{
		"built-in voice": {builtinVoiceLog(t)},
		"written apart":  {"testdata/apart-en.jsonl", "testdata/apart-zh.jsonl"},
	} {
		dialogs := read(t, logs...)
		var rows []store.Dialog
		for i, result := range must(scorer.Score(t.Context(), dialogs)) {
			rows = append(rows, store.NewDialog(name, dialogs[i], result, "test"))
		}
		var targets []*int
		for _, d := range rows {
			for _, m := range d.Messages {
				if m.TargetLevel != nil {
					targets = append(targets, m.TargetLevel)
				}
			}
		}
		if r := check(t, rows, "", Options{}); r.Verdict != Pass || len(r.Languages) != 2 {
			t.Errorf("%s:\n%s", name, r.Text())
		}

		for _, target := range targets {
			*target = []int{0, 1, 2, 3, 5, 4}[*target]
		}
		for lang, l := range check(t, rows, "", Options{}).Languages {
			if !slices.Contains([]Verdict{l.Levels.Steps[3].Verdict, l.Counterfactuals.Steps[3].Verdict}, Fail) {
				t.Errorf("%s, %s, with levels 4 and 5 swapped: %+v", name, lang, l.Levels.Steps[3])
			}
		}

		rand.New(rand.NewPCG(1, 1)).Shuffle(len(targets), func(i, j int) { *targets[i], *targets[j] = *targets[j], *targets[i] })
		for lang, l := range check(t, rows, "", Options{}).Languages {
			if l.Levels.Correlation.Verdict != Fail {
				t.Errorf("%s, %s, shuffled: %s", name, lang, l.Levels.Correlation.Why)
			}
		}
	}
}

// Style needs no scores, so these public logs are checked without the models.
func TestTauBenchAgainstRealQueries(t *testing.T) {
	unscored := func(name string) (rows []store.Dialog) {
		for _, d := range read(t, modeltest.Shared(t, name)) {
			rows = append(rows, store.NewDialog(name, d, dialog.Result{Lang: "en", Messages: make([]dialog.MessageResult, len(d.Messages))}, "test"))
		}
		return rows
	}
	r := check(t, unscored("logs/tau-bench-gpt-4o-airline.json.gz"), "", Options{Real: runOf(t, unscored("data/hint3.dev.jsonl.gz"))})
	t.Log(r.Text())
	want := map[string]string{"length": "higher", "very_short": "lower", "closing_punctuation": "higher", "politeness": "higher", "stock_phrases": "higher"}
	for _, trait := range r.Languages["en"].Realism {
		if direction, named := want[trait.Name]; named && (trait.Differs != direction || trait.Suggestion == "") {
			t.Errorf("%s differs %q, want %s", trait.Name, trait.Differs, direction)
		}
	}
}
