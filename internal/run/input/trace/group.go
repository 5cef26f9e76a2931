package trace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"dialogeval/pipeline/dialog"
)

// group is the speakers of one turn.
type group struct {
	kept []speaker
	// before are those that ran before the last of kept, helpers too.
	before []speaker
}

// ends gives the speaker that has the customer's words, and the one that was to reply.
func (g group) ends() (first, last speaker) {
	first, last = g.kept[0], g.kept[len(g.kept)-1]
	for _, s := range g.kept {
		if len(first.turn.History) == 0 {
			first = s
		}
		if last.Error == "" && len(last.turn.Rows) == 0 && s.turn.reply() != "" {
			last = s
		}
	}
	return first, last
}

// turn builds the group's turn, with the tools and searches that ran for it.
func (g group) turn(actions []*node) Turn {
	first, last := g.ends()
	t := Turn{Listed: first.turn.Listed, Session: cmp.Or(first.Session, last.Session), Start: first.Start, End: last.End, Cues: last.turn.Cues}
	for _, s := range slices.Concat(g.before, g.kept) {
		if s.Start.Before(t.Start) {
			t.Start = s.Start
		}
	}
	// The writer is the model call behind the reply. It stands in for a span that logged none.
	answer, writer := last, last
	if inner := speakersOf(last.modelCalls()); len(inner) > 0 && inner[0].node != last.node {
		if writer = inner[writerOf(inner, last.turn.reply())]; last.turn.reply() == "" && last.Error == "" {
			answer = writer
		}
	}
	t.History = g.history(first, writer, actions)

	// What a program does after a model's answer is not what the answer rests on.
	late := len(actions)
	if last.Kind == Model && answer.turn.reply() != "" && !last.End.IsZero() {
		late = countBefore(actions, last.End)
	}
	steps, searched := withActions(g.steps(last, writer), actions[:late])
	if _, context := untemplate(writer.turn.question()); context != "" && !searched && writer.Kind == Model {
		steps = append(steps, dialog.Message{Role: dialog.Tool, Text: context})
	}
	if reply, ok := replyOf(answer); ok {
		if !t.Start.IsZero() && t.End.After(t.Start) && reply.LatencyMS == nil {
			reply.LatencyMS = new(float64(t.End.Sub(t.Start)) / float64(time.Millisecond))
		}
		steps = append(steps, reply)
	} else {
		t.Unread = answer.Unread
	}
	after, _ := withActions(nil, actions[late:])
	t.Rows = append(steps, after...)
	return t
}

// history ends with the customer's own words, and has the instructions under which the reply was written.
func (g group) history(first, writer speaker, actions []*node) []dialog.Message {
	history := first.turn.History
	if first.turn.Listed && len(history) > 0 {
		history = ownWords(history, g.before)
		// A prompt that holds both what a search was asked and what it found was made of them.
		asked := &history[len(history)-1].Text
		for _, n := range actions {
			if query := n.Call.Arguments; n.searches() && len(n.Passages) > 0 && quotes(*asked, n.Passages[0]) && quotes(*asked, query) {
				*asked = query
			}
		}
	}
	if system := prompts(writer.turn.History); len(system) > 0 {
		history = slices.Concat(system, slices.DeleteFunc(slices.Clone(history), func(m dialog.Message) bool { return m.Role == dialog.System }))
	}
	return history
}

// steps are those that the replying span lists itself, or else those of the model calls.
func (g group) steps(last, writer speaker) []dialog.Message {
	var calls []speaker
	for _, s := range g.kept {
		calls = append(calls, speakersOf(s.modelCalls())...)
	}
	steps := stepsOf(calls, writer.node == last.node)
	if own := stepsOf([]speaker{last}, true); last.Kind != Model && len(own) > 0 && (len(steps) == 0 || slices.ContainsFunc(own, makesCalls)) {
		return own
	}
	return steps
}

// replyOf gives a span's reply, which is empty if it failed or said nothing. It has none if it ended on a call, or in data.
func replyOf(s speaker) (reply dialog.Message, ok bool) {
	at := s.turn.replyAt()
	if at >= 0 {
		reply = s.turn.Rows[at]
	}
	reply.Role, reply.Error = dialog.Bot, cmp.Or(reply.Error, s.Error)
	return reply, at >= 0 || s.Error != "" || !s.Unread && !slices.ContainsFunc(s.turn.Rows[s.turn.given:], makesCalls)
}

func countBefore(actions []*node, end time.Time) int {
	if at := slices.IndexFunc(actions, func(n *node) bool { return !n.Start.Before(end) && n.End.After(end) }); at >= 0 {
		return at
	}
	return len(actions)
}

// ownWords puts the customer's words in the place of a prompt that was made of them, by a template or by an earlier call.
func ownWords(history []dialog.Message, before []speaker) []dialog.Message {
	if len(history) == 0 {
		return nil
	}
	history = slices.Clone(history)
	asked := &history[len(history)-1].Text
	*asked, _ = untemplate(*asked)
	for _, s := range slices.Backward(before[max(0, len(before)-reach):]) {
		words, _ := untemplate(s.turn.question())
		rewritten := s.turn.Cues > 0 && words != "" && !label.MatchString(s.turn.reply()) && strings.TrimSpace(*asked) == s.turn.reply()
		if rewritten || quotes(*asked, words) {
			*asked = words
		}
	}
	return history
}
