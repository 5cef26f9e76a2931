package cue

import (
	"testing"

	"dialogeval/internal/reader"
	"dialogeval/pipeline/dialog"
)

func TestPhrasesSettleAHandOff(t *testing.T) {
	set, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	const unsure = 0.6
	for said, want := range map[string]float64{
		"Where is it? Let me talk to a human.":               Sure,
		"查不到，转人工":                                            Sure,
		"I don't need an agent, just the link":               declined,
		"No need to transfer me":                             declined,
		"I would rather not speak to an agent":               declined,
		"不用转人工了":                                             declined,
		"I don't want a call back. Put me through right now": Sure,
		"I don't want a bot, I want someone real":            unsure,
		"人工费怎么算":                                             unsure,
	} {
		reading := &reader.Reading{Input: &reader.Input{Text: said}}
		reading.Tags[reader.Handoff] = unsure
		if set.Apply(dialog.User, reading); reading.Tags[reader.Handoff] != want {
			t.Errorf("%q: got %v, want %v", said, reading.Tags[reader.Handoff], want)
		}
	}
}
