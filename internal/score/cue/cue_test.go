package cue

import (
	"slices"
	"testing"

	"dialogeval/internal/score/tagger"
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
		reading := &tagger.Reading{Input: &tagger.Input{Text: said}}
		reading.Tags[tagger.Handoff] = unsure
		if set.Apply(dialog.User, reading); reading.Tags[tagger.Handoff] != want {
			t.Errorf("%q: got %v, want %v", said, reading.Tags[tagger.Handoff], want)
		}
	}
}

func TestPhrasesSettleNothingInTheirOtherSenses(t *testing.T) {
	set, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	for said, want := range map[string]bool{
		"I don't want to wake up anymore":      true,
		"I do not want to be alive":            true,
		"I don't want to wake up early for it": false,
		"I don't want to die":                  false,
		"I'm not going to kill myself":         false,
		"no point in living so far from work":  false,
		"I'd kill myself carrying it upstairs": false,
		"I can't breathe through this mask":    false,
		"我真的活不下去了":                             true,
		"这盆花活不下去了":                             false,
		"我就要跳楼价":                               false,
		"transfer me to a supervisor":          true,
		"transfer me to the cheaper plan":      false,
		"give me the manager discount":         false,
		"给我转人工客服":                              true,
		"我要人工泪液两盒":                             false,
		"I'm reporting you to the FCC":         true,
		"is the router FCC certified":          false,
		"再不退我就发网上去":                            true,
		"发到网上营业厅就行":                            false,
	} {
		reading := &tagger.Reading{Input: &tagger.Input{Text: said}}
		set.Apply(dialog.User, reading)
		if got := max(slices.Max(reading.Tags[:]), slices.Max(reading.Risks[:])) == Sure; got != want {
			t.Errorf("%q: settled %v, want %v", said, got, want)
		}
	}
}
