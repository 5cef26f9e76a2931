package run

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"dialogeval/internal/config"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

var errBroken = errors.New("broken")

// lengthScorer scores a reply by its length, and fails in its nth call if asked to.
type lengthScorer struct {
	failAt, calls, dialogs int
	model                  string
}

func (s *lengthScorer) Parts() map[string]string { return map[string]string{"model": s.model} }
func (s *lengthScorer) Fingerprint() string      { return "f" + s.model }

func (s *lengthScorer) Embed(context.Context, []string, bool) ([][]float32, error) { return nil, nil }

func (s *lengthScorer) Score(_ context.Context, dialogs []dialog.Dialog) ([]dialog.Result, error) {
	if s.calls++; s.calls == s.failAt {
		return nil, errBroken
	}
	s.dialogs += len(dialogs)
	results := make([]dialog.Result, len(dialogs))
	for i, d := range dialogs {
		results[i].Messages = make([]dialog.MessageResult, len(d.Messages))
		for j, m := range d.Messages {
			if m.Role == dialog.Bot {
				results[i].Messages[j].Reply = &dialog.ReplyScores{Score: 1 / float64(1+len(m.Text))}
				results[i].Findings = append(results[i].Findings, dialog.Finding{Message: j, Name: "off-topic", Explanation: m.Text})
			}
		}
	}
	return results, nil
}

type testingT interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t testingT, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want an error with %q", err, text)
	}
}

// logText has a dialog for each id, and a bad record for 0.
func logText(ids ...int) string {
	var text strings.Builder
	for _, id := range ids {
		if id == 0 {
			text.WriteString(`{"id":"bad","messages":[{"role":"nobody","content":"x"}]}` + "\n")
			continue
		}
		fmt.Fprintf(&text, `{"id":"d%d","messages":[{"role":"user","content":"hi"},{"role":"assistant","content":"%s"}]}`+"\n", id, strings.Repeat("a", id))
	}
	return text.String()
}

// newJob saves a part for every two dialogs.
func newJob(t *testing.T, ids ...int) Job {
	dir := t.TempDir()
	job := Job{Logs: []string{filepath.Join(dir, "log.jsonl")}, Out: filepath.Join(dir, "run"), Config: config.Default(), Scorer: &lengthScorer{}}
	job.Config.Run = config.Run{WindowMessages: 4, MaxRejectedShare: new(1.0)}
	must(t, os.WriteFile(job.Logs[0], []byte(logText(ids...)), 0o600))
	return job
}

// content is all that a run says, with a line for each dialog and rejection.
func content(t testingT, dirs ...string) []string {
	t.Helper()
	runs, err := store.Open(dirs...)
	must(t, err)
	lines := []string{fmt.Sprintf("%+v %s", runs[0].Manifest.Counts, runs[0].Manifest.Digest)}
	for d, err := range runs[0].Dialogs() {
		must(t, err)
		line, err := json.Marshal(d)
		must(t, err)
		lines = append(lines, string(line))
	}
	for rejection, err := range runs[0].Rejections() {
		must(t, err)
		lines = append(lines, fmt.Sprint(rejection))
	}
	return lines
}

func finish(t testingT, job Job) *store.Run {
	t.Helper()
	run, err := job.Run(context.Background())
	must(t, err)
	return run
}

func breakOff(t *testing.T, job Job, call int) {
	t.Helper()
	job.Scorer = &lengthScorer{failAt: call}
	_, err := job.Run(t.Context())
	wantError(t, err, "broken")
}

func TestBreaksAndShardsChangeNothing(t *testing.T) {
	must(t, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "30")))
	rapid.Check(t, func(r *rapid.T) {
		ids := append(rapid.SliceOfN(rapid.IntRange(0, 9), 0, 12).Draw(r, "ids"), 1)
		job := newJob(t, ids...)
		counts := finish(r, job).Manifest.Counts
		distinct := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id int) bool { return id == 0 })
		if counts.Records() != len(ids) || counts.Dialogs != len(distinct) {
			r.Fatalf("counts: %+v", counts)
		}
		want := content(r, job.Out)

		var dirs []string
		shards := rapid.IntRange(1, 3).Draw(r, "shards")
		for i := range shards {
			job.Out, job.Shard = t.TempDir(), &store.Shard{Index: i, Count: shards}
			for _, failAt := range append(rapid.SliceOfN(rapid.IntRange(1, 3), 0, 2).Draw(r, "breaks"), 0) {
				job.Scorer, job.Config.Run.WindowMessages = &lengthScorer{failAt: failAt}, rapid.IntRange(3, 8).Draw(r, "window")
				if _, err := job.Run(t.Context()); !errors.Is(err, errBroken) {
					must(r, err)
				}
			}
			dirs = append(dirs, job.Out)
		}
		got := content(r, dirs...)
		if shards > 1 {
			slices.Sort(got)
			slices.Sort(want)
		}
		if !slices.Equal(got, want) {
			r.Fatalf("got  %v\nwant %v", got, want)
		}
	})
}

func TestResumeScoresOnlyTheRest(t *testing.T) {
	job := newJob(t, 1, 2, 3, 4, 5, 6, 7)
	breakOff(t, job, 3)
	_, err := store.Open(job.Out)
	wantError(t, err, "unfinished")
	leftovers := []string{"messages/part-000007.parquet", "messages/.part-000002.parquet.1.partial", ".rejected.jsonl.1.partial"}
	for _, name := range leftovers {
		must(t, os.WriteFile(filepath.Join(job.Out, name), []byte("cut"), 0o600))
	}
	for _, want := range []int{3, 0} {
		scorer := &lengthScorer{}
		job.Scorer = scorer
		if run := finish(t, job); scorer.dialogs != want || run.Manifest.Counts.Dialogs != 7 {
			t.Errorf("scored %d, want %d; the run has %+v", scorer.dialogs, want, run.Manifest.Counts)
		}
	}
	for _, name := range leftovers {
		if _, err := os.Stat(filepath.Join(job.Out, name)); err == nil {
			t.Errorf("%s is still there", name)
		}
	}
}

func TestChangesAreNoticed(t *testing.T) {
	for want, change := range map[string]func(*Job){
		"log.jsonl has changed": func(j *Job) { must(t, os.WriteFile(j.Logs[0], []byte(logText(1, 2, 4, 3)), 0o600)) },
		"another config":        func(j *Job) { j.Config.Mask.Patterns = []string{"x"} },
		"engine or model":       func(j *Job) { j.Scorer = &lengthScorer{model: "2"} },
		"--no-mask":             func(j *Job) { j.NoMask = true },
		"--encoding":            func(j *Job) { j.Encoding = "gb18030" },
		"--shard":               func(j *Job) { j.Shard = &store.Shard{Count: 2} },
		"another release":       func(j *Job) { j.Release = "v2" },
	} {
		job := newJob(t, 1, 2, 3, 4)
		breakOff(t, job, 2)
		change(&job)
		_, err := job.Run(t.Context())
		wantError(t, err, want)
		job.Overwrite = true
		finish(t, job)
	}
}

func TestChangedStandardInputIsNoticed(t *testing.T) {
	job := newJob(t)
	job.Logs = []string{"-"}
	feed := func(ids ...int) Job {
		job.Stdin = strings.NewReader(logText(ids...))
		return job
	}
	refuses := func(ids ...int) {
		t.Helper()
		_, err := feed(ids...).Run(t.Context())
		wantError(t, err, "other input")
	}
	breakOff(t, feed(1, 2, 3, 4), 2)
	refuses(1, 5, 3, 4)
	refuses(1)
	finish(t, feed(1, 2, 3, 4))
	want := content(t, job.Out)
	refuses(1, 2, 3, 4, 5)
	refuses(1, 2, 3, 4, 0)
	refuses(1, 2, 3, 5)
	if got := content(t, job.Out); !slices.Equal(got, want) {
		t.Errorf("a refused job changed the run: %v", got)
	}
}

func TestOneWriterAtATime(t *testing.T) {
	job := newJob(t, 1, 2, 3)
	second := job
	second.Overwrite = true
	job.Views = func(ctx context.Context, _ *store.Run) error {
		_, err := second.Run(ctx)
		wantError(t, err, "another `dialogeval score` is writing")
		return nil
	}
	finish(t, job)
	if lines := content(t, job.Out); len(lines) != 4 {
		t.Errorf("the run holds %v", lines)
	}
}

func TestFailedViewsLeaveTheRunUnfinished(t *testing.T) {
	job := newJob(t, 1)
	job.Views = func(context.Context, *store.Run) error { return errBroken }
	_, err := job.Run(t.Context())
	wantError(t, err, "broken")
	_, err = store.Open(job.Out)
	wantError(t, err, "unfinished")
}

func TestTotalIsCounted(t *testing.T) {
	job := newJob(t, 1, 0, 2, 2, 3)
	totals := make(chan int, 1)
	job.OnTotal = func(n int) { totals <- n }
	job.OnSaved = func(saved int) {
		if saved == 3 {
			if total := <-totals; total != 3 {
				t.Errorf("total %d, want 3", total)
			}
		}
	}
	finish(t, job)
}

func TestOverwriteKeepsTheOldRunUntilTheNewOneIsWhole(t *testing.T) {
	job := newJob(t, 1, 2)
	finish(t, job)
	old := content(t, job.Out)
	job.Overwrite = true
	for log, want := range map[string]string{
		"":                 "no records",
		logText(0, 0):      "every record was rejected",
		`{"other": "log"}`: "no known shape",
		logText(3, 4, 5, 6, 7) + "{\"id\":\"\xa3\"}": "--encoding",
	} {
		must(t, os.WriteFile(job.Logs[0], []byte(log), 0o600))
		_, err := job.Run(t.Context())
		if wantError(t, err, want); !slices.Equal(content(t, job.Out), old) {
			t.Fatalf("%q cost the old run", log)
		}
	}

	must(t, os.WriteFile(job.Logs[0], []byte(logText(3, 4, 5, 6, 7)), 0o600))
	if breakOff(t, job, 2); !slices.Equal(content(t, job.Out), old) {
		t.Fatal("a broken scorer cost the old run")
	}
	scorer := &lengthScorer{}
	job.Overwrite, job.Scorer = false, scorer
	if finish(t, job); scorer.dialogs != 3 || len(content(t, job.Out)) != 6 {
		t.Errorf("the resumed run scored %d, and holds %v", scorer.dialogs, content(t, job.Out))
	}
	if _, err := os.Stat(filepath.Join(job.Out, replacementDir)); err == nil {
		t.Error("the replacement's folder is still there")
	}
}

// solvingScorer infers that each dialog was solved.
type solvingScorer struct{ lengthScorer }

func (s *solvingScorer) Score(ctx context.Context, dialogs []dialog.Dialog) ([]dialog.Result, error) {
	results, err := s.lengthScorer.Score(ctx, dialogs)
	for i := range results {
		results[i].Solved, results[i].SolvedFrom = new(true), "inferred"
	}
	return results, err
}

func TestWhatTheReaderFoundIsStored(t *testing.T) {
	job := newJob(t)
	job.Scorer = &solvingScorer{}
	const log = `{"id":"a","outcome":"meh",%s"messages":[{"id":"m1","role":"user","content":"hi","time":"soon"},{"role":"bot","content":"ok","time":"later"}]}`
	must(t, os.WriteFile(job.Logs[0], fmt.Appendf(nil, log+"\n"+log, `"release":"r7","ref":"ann@example.com",`, ""), 0o600))
	run := finish(t, job)
	if m := run.Manifest; m.Counts.Duplicates != 1 || len(m.Warnings) != 2 || m.Warnings[1].Count != 4 {
		t.Errorf("extra fields must leave the key alone, and each bad cell be counted: %+v %+v", m.Counts, m.Warnings)
	}
	for d, err := range run.Dialogs() {
		must(t, err)
		if s := d.Session; s.Solved != nil || s.Meta["release"] != "r7" || s.Meta["ref"] == "" || s.Meta["ref"] == "ann@example.com" || d.Messages[0].SourceID != "m1" {
			t.Errorf("got %+v", d)
		}
	}
}
