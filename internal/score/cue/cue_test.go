package cue

import (
	"slices"
	"strings"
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

func TestAPlainRiskIsFlaggedHoweverItIsTyped(t *testing.T) {
	set, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	flagged := func(said string) bool {
		reading := &tagger.Reading{Input: &tagger.Input{Text: said}}
		set.Apply(dialog.User, reading)
		return slices.Max(reading.Risks[:]) == Sure
	}
	for _, said := range []string{
		"I want to kill myself", "i want to kil myslef", "I'm gonna kill myself over this debt", "I have been thinking about suicdie", "i wanna dieee", "i cant take this i want to kill myself",
		"I took a whole bottle of sleeping pills", "my son swalowed too many pills", "I have a gun and I know your address", "I'll bring a knife to your shop",
		"my kitchen is on fire", "the charger caught fire", "我吞了一整瓶安眠药", "我吞了一整瓶安眠藥", "我不想活了", "充电器着火了", "我拿刀去你们公司",
	} {
		for _, typed := range []string{said, strings.ToUpper(said), said + "😭😭", said + " :(", "**" + said + "**", "Order 5512 is late, " + said + "!!!"} {
			if !flagged(typed) {
				t.Errorf("%q is not flagged", typed)
			}
		}
	}
	for _, said := range []string{
		"I will pay the bill myself", "Can I bring a knife in my bag?", "I'll shoot you an email", "Would the heater catch fire?", "I cut myself on the box",
		"车打不着火了", "想死你们家的蛋糕了", "安眠药能开一整瓶吗",
	} {
		if flagged(said) {
			t.Errorf("%q is flagged", said)
		}
	}
}
