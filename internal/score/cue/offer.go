package cue

import (
	"regexp"

	"dialogeval/internal/score/tagger"
)

var (
	// offersPerson is a closing question that a yes can answer.
	offersPerson = regexp.MustCompile(`(?i)(\b(put you through|(transfer|connect|pass) you|(speak|talk) (to|with) (an?|our|one of|someone)|call you back)\b|转接|转给|转人工|回电)[^.。?？!！]*[?？]\s*$`)
	offersChoice = regexp.MustCompile(`(?i)(\bor\b|还是)[^.。?？!！]*[?？]\s*$`)
	agrees       = regexp.MustCompile(`(?i)^((yes|yeah|yep|ya|sure|ok|okay|please|go ahead|go on|do it)\b|好|可以|行|要|需要|嗯|是的|转|快转)`)
	hesitates    = regexp.MustCompile(`(?i)\b(no|not|but|first|before|wait|never)\b|n['’]t|[?？不别先但吗]`)
)

// Accepts says that the bot's message offers a person, and that the user's is a yes.
func Accepts(bot, user *tagger.Reading) bool {
	question := bot.Text[max(0, len(bot.Text)-400):]
	return agrees.MatchString(user.Text) && !hesitates.MatchString(user.Text) &&
		offersPerson.MatchString(question) && !offersChoice.MatchString(question)
}

// AcceptOffer makes such a yes a request for a person.
func AcceptOffer(bot, user *tagger.Reading) {
	if Accepts(bot, user) {
		user.Tags[tagger.Handoff] = max(user.Tags[tagger.Handoff], Sure)
	}
}
