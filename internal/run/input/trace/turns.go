package trace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"dialogeval/pipeline/dialog"
)

// Turn is a customer's message and what came of it.
type Turn struct {
	// History ends with the customer's message, and Rows are what followed it.
	History, Rows []dialog.Message
	// Listed is set if the messages came as a list, which may repeat earlier turns.
	Listed bool
	// Unread is set if the reply is data without a text.
	Unread     bool
	Session    string
	Start, End time.Time
	// Cues count the signs that the customer never saw this turn.
	Cues int

	// given counts the rows that were a span's input.
	given int
}

// speaker is an outermost span that has the customer's words, or a model call under none that has.
type speaker struct {
	*node
	turn Turn
}

func newSpeaker(n *node) speaker {
	t := n.exchange()
	t.Cues = cuesOf(n, t)
	return speaker{n, t}
}

// Turns gives the turns of one trace, in order. Most traces have one. It reorders spans.
func Turns(spans []Span) []Turn {
	roots := grow(spans)
	var speakers []speaker
	walk(roots, func(n *node) bool {
		if !n.speaks() || n.searches() {
			return false
		}
		s := newSpeaker(n)
		calls := n.modelCalls()
		if len(s.turn.History) == 0 && s.turn.reply() != "" && len(calls) > 0 && calls[0] != n {
			// Only the reply was logged here, so the words are in the call that wrote it.
			inner := speakersOf(calls)
			writer := writerOf(inner, s.turn.reply())
			s.turn.History, s.turn.Listed = ownWords(inner[writer].turn.History, inner[:writer]), true
		}
		if len(s.turn.History) > 0 && (len(s.turn.Rows) > 0 || len(calls) > 0 || n.Error != "" || n.Unread || len(roots) == 1 && roots[0] == n) || len(calls) == 1 && calls[0] == n {
			speakers = append(speakers, s)
			return false
		}
		return true
	})
	slices.SortStableFunc(speakers, func(a, b speaker) int { return a.End.Compare(b.End) })

	groups := inTurns(speakers)
	actions := actionsOf(roots, speakers)
	if len(groups) == 0 {
		if rows, _ := withActions(nil, actions); len(rows) > 0 {
			return []Turn{{Rows: rows, Session: actions[0].Session, Start: actions[0].Start, End: actions[len(actions)-1].End}}
		}
		return nil
	}
	turns := make([]Turn, len(groups))
	for i, g := range groups {
		own := len(actions)
		if i+1 < len(groups) {
			if next := slices.IndexFunc(actions, func(n *node) bool { return n.Start.After(g.kept[len(g.kept)-1].End) }); next >= 0 {
				own = next
			}
		}
		turns[i], actions = g.turn(actions[:own]), actions[own:]
	}
	return turns
}

func speakersOf(calls []*node) []speaker {
	speakers := make([]speaker, len(calls))
	for i, n := range calls {
		speakers[i] = newSpeaker(n)
	}
	return speakers
}

func suspicionOf(speakers []speaker) []int {
	turns := make([]Turn, len(speakers))
	for i, s := range speakers {
		turns[i] = s.turn
	}
	return suspicion(turns)
}

// writerOf finds the call that wrote a reply or, failing that, the last of those that look least like a helper.
func writerOf(calls []speaker, reply string) int {
	points, best := suspicionOf(calls), 0
	for i, call := range calls {
		if own := call.turn.reply(); own != "" && reply != "" && (own == reply || quotes(reply, own)) {
			points[i] = -1
		}
		if points[i] <= points[best] {
			best = i
		}
	}
	return best
}

// group is the speakers of one turn.
type group struct {
	kept []speaker
	// before are those that ran before the last of kept, helpers too.
	before []speaker
}

// inTurns drops the helpers, and parts the rest where the customer has spoken again.
func inTurns(speakers []speaker) []group {
	if len(speakers) == 0 {
		return nil
	}
	points := suspicionOf(speakers)
	least := slices.Min(points)
	var groups []group
	from := 0
	for i, s := range speakers {
		var last *speaker
		if len(groups) > 0 {
			kept := groups[len(groups)-1].kept
			last = &kept[len(kept)-1]
		}
		goesOn := last != nil && s.turn.repeats(last.turn)
		if points[i] > least && (points[i] >= sure || !goesOn) {
			continue
		}
		if last == nil || goesOn || s.Session != last.Session && s.Session != "" && last.Session != "" || asksAnew(s, *last) {
			if last != nil {
				from += len(groups[len(groups)-1].before) + 1
			}
			groups = append(groups, group{})
		}
		g := &groups[len(groups)-1]
		g.kept, g.before = append(g.kept, s), speakers[from:i]
	}
	return groups
}

// asksAnew knows the same bot by its name and its prompt's opening, when it is asked something else after a reply.
func asksAnew(s, last speaker) bool {
	opening := func(t Turn) string {
		if system := prompts(t.History); len(system) > 0 {
			return system[0].Text[:min(len(system[0].Text), 40)]
		}
		return ""
	}
	now, then := s.turn.question(), last.turn.question()
	if now == "" || now == then && len(s.turn.History) <= len(last.turn.History) || quotes(now, then) || quotes(then, now) || quotes(now, last.turn.reply()) {
		return false
	}
	return s.Name == last.Name && opening(s.turn) == opening(last.turn) && (last.turn.reply() != "" || last.Error != "" || len(s.turn.History) > len(last.turn.History))
}

// turn builds the group's turn, with the tools and searches that ran for it.
func (g group) turn(actions []*node) Turn {
	first, last := g.kept[0], g.kept[len(g.kept)-1]
	for _, s := range g.kept {
		if len(first.turn.History) == 0 {
			first = s
		}
		if last.turn.reply() == "" && last.Error == "" && len(last.turn.Rows) == 0 && s.turn.reply() != "" {
			last = s
		}
	}
	t := Turn{History: first.turn.History, Listed: first.turn.Listed, Session: cmp.Or(first.Session, last.Session), Start: first.Start, End: last.End, Cues: last.turn.Cues}
	for _, s := range slices.Concat(g.before, g.kept) {
		if s.Start.Before(t.Start) {
			t.Start = s.Start
		}
	}

	var calls []speaker
	for _, s := range g.kept {
		calls = append(calls, speakersOf(s.modelCalls())...)
	}
	answer, failure := last.turn, last.Error
	writer := last
	if inner := last.modelCalls(); len(inner) > 0 && inner[0] != last.node {
		own := speakersOf(inner)
		if writer = own[writerOf(own, answer.reply())]; answer.reply() == "" && failure == "" {
			answer, failure = writer.turn, writer.Error
		}
	}
	if t.Listed {
		t.History = ownWords(t.History, g.before)
	}
	// The instructions that count are those under which the reply was written.
	if system := prompts(writer.turn.History); len(system) > 0 && writer.turn.Cues < sure {
		t.History = slices.Concat(system, slices.DeleteFunc(slices.Clone(t.History), func(m dialog.Message) bool { return m.Role == dialog.System }))
	}

	steps := stepsOf(calls, writer.node == last.node)
	if own := stepsOf([]speaker{last}, true); last.Kind != Model && len(own) > 0 && (len(steps) == 0 || slices.ContainsFunc(own, makesCalls)) {
		steps = own
	}
	// What a program does after a model's answer is not what the answer rests on.
	late := len(actions)
	if last.Kind == Model && answer.reply() != "" && !last.End.IsZero() {
		late = countBefore(actions, last.End)
	}
	steps, searched := withActions(steps, actions[:late])
	if _, context := untemplate(writer.turn.question()); context != "" && !searched && writer.Kind == Model {
		steps = append(steps, dialog.Message{Role: dialog.Tool, Text: context})
	}

	t.Rows = steps
	if at := answer.replyAt(); at >= 0 || failure != "" || !answer.Unread && !slices.ContainsFunc(answer.Rows[answer.given:], makesCalls) {
		reply := dialog.Message{Role: dialog.Bot}
		if at >= 0 {
			reply = answer.Rows[at]
			reply.Role = dialog.Bot
		}
		if reply.Error = cmp.Or(reply.Error, failure); !t.Start.IsZero() && t.End.After(t.Start) && reply.LatencyMS == nil {
			reply.LatencyMS = new(float64(t.End.Sub(t.Start)) / float64(time.Millisecond))
		}
		t.Rows = append(t.Rows, reply)
	} else {
		t.Unread = answer.Unread
	}
	after, _ := withActions(nil, actions[late:])
	t.Rows = append(t.Rows, after...)
	return t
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
