//go:build cgo

package pipeline

import (
	"compress/gzip"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"dialogeval/internal/lang"
	"dialogeval/internal/model"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/modeltest"
	"dialogeval/internal/score"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// trained is what train/fit/references.py computed with one network, in full precision.
type trained struct {
	Pairs []struct {
		nli.Pair
		Logits []float32
	}
	Dialogs []struct {
		Messages []struct {
			Role          dialog.Role
			Text          string
			Probabilities []float64
		}
		Solved float64
	}
}

func (t trained) pairs() (pairs []nli.Pair) {
	for _, p := range t.Pairs {
		pairs = append(pairs, p.Pair)
	}
	return pairs
}

func TestEachNetworkGivesWhatItsTrainingComputed(t *testing.T) {
	modeltest.Need(t)
	references, host := readTrained(t), model.Host{Engine: model.ORT}
	for _, n := range []*networks{
		{tunedTagger: weights.EnglishTagger, tunedVerifier: weights.EnglishVerifier, tunedReranker: weights.EnglishReranker},
		{multilingual: true, tunedTagger: weights.MultilingualTagger, tunedVerifier: weights.MultilingualVerifier, tunedReranker: weights.MultilingualReranker},
	} {
		t.Cleanup(func() { _ = n.close() })
		t.Run(n.tunedVerifier.Name, func(t *testing.T) {
			reference := references[n.tunedVerifier.Name]
			verdicts, err := n.verify(t.Context(), host, reference.pairs())
			var got, want []float64
			for i, v := range verdicts {
				got, want = append(got, v.Contradiction, v.Entailment, v.Neutral), append(want, tensor.Softmax(reference.Pairs[i].Logits)...)
			}
			compareProbabilities(t, got, want, err)
		})
		t.Run(n.tunedReranker.Name, func(t *testing.T) {
			reference := references[n.tunedReranker.Name]
			logits, err := n.rerank(t.Context(), host, reference.pairs())
			var got, want []float64
			for i, logit := range logits {
				got, want = append(got, tensor.Sigmoid(logit)), append(want, tensor.Sigmoid(float64(reference.Pairs[i].Logits[0])))
			}
			compareProbabilities(t, got, want, err)
		})
		t.Run(n.tunedTagger.Name, func(t *testing.T) {
			got, want, err := tag(t, n, host, references[n.tunedTagger.Name])
			compareProbabilities(t, got, want, err)
		})
	}
}

func tag(t *testing.T, n *networks, host model.Host, reference trained) (got, want []float64, err error) {
	tagger, err := n.loadTagger(t.Context(), host)
	if err != nil {
		return nil, nil, err
	}
	for _, known := range reference.Dialogs {
		var d dialog.Dialog
		for _, m := range known.Messages {
			d.Messages, want = append(d.Messages, dialog.Message{Role: m.Role, Text: m.Text}), append(want, m.Probabilities...)
		}
		read, err := tagger.Read(t.Context(), []dialog.Dialog{d}, [][]lang.Text{score.Normalise(d)})
		if err != nil {
			return nil, nil, err
		}
		for _, m := range read[0].Messages {
			if got = slices.Concat(got, m.Tags[:], m.Risks[:], m.Levels); m.IsReply {
				got = append(got, m.Judgements[:]...)
			}
			for _, l := range m.Links {
				got = append(got, l.Ties[:]...)
			}
		}
		got, want = append(got, read[0].Solved), append(want, known.Solved)
	}
	return got, want, nil
}

// compareProbabilities allows for the 8-bit products of a run, which move a few of them far.
func compareProbabilities(t *testing.T, got, want []float64, err error) {
	t.Helper()
	if err != nil || len(got) == 0 || len(got) != len(want) {
		t.Fatalf("got %d probabilities, want %d; error %v", len(got), len(want), err)
	}
	mean, worst := 0.0, 0.0
	for i := range got {
		gap := math.Abs(got[i] - want[i])
		mean, worst = mean+gap/float64(len(got)), max(worst, gap)
	}
	t.Logf("%d probabilities differ by %.4f on average, and by %.3f at most", len(got), mean, worst)
	if !(mean <= 0.02 && worst <= 0.25) {
		t.Error("want 0.02 on average, and 0.25 at most")
	}
}

func readTrained(t *testing.T) (references map[string]trained) {
	file, err := os.Open("../testdata/parity/networks.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	unpacked, err := gzip.NewReader(file)
	if err == nil {
		err = json.NewDecoder(unpacked).Decode(&references)
	}
	if err != nil {
		t.Fatal(err)
	}
	return references
}
