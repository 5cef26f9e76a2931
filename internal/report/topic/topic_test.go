package topic

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"dialogeval/internal/run/store"
)

// around gives requests that scatter about one direction, with the texts in turn.
func around(random *rand.Rand, language string, count int, texts ...string) (requests []Request) {
	centre := make([]float32, 384)
	for i := range centre {
		centre[i] = float32(random.NormFloat64())
	}
	for n := range count {
		vector := make([]float32, len(centre))
		for i := range vector {
			vector[i] = centre[i] + 0.7*float32(random.NormFloat64())
		}
		requests = append(requests, Request{language, store.PackVector(vector), texts[n%len(texts)]})
	}
	return requests
}

type fitted struct {
	Tree
	Topics []Topic
}

func fit(sample []Request) fitted {
	tree := Fit(sample)
	return fitted{tree, tree.Topics(nil)}
}

func (f fitted) Of(r Request) *Topic {
	if at := slices.IndexFunc(f.Topics, func(t Topic) bool { return slices.Contains(t.Cells, f.CellOf(r)) }); at >= 0 {
		return &f.Topics[at]
	}
	return nil
}

func TestBranchesCanBeSetApart(t *testing.T) {
	tree := Fit(around(rand.New(rand.NewPCG(9, 9)), "zh", 80, "发票"))
	whole, parted := tree.Topics(nil), tree.Topics(tree.Branches[:1])
	if len(whole) != 1 || len(parted) != 2 || len(parted[0].Cells) != len(whole[0].Cells)-1 || !slices.Equal(parted[1].Cells, tree.Branches[0]) {
		t.Errorf("%+v is parted into %+v", whole, parted)
	}
}

func TestFitFindsAndNamesTopics(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	kinds := map[string][]Request{
		"roaming data": around(random, "en", 90, "My roaming data stopped", "No roaming data abroad", "Is roaming data free?", "roaming data is slow"),
		"invoice":      around(random, "en", 40, "Send an invoice", "The invoice is wrong", "Where is my invoice?", "I lost the invoice"),
		"收货地址":         around(random, "zh", 30, "我要修改收货地址", "收货地址写错了", "换个收货地址", "收货地址是哪里"),
		"en-3":         around(random, "en", 12, ""),
	}
	var sample []Request
	for _, name := range []string{"invoice", "收货地址", "roaming data", "en-3"} {
		sample = append(sample, kinds[name]...)
	}
	set := fit(sample)
	if len(set.Topics) != len(kinds) || set.Topics[0].Name != "roaming data" || set.Topics[3].ID != "zh-1" {
		t.Fatalf("topics = %+v", set.Topics)
	}
	for name, requests := range kinds {
		for _, r := range requests {
			if got := set.Of(r); got.Name != name || (got.Typical == "") != (r.Text == "") {
				t.Fatalf("%q is in %+v, want %s", r.Text, got, name)
			}
		}
	}
	if !reflect.DeepEqual(fit(sample), set) {
		t.Error("a second fit differs")
	}
}

func TestEncodersStayApart(t *testing.T) {
	english := around(rand.New(rand.NewPCG(3, 4)), "en", 1, "Where is my invoice?")[0]
	chinese := Request{"zh", english.Vector, "发票在哪里"}
	if set := fit([]Request{english}); set.Of(chinese) != nil || set.Of(Request{Lang: "en"}) != nil || set.Of(english) == nil {
		t.Errorf("topics = %+v", set.Topics)
	}
	set := fit([]Request{english, english, chinese, english, english, english, english, english, english})
	if len(set.Topics) != 2 || set.Of(english).ID != "en-1" || set.Of(Request{Lang: "other", Vector: english.Vector}).ID != "zh-1" {
		t.Errorf("topics = %+v", set.Topics)
	}
}

func fullSample() (sample []Request) {
	random := rand.New(rand.NewPCG(5, 6))
	for range mostCells {
		sample = append(sample, around(random, "en", SampleSize/mostCells, "My roaming data stopped", "The invoice is wrong")...)
	}
	return sample
}

// BenchmarkFit is the most that one encoder's topics cost, however large the runs.
func BenchmarkFit(b *testing.B) {
	sample := fullSample()
	b.ReportAllocs()
	for b.Loop() {
		fit(sample)
	}
}

// BenchmarkCellOf is the most that each further dialog costs.
func BenchmarkCellOf(b *testing.B) {
	sample := fullSample()
	set := Fit(sample)
	for b.Loop() {
		set.CellOf(sample[0])
	}
}
