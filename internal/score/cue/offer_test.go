package cue

import (
	"testing"

	"dialogeval/internal/score/tagger"
)

func TestAYesToAnOfferAsksForAPerson(t *testing.T) {
	const offer = "I can't waive it. Shall I put you through to billing?"
	for said, want := range map[[2]string]bool{
		{offer, "go ahead"}:                                         true,
		{"需要为您转接专员吗？", "好的"}:                                        true,
		{offer, "ok but first check the date"}:                      false,
		{offer, "no thanks"}:                                        false,
		{"Shall I transfer the balance?", "yes"}:                    false,
		{"Shall I rebook it, or connect you to the desk?", "yes"}:   false,
		{"I can connect you later. Is the address correct?", "yes"}: false,
	} {
		bot, user := &tagger.Reading{Input: &tagger.Input{Text: said[0]}}, &tagger.Reading{Input: &tagger.Input{Text: said[1]}}
		if AcceptOffer(bot, user); (user.Tags[tagger.Handoff] == Sure) != want {
			t.Errorf("%q: want %v", said, want)
		}
	}
}
