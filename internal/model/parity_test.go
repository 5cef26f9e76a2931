package model

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"testing"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/modeltest"
)

type encoderReference struct {
	IDs     [][]int32
	Vectors [][]float32
}

type reference struct {
	Texts                 []string
	English, Multilingual encoderReference
	Pairs                 []struct {
		Premise, Hypothesis, Label string
		IDs                        []int32
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func readReference(tb testing.TB) reference {
	file := must(os.Open("../../testdata/parity/reference.json.gz"))(tb)
	defer func() { _ = file.Close() }()
	var ref reference
	if err := json.NewDecoder(must(gzip.NewReader(file))(tb)).Decode(&ref); err != nil {
		tb.Fatal(err)
	}
	return ref
}

func host(tb testing.TB, engine string, threads int) Host {
	modeltest.Need(tb)
	if _, err := Engine(engine); err != nil {
		tb.Skip(err)
	}
	return Host{Engine: engine, Threads: threads}
}

func load(tb testing.TB, h Host, spec Spec) *Encoder {
	encoder := must(h.Load(tb.Context(), spec, Variant{}))(tb)
	tb.Cleanup(func() { _ = encoder.Close() })
	return encoder
}

func embed(tb testing.TB, encoder *Encoder, texts ...string) [][]float32 {
	vectors, _, err := encoder.Embed(tb.Context(), texts)
	return must(vectors, err)(tb)
}

func TestEncodersMatchSentenceTransformers(t *testing.T) {
	ref := readReference(t)
	for _, c := range []struct {
		name, engine string
		spec         Spec
		want         encoderReference
		texts        int
	}{
		{"english", ORT, English, ref.English, len(ref.Texts)},
		{"multilingual", ORT, Multilingual, ref.Multilingual, len(ref.Texts)},
		{"hugot", Hugot, English, ref.English, 10},
	} {
		t.Run(c.name, func(t *testing.T) {
			encoder := load(t, host(t, c.engine, 0), c.spec)
			lowest := float32(1)
			for i, vector := range embed(t, encoder, ref.Texts[:c.texts]...) {
				if ids, _ := encoder.Tokenizer.Single(ref.Texts[i], encoder.Limit); !slices.Equal(ids, c.want.IDs[i]) {
					t.Errorf("%q: ids\n got %v\nwant %v", ref.Texts[i], ids, c.want.IDs[i])
				}
				cosine := tensor.Dot(vector, tensor.Unit(c.want.Vectors[i]))
				if !(cosine >= 0.995) {
					t.Errorf("%q: cosine %v", ref.Texts[i], cosine)
				}
				lowest = min(lowest, cosine)
			}
			t.Logf("lowest cosine %.4f", lowest)
		})
	}
}

func TestNLIMatchesTransformers(t *testing.T) {
	ref := readReference(t)
	classifier := must(host(t, ORT, 0).LoadClassifier(t.Context(), EnglishNLI, nil))(t)
	defer func() { _ = classifier.Close() }()
	var pairs [][2]string
	for _, p := range ref.Pairs {
		pairs = append(pairs, [2]string{p.Premise, p.Hypothesis})
		if ids := classifier.Tokenizer.Pair(p.Premise, p.Hypothesis, classifier.Limit); !slices.Equal(ids, p.IDs) {
			t.Errorf("%q, %q: ids\n got %v\nwant %v", p.Premise, p.Hypothesis, ids, p.IDs)
		}
	}
	same := 0
	for i, logits := range must(classifier.Logits(t.Context(), pairs))(t) {
		byLabel := map[string]float32{"contradiction": logits[0], "entailment": logits[1], "neutral": logits[2]}
		if byLabel[ref.Pairs[i].Label] == slices.Max(logits) {
			same++
		}
	}
	t.Logf("%d of %d labels agree", same, len(pairs))
	if same*100 < len(pairs)*97 {
		t.Error("want 97%")
	}
}

func TestAVectorDependsOnNeitherItsBatchNorTheThreads(t *testing.T) {
	texts := readReference(t).Texts
	for _, spec := range []Spec{English, Multilingual} {
		together := embed(t, load(t, host(t, ORT, 4), spec), texts...)
		single := load(t, host(t, ORT, 1), spec)
		for i, text := range texts {
			if !reflect.DeepEqual(embed(t, single, text)[0], together[i]) {
				t.Errorf("%s: %q differs alone and in a batch", spec.Repo.Name, text)
			}
		}
	}
}

func BenchmarkEncoder(b *testing.B) {
	texts := readReference(b).Texts[18:]
	for name, spec := range map[string]Spec{"english": English, "multilingual": Multilingual} {
		b.Run(name, func(b *testing.B) {
			encoder := load(b, host(b, ORT, 1), spec)
			tokens := 0
			for _, text := range texts {
				tokens += len(encoder.Tokenizer.Encode(text)) + 2
			}
			for b.Loop() {
				embed(b, encoder, texts...)
			}
			b.ReportMetric(float64(tokens*b.N)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}
