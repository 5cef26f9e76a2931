package summary

import (
	"slices"

	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// turn is a burst of the user's messages, from start up to reply, and all that follows it up to end.
type turn struct {
	start, reply, end int
	// worded is set if the bot wrote something; answered, also for a picture or a transfer; blank, for an empty or failed reply.
	worded, answered, blank bool
}

func isUser(m *store.Message) bool { return m.Role == string(dialog.User) }

// turnsOf leaves out a burst in which the user said nothing, such as a simulator's bare marker.
func turnsOf(messages []store.Message) (turns []turn) {
	for at := 0; at < len(messages); {
		t, spoke := turn{start: at}, false
		for ; at < len(messages) && isUser(&messages[at]); at++ {
			spoke = spoke || messages[at].Media || lang.Spoken(messages[at].Text) != ""
		}
		for t.reply = at; at < len(messages) && !isUser(&messages[at]); at++ {
			m := &messages[at]
			t.worded = t.worded || isBot(m) && lang.Spoken(m.Text) != ""
			t.answered = t.answered || t.worded || isBot(m) && m.Media || m.Transfer || m.Role == string(dialog.Agent)
			t.blank = t.blank || isBot(m) && len(m.ToolCalls) == 0
		}
		if t.end = at; spoke {
			t.blank = t.blank && !t.answered
			turns = append(turns, t)
		}
	}
	return turns
}

// wentUnanswered is nil where there was nothing to answer, or a lost row may have held the answer.
// Where the check for no-reply did not run, the rows still show an empty reply.
func wentUnanswered(d *store.Dialog, turns []turn, standing []store.Finding) *bool {
	switch {
	case hasFault(d.Findings, fault.NoReply):
		return new(hasFault(standing, fault.NoReply))
	case len(turns) == 0 || d.Session.Incomplete:
		return nil
	case slices.Contains(d.Session.NotRun, fault.NoReply) && slices.ContainsFunc(turns, func(t turn) bool { return t.blank }):
		return new(true)
	}
	return new(!slices.ContainsFunc(turns, func(t turn) bool { return t.answered }))
}
