package trace

import (
	"slices"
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

// findSpeakers lists a trace's speakers by their ends.
func findSpeakers(roots []*node) []speaker {
	var speakers []speaker
	walk(roots, func(n *node) bool {
		if !n.speaks() || n.searches() {
			return false
		}
		s, calls := newSpeaker(n), n.modelCalls()
		isCall := len(calls) == 1 && calls[0] == n
		if len(s.turn.History) == 0 && s.turn.reply() != "" && len(calls) > 0 && !isCall {
			// Only the reply was logged here, so the words are in the call that wrote it.
			inner := speakersOf(calls)
			writer := writerOf(inner, s.turn.reply())
			s.turn.History, s.turn.Listed = ownWords(inner[writer].turn.History, inner[:writer]), true
		}
		concerned := len(s.turn.Rows)+len(calls) > 0 || n.Error != "" || n.Unread || len(roots) == 1 && roots[0] == n
		if isCall || len(s.turn.History) > 0 && concerned {
			speakers = append(speakers, s)
			return false
		}
		return true
	})
	// Beside a model that was asked, an inner step that asks none is some function with a text for its argument.
	if slices.ContainsFunc(speakers, func(s speaker) bool { return len(s.modelCalls()) > 0 && len(s.turn.History) > 0 }) {
		speakers = slices.DeleteFunc(speakers, func(s speaker) bool { return len(s.modelCalls()) == 0 && s.Parent != "" })
	}
	slices.SortStableFunc(speakers, func(a, b speaker) int { return a.End.Compare(b.End) })
	return speakers
}

// Turns gives the turns of one trace, in order. Most traces have one. It reorders spans.
func Turns(spans []Span) []Turn {
	roots := grow(spans)
	speakers := findSpeakers(roots)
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
	opening := func(t Turn) string { return t.prompt()[:min(len(t.prompt()), 40)] }
	now, then := s.turn.question(), last.turn.question()
	if now == "" || now == then && len(s.turn.History) <= len(last.turn.History) || quotes(now, then) || quotes(then, now) || quotes(now, last.turn.reply()) {
		return false
	}
	return s.Name == last.Name && opening(s.turn) == opening(last.turn) && (last.turn.reply() != "" || last.Error != "" || len(s.turn.History) > len(last.turn.History))
}
