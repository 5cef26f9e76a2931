package check

import (
	"slices"

	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

var noReply = &check{name: fault.NoReply, supports: func(f *Facts) bool { return !f.Dialog.Incomplete }, find: func(f *Facts) (found []suspicion) {
	messages, everAnswered := f.Dialog.Messages, false
	for from, to := 0, 0; from < len(messages); from = to {
		// A turn is a burst of the user's messages, and all that follows up to the next burst.
		request := none
		for to = from; to < len(messages) && messages[to].Role == dialog.User; to++ {
			if f.isRequest(to) {
				request = to
			}
		}
		answered, blank := false, none
		for ; to < len(messages) && messages[to].Role != dialog.User; to++ {
			m := messages[to]
			if f.Result.Messages[to].Transfer {
				return found
			}
			answered = answered || m.Role == dialog.Bot && (m.Context || m.Media || lang.Spoken(m.Text) != "")
			if m.Role == dialog.Bot && len(m.ToolCalls) == 0 {
				blank = to
			}
		}
		calledOnly := slices.ContainsFunc(messages[from:to], func(m dialog.Message) bool { return len(m.ToolCalls) > 0 })
		// The log's end may have cut off the answer of a bot that has answered before.
		missing := blank != none || to < len(messages) && calledOnly || to == len(messages) && !everAnswered
		if request != none && !answered && missing {
			s := suspicion{name: fault.NoReply, confidence: 1, claim: f.whole(request), proven: true}
			if blank != none {
				s.evidence = []dialog.Span{f.whole(blank)}
			}
			found = append(found, s)
		}
		everAnswered = everAnswered || answered && messages[from].Role == dialog.User
	}
	return found
}}

// isRequest is false for a closing thanks, and for a simulator's message that ends its run.
func (f *Facts) isRequest(message int) bool {
	reading, sentences := f.Read.Messages[message], f.Texts[message].Sentences
	if reading == nil || lang.HasMarker(f.Dialog.Messages[message].Text) {
		return false
	}
	closes := reading.Tags[tagger.Thanks] >= 0.5 || len(reading.Words)+len(reading.Numbers) == 0 || !slices.ContainsFunc(sentences, func(s lang.Sentence) bool { return !s.Courtesy })
	return !closes || slices.ContainsFunc(sentences, lang.Sentence.Asks)
}
