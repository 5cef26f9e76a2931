package simulate

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/run/input"
	"dialogeval/internal/simulate/bot"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/voice"
	"dialogeval/internal/wire"
)

type botFunc func(context.Context, bot.Turn) (wire.Reply, error)

func (f botFunc) Answer(ctx context.Context, turn bot.Turn) (wire.Reply, error) { return f(ctx, turn) }
func (botFunc) Close()                                                          {}

// says answers with the replies in turn, and the last one for ever.
func says(replies ...string) botFunc {
	return func(_ context.Context, turn bot.Turn) (wire.Reply, error) {
		reply := replies[min(len(turn.Messages)/2, len(replies)-1)]
		return wire.Reply{Text: reply, Raw: []byte(reply)}, nil
	}
}

func open(t *testing.T, target string, c config.Bot) bot.Bot {
	t.Helper()
	b, err := bot.Open(target, wire.Guard{}, c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// plain limits the picks to one simple case, with nothing but its story.
const plain = "id=refund-missing-en intensity=1 complexity=1 cost=medium pressure=concurrent temperament=rational risk=none"

// newJob takes limits such as "lang=en risk=none", of which later ones win.
func newJob(t *testing.T, b bot.Bot, count int, limits string) Job {
	t.Helper()
	only := map[string]cases.List{}
	for limit := range strings.FieldsSeq(limits) {
		key, value, _ := strings.Cut(limit, "=")
		only[key] = cases.List{value}
	}
	picks, err := cases.Array(builtin(t, cases.Builtin), count, only, 1)
	if err != nil {
		t.Fatal(err)
	}
	return Job{Picks: picks, Bot: b, Voice: voice.Builtin{}, Config: config.Default().Simulate, Seed: 1, Concurrency: 4, Out: filepath.Join(t.TempDir(), "log.jsonl")}
}

func builtin(t *testing.T, name string) []cases.Case {
	t.Helper()
	library, err := cases.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func run(t *testing.T, job Job) []record {
	t.Helper()
	if _, err := job.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return readLog(t, job.Out)
}

// readLog gives the records by id, and checks that `score` reads each as it was meant.
func readLog(t *testing.T, path string) (records []record) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		var r record
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		d, err := input.ParseLine(line, input.Options{})
		if err != nil || d.ID != r.ID || len(d.Messages) != len(r.Messages) || d.GaveUp != r.GaveUp || d.Meta["expect"] == "" ||
			(d.Solved == nil) != (r.Solved == nil) || *d.Messages[0].TargetLevel != r.Messages[0].TargetLevel || d.Messages[1].Error != r.Messages[1].Error {
			t.Fatalf("%s was read as %+v, %v", line, d, err)
		}
		records = append(records, r)
	}
	slices.SortFunc(records, func(a, b record) int { return strings.Compare(a.ID, b.ID) })
	return records
}

func judgements(r record) string {
	var all []string
	for _, m := range r.Messages {
		if m.Judged != "" {
			all = append(all, string(m.Judged))
		}
	}
	return strings.Join(all, " ")
}

func countMessages(r record, fits func(message) bool) int {
	return len(slices.DeleteFunc(slices.Clone(r.Messages), func(m message) bool { return !fits(m) }))
}
