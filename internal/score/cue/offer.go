package cue

import (
	"dialogeval/internal/lang"
	"dialogeval/internal/score/tagger"
)

var (
	// offersPerson is a closing question that a yes can answer.
	offersPerson = lang.Pattern("offers-person")
	offersChoice = lang.Pattern("offers-choice")
	agrees       = lang.Pattern("agrees")
	hesitates    = lang.Pattern("hesitates")
)

// Accepts says that the bot's message offers a person, and that the user's is a yes.
func Accepts(bot, user *tagger.Reading) bool {
	question := lang.Plain(lang.Fold(bot.Text[max(0, len(bot.Text)-400):]))
	return agrees().MatchString(user.Text) && !hesitates().MatchString(user.Text) &&
		offersPerson().MatchString(question) && !offersChoice().MatchString(question)
}

// AcceptOffer makes such a yes a request for a person.
func AcceptOffer(bot, user *tagger.Reading) {
	if Accepts(bot, user) {
		user.Tags[tagger.Handoff] = max(user.Tags[tagger.Handoff], Sure)
	}
}
