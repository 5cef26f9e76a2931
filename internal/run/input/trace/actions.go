package trace

import (
	"cmp"
	"slices"

	"dialogeval/pipeline/dialog"
)

func makesCalls(m dialog.Message) bool { return len(m.ToolCalls) > 0 }

// searches knows a retriever, and a plain step that is named as one and asks no model.
func (n *node) searches() bool {
	return n.Kind == Retriever || n.Kind == Step && n.Parent != "" && n.Passages != nil && retrievalName.MatchString(n.Name) && len(n.modelCalls()) == 0
}

// actionsOf lists by their starts the tools and searches of a trace, and the plain steps at its leaves, which may be tools.
func actionsOf(roots []*node, speakers []speaker) []*node {
	speaking := map[*node]bool{}
	for _, s := range speakers {
		speaking[s.node] = true
	}
	var actions []*node
	var visit func(nodes []*node, within string)
	visit = func(nodes []*node, within string) {
		for _, n := range nodes {
			switch {
			case n.Kind == Aside:
			case n.searches() && (n.Passages != nil || n.Error != ""):
				actions = append(actions, n)
			case n.Kind == Tool:
				// A client's span and its server's are one call.
				if n.Name != within {
					actions = append(actions, n)
				}
				visit(n.children, n.Name)
			case n.Kind == Step && n.children == nil && n.Parent != "" && within == "" && !speaking[n] && n.Call.Arguments+n.Result != "":
				actions = append(actions, n)
			default:
				visit(n.children, within)
			}
		}
	}
	visit(roots, "")
	slices.SortStableFunc(actions, func(a, b *node) int { return a.Start.Compare(b.Start) })
	return actions
}

// stepsOf gives the calls and results of a turn's model calls once, though each input repeats the ones before.
// With words, what the bot said on the way stays.
func stepsOf(calls []speaker, words bool) []dialog.Message {
	var steps []dialog.Message
	have := map[string]int{}
	for _, call := range calls {
		t := call.turn
		if len(calls) > 1 && t.Cues >= sure {
			continue
		}
		rows, repeated := t.Rows, map[string]int{}
		if at := t.replyAt(); at >= 0 {
			rows = rows[:at]
		}
		isNew := func(key string, given bool) bool {
			if repeated[key]++; given && repeated[key] <= have[key] {
				return false
			}
			have[key]++
			return true
		}
		for i, m := range rows {
			given := i < t.given
			if given {
				m.Time = cmp.Or(m.Time, call.Start)
			} else {
				m.Time = cmp.Or(m.Time, call.End)
			}
			switch {
			case m.Role == dialog.Tool:
				if isNew("result "+m.ToolCallID+" "+m.Text, given) {
					steps = append(steps, m)
				}
			case makesCalls(m):
				m.ToolCalls = slices.DeleteFunc(slices.Clone(m.ToolCalls), func(c dialog.ToolCall) bool { return !isNew("call "+c.Name, given) })
				if m.Role = dialog.Bot; !words {
					m.Text = ""
				}
				if makesCalls(m) {
					steps = append(steps, m)
				}
			case isReply(m) && words && !given:
				steps = append(steps, m)
			}
		}
	}
	return steps
}

// pairing is a call among the steps, with the row of its result or -1.
type pairing struct {
	dialog.ToolCall
	row, result int
	claimed     bool
}

// pair finds each call's result by its id, or else in order.
func pair(steps []dialog.Message) (byID, byName map[string][]*pairing) {
	byID, byName = map[string][]*pairing{}, map[string][]*pairing{}
	var waiting []*pairing
	for i, m := range steps {
		for _, call := range m.ToolCalls {
			p := &pairing{ToolCall: call, row: i, result: -1}
			waiting, byName[call.Name] = append(waiting, p), append(byName[call.Name], p)
			if call.ID != "" {
				byID[call.ID] = append(byID[call.ID], p)
			}
		}
		for len(waiting) > 0 && waiting[0].result >= 0 {
			waiting = waiting[1:]
		}
		if named := byID[m.ToolCallID]; len(named) > 0 {
			named[len(named)-1].result = i
		} else if m.Role == dialog.Tool && len(waiting) > 0 {
			waiting[0].result = i
		}
	}
	return byID, byName
}

// withActions adds to the steps what only the spans of tools and searches show: other calls, results, failures and passages.
func withActions(steps []dialog.Message, actions []*node) (_ []dialog.Message, searched bool) {
	byID, byName := pair(steps)
	claim := func(calls map[string][]*pairing, key string) *pairing {
		for len(calls[key]) > 0 {
			p := calls[key][0]
			if calls[key] = calls[key][1:]; !p.claimed {
				p.claimed = true
				return p
			}
		}
		return nil
	}
	results := map[int][]dialog.Message{}
	var more, passages []dialog.Message
	known := map[string]bool{}
	for _, m := range steps {
		known[m.Text] = true
	}
	for _, n := range actions {
		if n.searches() && n.Error == "" {
			for _, text := range n.Passages {
				if searched = true; !known[text] {
					passages, known[text] = append(passages, dialog.Message{Role: dialog.Tool, Text: text}), true
				}
			}
			continue
		}
		result := dialog.Message{Role: dialog.Tool, Text: n.Result, Error: n.Error, Time: n.End}
		if result.Text == "" && len(n.Output) > 0 {
			result.Text = n.Output[0].Text
		}
		p := claim(byID, n.Call.ID)
		if p == nil {
			p = claim(byName, n.Name)
		}
		switch {
		case p == nil && n.Kind == Step && n.Error == "":
		case p == nil:
			call := dialog.ToolCall{ID: cmp.Or(n.Call.ID, n.ID), Name: n.Name, Arguments: n.Call.Arguments}
			result.ToolCallID = call.ID
			more = append(more, dialog.Message{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{call}, Time: n.Start}, result)
		case p.result < 0:
			result.ToolCallID = p.ID
			results[p.row] = append(results[p.row], result)
		default:
			logged := &steps[p.result]
			logged.Text, logged.Error = cmp.Or(logged.Text, result.Text), cmp.Or(logged.Error, result.Error)
		}
	}
	var rows []dialog.Message
	for i, m := range steps {
		rows = append(append(rows, m), results[i]...)
	}
	return slices.Concat(rows, more, passages), searched
}
