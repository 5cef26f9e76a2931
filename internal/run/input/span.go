package input

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"dialogeval/internal/run/input/trace"
	"dialogeval/pipeline/dialog"
)

var spanKinds = byWord(lexicon.SpanKinds)

func spanKind(word string) trace.Kind { return trace.Kind(spanKinds[fold(word)]) }

func (p *parser) readTimes(s *trace.Span, start, end string) error {
	for i, into := range []*time.Time{&s.Start, &s.End} {
		text := []string{start, end}[i]
		if isBlank(text) || text == "0" {
			continue
		}
		at, err := p.optionalTime(parseTime(text, p.config.DateOrder))
		if *into = at; err != nil {
			return err
		}
	}
	s.End = cmp.Or(s.End, s.Start)
	return nil
}

// fillSpan reads what went into a span and what came out, as its kind has it. It gives the problem with its messages, if any.
func (p *parser) fillSpan(s *trace.Span, input, output any) (problem string) {
	if s.Kind == trace.Aside {
		return ""
	}
	var in, out payload
	if s.Kind == trace.Step || s.Kind == trace.Model {
		var inErr, outErr error
		in, inErr = p.readPayload(input, dialog.User)
		out, outErr = p.readPayload(output, dialog.Bot)
		if err := cmp.Or(inErr, outErr); err != nil {
			problem = err.Error()
		}
		s.Output, s.Unread, s.Error = out.messages, outErr != nil, cmp.Or(s.Error, out.failure)
		if in.messages != nil {
			s.Input, s.Listed = slices.Concat(in.system, out.system, in.messages), in.listed
		}
		s.Tools = slices.Concat(s.Tools, in.tools, out.tools)
	}
	// A plain step may turn out to be a tool or a search.
	if s.Kind == trace.Model || in.listed {
		return problem
	}
	s.Call.Arguments = asText(unquoted(input))
	result := unquoted(output)
	o := innerMessage(asObject(embedded(result)))
	if role, _, _ := p.roleOf(o); role == dialog.Tool && o.has("content") {
		result, s.Call.ID, s.Error = o.get("content"), cmp.Or(s.Call.ID, o.label("toolcallid")), cmp.Or(s.Error, callFailure(o))
	}
	text, failure := toolText(result)
	if s.Result = text; s.Kind == trace.Tool {
		s.Error = cmp.Or(s.Error, failure)
		return problem
	}
	documents := listOrOne(embedded(result))
	if inner := o.all(slices.Concat(p.sources, field{"context", "results", "nodes", "chunks", "output", "result"})...); inner != nil {
		documents = inner
	}
	if s.Passages = passagesIn(documents); s.Kind == trace.Retriever && s.Passages == nil && hasProse(result) {
		s.Passages = []string{text}
	}
	return problem
}

// unquoted opens a string that was stored as JSON.
func unquoted(value any) any {
	var inner string
	if text, ok := value.(string); ok && strings.HasPrefix(text, `"`) && json.Unmarshal([]byte(text), &inner) == nil {
		return inner
	}
	return value
}
