package cue

import (
	"regexp"

	"dialogeval/internal/reader"
)

var (
	// offersPerson is a closing question that a yes can answer.
	offersPerson = regexp.MustCompile(`(?i)(\b(put you through|(transfer|connect|pass) you|(speak|talk) (to|with) (an?|our|one of|someone)|call you back)\b|转接|转给|转人工|回电)[^.。?？!！]*[?？]\s*$`)
	offersChoice = regexp.MustCompile(`(?i)(\bor\b|还是)[^.。?？!！]*[?？]\s*$`)
	accepts      = regexp.MustCompile(`(?i)^((yes|yeah|yep|ya|sure|ok|okay|please|go ahead|go on|do it)\b|好|可以|行|要|需要|嗯|是的|转|快转)`)
	hesitates    = regexp.MustCompile(`(?i)\b(no|not|but|first|before|wait|never)\b|n['’]t|[?？不别先但吗]`)
)

// AcceptOffer makes a user's yes a request for a person, where the message before it offered one.
func AcceptOffer(bot, user *reader.Reading) {
	question := bot.Text[max(0, len(bot.Text)-400):]
	if accepts.MatchString(user.Text) && !hesitates.MatchString(user.Text) &&
		offersPerson.MatchString(question) && !offersChoice.MatchString(question) {
		user.Tags[reader.Handoff] = max(user.Tags[reader.Handoff], Sure)
	}
}
