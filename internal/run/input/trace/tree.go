// Package trace rebuilds what a customer saw from the spans of one trace: their words, the reply, and the tool
// calls and retrievals between. It knows no format.
package trace

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"dialogeval/pipeline/dialog"
)

// Kind says what a span did.
type Kind string

// The kinds of span.
const (
	Step      Kind = "" // a chain, an agent, a request or any function
	Model     Kind = "model"
	Tool      Kind = "tool"
	Retriever Kind = "retriever"
	Aside     Kind = "aside" // an embedding, a guardrail or an evaluator
)

// Span is a node of a trace.
type Span struct {
	ID, Parent, Name, Session string    `json:",omitzero"`
	Kind                      Kind      `json:",omitzero"`
	Start, End                time.Time `json:",omitzero"`
	// Root is set for the trace's own record, which stands over all its spans.
	// Event is set for a record that adds to the span with its ID.
	Root, Event bool `json:",omitzero"`

	Input, Output []dialog.Message `json:",omitzero"`
	// Listed is set if the input named its roles, and Unread if the output is data without a text.
	Listed, Unread bool `json:",omitzero"`
	// Tools are those that were declared.
	Tools []string `json:",omitzero"`
	Error string   `json:",omitzero"`

	// A tool has a Call and a Result, and a retriever Passages. A step has them in case it turns out to be either.
	Call     dialog.ToolCall `json:",omitzero"`
	Result   string          `json:",omitzero"`
	Passages []string        `json:",omitzero"`
}

type node struct {
	Span
	children []*node
	// calls caches modelCalls, once counted is set.
	calls   []*node
	counted bool
}

// grow gives the roots of the spans' tree. Children are in the order of their starts, and have their ancestors' session.
func grow(spans []Span) []*node {
	slices.SortStableFunc(spans, func(a, b Span) int { return a.Start.Compare(b.Start) })
	var nodes []*node
	var root *node
	byID, logged := map[string]*node{}, map[string]*node{}
	for _, s := range spans {
		switch known := byID[s.ID]; {
		case s.Event:
		case s.Root && root == nil:
			root = &node{Span: s}
		case s.Root:
			root.fill(s)
		case known != nil && s.ID != "":
			known.fill(s)
		default:
			byID[s.ID] = &node{Span: s}
			nodes = append(nodes, byID[s.ID])
		}
	}
	for i, s := range spans {
		if !s.Event || isCopy(s, spans[:i]) {
			continue
		}
		n := logged[s.ID]
		// A whole call after another is a call of its own, in the same span.
		if n == nil || len(n.Output) > 0 && len(s.Input) > 0 && s.Start.After(n.End) {
			if n != nil {
				s.ID, s.Parent = "", n.ID
			}
			n = &node{Span: s}
			logged[cmp.Or(s.ID, s.Parent)], nodes = n, append(nodes, n)
			continue
		}
		n.Input, n.Output, n.End = append(n.Input, s.Input...), append(n.Output, s.Output...), s.End
		n.Kind, n.Listed = cmp.Or(n.Kind, s.Kind), true
	}
	nodes = slices.DeleteFunc(nodes, func(n *node) bool {
		owner := byID[n.ID]
		if !n.Event || owner == nil || n.ID == "" {
			return false
		} else if owner.Kind == Step && owner.Input != nil {
			n.ID, n.Parent = "", owner.ID
			return false
		}
		owner.fill(n.Span)
		return true
	})
	slices.SortStableFunc(nodes, func(a, b *node) int { return a.Start.Compare(b.Start) })

	var roots []*node
	for _, n := range nodes {
		if parent := byID[n.Parent]; parent != nil && n.Parent != "" && parent != n {
			parent.children = append(parent.children, n)
		} else {
			roots = append(roots, n)
		}
	}
	if root != nil {
		root.children = roots
		for _, n := range roots {
			if len(roots) > 1 {
				n.Parent = root.ID
			}
			if n.End.After(root.End) {
				root.End = n.End
			}
		}
		if len(roots) == 1 && len(root.Output) == 0 {
			root.Error = roots[0].Error
		}
		root.End = cmp.Or(root.End, root.Start)
		roots = []*node{root}
	}
	walk(roots, func(n *node) bool {
		for _, child := range n.children {
			child.Session = cmp.Or(n.Session, child.Session)
		}
		return true
	})
	return roots
}

// isCopy knows an event that was stored twice, among the last few before it.
func isCopy(event Span, before []Span) bool {
	return !event.Start.IsZero() && slices.ContainsFunc(before[max(0, len(before)-RecentMessages):], func(old Span) bool {
		return old.Start.Equal(event.Start) && reflect.DeepEqual(old, event)
	})
}

// fill takes what the node lacks from another record of the same span: a later export of it, or its events.
func (n *node) fill(s Span) {
	if len(n.Input) == 0 {
		n.Input, n.Listed = s.Input, s.Listed || s.Event
	}
	if len(n.Output) == 0 {
		n.Output, n.Unread = s.Output, s.Unread
	}
	if n.Passages == nil {
		n.Passages = s.Passages
	}
	if s.End.After(n.End) {
		n.End = s.End
	}
	n.Kind, n.Session, n.Error, n.Result = cmp.Or(n.Kind, s.Kind), cmp.Or(n.Session, s.Session), cmp.Or(n.Error, s.Error), cmp.Or(n.Result, s.Result)
}

// walk visits nodes before their children, which it passes over if visit says no.
func walk(nodes []*node, visit func(*node) bool) {
	for _, n := range nodes {
		if visit(n) {
			walk(n.children, visit)
		}
	}
}

// speaks is false for a span whose model calls, if it has any, are its own business.
func (n *node) speaks() bool { return n.Kind == Step || n.Kind == Model }

// modelCalls lists the innermost model calls at or below the node.
func (n *node) modelCalls() []*node {
	if n.counted || !n.speaks() {
		return n.calls
	}
	for _, child := range n.children {
		if inner := child.modelCalls(); n.calls == nil {
			n.calls = slices.Clip(inner)
		} else {
			n.calls = append(n.calls, inner...)
		}
	}
	if n.counted = true; n.calls == nil && n.Kind == Model && (len(n.Input)+len(n.Output) > 0 || n.Error != "") {
		n.calls = []*node{n}
	}
	return n.calls
}

// exchange gives a span's messages, cut after the customer's last one.
func (n *node) exchange() Turn {
	input, output := n.Input, n.Output
	if n.Kind == Model {
		output = firstCandidate(output)
	}
	t := Turn{Listed: n.Listed || n.Kind == Model, Unread: n.Unread, Session: n.Session, Start: n.Start, End: n.End}
	// A graph's output is its whole state.
	if asked := afterQuestion(output); asked > 0 {
		input, output, t.Listed = slices.Concat(prompts(input), output[:asked]), output[asked:], true
	}
	asked := afterQuestion(input)
	t.History, t.Rows, t.given = input[:asked:asked], slices.Concat(input[asked:], output), len(input)-asked
	return t
}

// firstCandidate drops the other answers that a model wrote to the same prompt. Messages with ids of their own are parts of one answer.
func firstCandidate(output []dialog.Message) []dialog.Message {
	for i := 1; i < len(output); i++ {
		if a, b := output[i-1], output[i]; isReply(a) && isReply(b) && a.SourceID == b.SourceID {
			return output[:i]
		}
	}
	return output
}

func afterQuestion(messages []dialog.Message) int {
	for i, m := range slices.Backward(messages) {
		if m.Role == dialog.User {
			return i + 1
		}
	}
	return 0
}

func prompts(messages []dialog.Message) []dialog.Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m dialog.Message) bool { return m.Role != dialog.System })
}

func isReply(m dialog.Message) bool {
	return m.Role != dialog.User && m.Role != dialog.Tool && m.Role != dialog.System && m.ToolCalls == nil && (m.Text != "" || m.Media)
}
