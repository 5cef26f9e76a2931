//go:build cgo

package pipeline_test

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"dialogeval/internal/config"
	"dialogeval/internal/lang"
	"dialogeval/internal/modeltest"
	"dialogeval/internal/run/input"
	"dialogeval/pipeline"
	"dialogeval/pipeline/dialog"
)

func firstDialogs(b *testing.B, set string, messages int) (dialogs []dialog.Dialog) {
	file, err := os.Open(modeltest.Shared(b, set+".train.jsonl.gz"))
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		b.Fatal(err)
	}
	lines := bufio.NewScanner(unpacked)
	for lines.Buffer(nil, 16<<20); messages > 0 && lines.Scan(); {
		d, err := input.ParseLine(lines.Bytes(), input.Options{})
		if err != nil {
			b.Fatal(err)
		}
		dialogs, messages = append(dialogs, d), messages-len(d.Messages)
	}
	return dialogs
}

// twentyRules are all of the costliest kind, by 8 examples and 16 counter-examples, and half are on users' messages.
// The examples are the log's own sentences, so they match often.
func twentyRules(dialogs []dialog.Dialog) []byte {
	sentences, settings := map[dialog.Role][]string{}, config.Default().Scoring
	for _, d := range dialogs {
		for _, m := range d.Messages {
			for _, s := range lang.Read(m.Text).Core() {
				text := string([]rune(m.Text)[s.Start:s.End])
				if (m.Role == dialog.Bot || m.Role == dialog.User) && lang.Of(text) != "" && !s.Courtesy && !slices.Contains(sentences[m.Role], text) {
					sentences[m.Role] = append(sentences[m.Role], text)
				}
			}
		}
	}
	settings.Rules = config.Rules{}
	for i := range 20 {
		role := []dialog.Role{dialog.Bot, dialog.User}[i%2]
		examples := sentences[role][i/2*24:]
		settings.Rules[fmt.Sprint("rule-", i)] = config.Rule{Role: string(role), Like: examples[:8], Unlike: examples[8:24]}
	}
	return settings.YAML()
}

// BenchmarkTwentyRules reports the time with rules as a multiple of that without: from loading the models on,
// and for a long run, in which it no longer matters that the examples are encoded once.
// The two scorers take turns, so that a busy machine slows both.
func BenchmarkTwentyRules(b *testing.B) {
	modeltest.Need(b)
	for _, set := range []string{"real/agents", "data/star", "data/crosswoz"} {
		b.Run(set[5:], func(b *testing.B) {
			dialogs := firstDialogs(b, set, 5000)
			var starting, spent [2]time.Duration
			for b.Loop() {
				scorers := []*pipeline.Scorer{newScorer(b, ""), newScorer(b, string(twentyRules(dialogs)))}
				for i, scorer := range scorers {
					began := time.Now()
					score(b, scorer, dialogs[0])
					starting[i] += time.Since(began)
				}
				for window := range slices.Chunk(dialogs[1:], 16) {
					for i, scorer := range scorers {
						began := time.Now()
						score(b, scorer, window...)
						spent[i] += time.Since(began)
					}
				}
			}
			b.ReportMetric(float64(starting[1]+spent[1])/float64(starting[0]+spent[0]), "with/without")
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "long-run")
			b.ReportMetric((starting[1]-starting[0]).Seconds()/float64(b.N), "s-to-start")
		})
	}
}
