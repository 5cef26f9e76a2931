//go:build cgo

package nli_test

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"testing"

	"dialogeval/internal/modeltest"
	"dialogeval/nli"
)

// BenchmarkOCNLI reports the multilingual model's accuracy on general Chinese NLI, which it was not trained on.
func BenchmarkOCNLI(b *testing.B) {
	file, err := os.Open(modeltest.Shared(b, "data/ocnli.dev.jsonl.gz"))
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		b.Fatal(err)
	}
	var pairs []nli.Pair
	var labels []string
	for records := json.NewDecoder(unpacked); records.More(); {
		var record struct {
			nli.Pair
			Label string
		}
		if err := records.Decode(&record); err != nil {
			b.Fatal(err)
		}
		pairs, labels = append(pairs, record.Pair), append(labels, record.Label)
	}
	classifier, err := nli.New(b.Context(), nli.Options{Multilingual: true})
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = classifier.Close() }()

	for b.Loop() {
		results, err := classifier.Classify(b.Context(), pairs)
		if err != nil {
			b.Fatal(err)
		}
		right := 0.0
		for i, p := range results {
			byLabel := map[string]float64{"contradiction": p.Contradiction, "entailment": p.Entailment, "neutral": p.Neutral}
			if byLabel[labels[i]] == max(p.Contradiction, p.Entailment, p.Neutral) {
				right++
			}
		}
		b.ReportMetric(right/float64(len(pairs)), "accuracy")
	}
}
