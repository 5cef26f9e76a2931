package run

import (
	"context"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

func TestRequestOf(t *testing.T) {
	const handoff = "!"
	for want, said := range map[string][]string{
		"My parcel never arrived today.":   {"Hello!", "Hi, Sam. My parcel never arrived today. Thanks!", "The number is 12."},
		"refund for the broken kettle":     {"refund", "ok", "for the broken kettle", "and quickly"},
		"我的退款还没到账":                         {"您好", handoff + "转人工", "我的退款还没到账"},
		"human please":                     {handoff + "human please", "hello"},
		"a human, my kettle refund failed": {handoff + "a human, my kettle refund failed", "now"},
		"":                                 {"hi", "###STOP###", "12345"},
		strings.Repeat("退款没到. ", 33) + "退款": {strings.Repeat("退款没到. ", 50_000)},
	} {
		messages := []store.Message{{Role: "system", Text: "You sell kettles."}}
		for _, text := range said {
			text, asks := strings.CutPrefix(text, handoff)
			messages = append(messages, store.Message{Role: "user", Text: text, Handoff: &asks}, store.Message{Role: "bot", Text: "Which order is it?"})
		}
		if got := requestOf(messages); got != want {
			t.Errorf("the request is %q, want %q", got, want)
		}
	}
}

// overhearingScorer keeps the texts that it is asked to embed.
type overhearingScorer struct {
	lengthScorer
	texts []string
}

func (s *overhearingScorer) Embed(_ context.Context, texts []string, _ bool) ([][]float32, error) {
	s.texts = append(s.texts, texts...)
	return slices.Repeat([][]float32{{0.5, -0.5, 0, 0.22}}, len(texts)), nil
}

func TestRequestVectorIsOfMaskedText(t *testing.T) {
	job, scorer := newJob(t), &overhearingScorer{}
	job.Scorer = scorer
	said := "My name is Priya Raman and parcel KD123456 is late, write to priya@example.com"
	s := rowsOf(t, job, dialog.Dialog{ID: "a", Messages: []dialog.Message{{Role: dialog.User, Text: said}}}).Session
	heard := strings.ToLower(strings.Join(scorer.texts, "|"))
	if len(scorer.texts) != 1 || !strings.Contains(heard, "parcel is late") || strings.Contains(heard+strings.ToLower(s.Request), "priya") {
		t.Errorf("embedded %q, and stored %q", scorer.texts, s.Request)
	}
	if got := store.UnpackVector(s.RequestVector); !slices.Equal(got, []float32{7, -7, 0, 3}) {
		t.Errorf("the vector is %v", got)
	}
}
