package opinion

import (
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"dialogeval/internal/fault"
	"dialogeval/internal/modeltest"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
)

type labels struct{ Faults, Unsure []string }

func eachRecord[T any](t *testing.T, path string, visit func(T)) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var text io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if text, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	for decoder := json.NewDecoder(text); decoder.More(); {
		var record T
		if err := decoder.Decode(&record); err != nil {
			t.Fatal(err)
		}
		visit(record)
	}
}

// The stored answers are a large model's, to the prompts that `review --dry-run` printed for runs of the dev splits
// with every threshold at 0.25. It saw no labels. They measure the prompt, so a change to that needs new ones.
func TestStoredAnswersAgreeWithTheLabels(t *testing.T) {
	sets := map[string]map[string][]struct{ Labels labels }{}
	verdicts := map[string]map[review.Verdict]int{"false alarms": {}, "real findings": {}, "arguable findings": {}}
	var cases, named, namedRightly, namedArguably, unreported int
	eachRecord(t, "testdata/answers.jsonl", func(stored struct {
		Set, ID   string
		Message   int
		Suspected []string
		Answer    json.RawMessage
	}) {
		if sets[stored.Set] == nil {
			sets[stored.Set] = map[string][]struct{ Labels labels }{}
			eachRecord(t, modeltest.Shared(t, stored.Set+".dev.jsonl.gz"), func(d struct {
				ID       string
				Messages []struct{ Labels labels }
			}) {
				sets[stored.Set][d.ID] = d.Messages
			})
		}
		truth := sets[stored.Set][stored.ID][stored.Message].Labels
		c := Case{Dialog: store.Dialog{Messages: []store.Message{{Score: new(0.5)}}}}
		for _, name := range stored.Suspected {
			c.Dialog.Findings = append(c.Dialog.Findings, store.Finding{ID: name, Name: name})
		}
		marks, inSchema := c.marks(string(stored.Answer), "stored", fault.Names())
		if cases++; !inSchema {
			t.Errorf("%s is outside the schema", stored.Answer)
		}
		for i, name := range truth.Faults {
			if !among(name, slices.Concat(stored.Suspected, truth.Faults[:i])) {
				unreported++
			}
		}
		for _, m := range marks {
			switch sure, arguable := among(m.Name, truth.Faults), among(m.Name, truth.Unsure); {
			case m.IsMissed() && sure:
				named, namedRightly = named+1, namedRightly+1
			case m.IsMissed() && arguable:
				named, namedArguably = named+1, namedArguably+1
			case m.IsMissed():
				named++
			case m.FindingID == "":
			case sure:
				verdicts["real findings"][m.Verdict]++
			case arguable:
				verdicts["arguable findings"][m.Verdict]++
			default:
				verdicts["false alarms"][m.Verdict]++
			}
		}
	})
	t.Logf("%d cases; verdicts by label: %v", cases, verdicts)
	t.Logf("%d labelled faults had no finding; it named %d, of which %d are among them and %d arguable", unreported, named, namedRightly, namedArguably)
	alarms, real := verdicts["false alarms"], verdicts["real findings"]
	right, wrong := alarms[review.FalseAlarm]+real[review.Real], alarms[review.Real]+real[review.FalseAlarm]
	if cases != 150 || right < 100 || wrong*20 > right {
		t.Errorf("%d cases, with %d verdicts right and %d wrong", cases, right, wrong)
	}
}
