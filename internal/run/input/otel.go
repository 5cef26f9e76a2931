package input

import (
	"cmp"
	"slices"
	"strings"

	"dialogeval/internal/run/input/trace"
	"dialogeval/pipeline/dialog"
)

// isSpan knows a log record too.
func isSpan(o object) bool {
	if o.has("input", "role") {
		return false
	}
	return o.has("spanid", "context.spanid") && o.has("attributes", "starttimeunixnano", "spankind") || o.has("timeunixnano", "observedtimeunixnano")
}

// readSpan reads a span or a log record of OpenTelemetry, as OTLP/JSON, the SDKs' consoles or Phoenix write it.
func (p *parser) readSpan(o object) ([]piece, error) {
	attributes := attributesOf(o)
	a := asObject(attributes)
	if p.record = o; p.skips(a) {
		return nil, nil
	}
	id := lexicon.Attributes["session"]
	if len(p.mapped.ID) > 0 {
		id = p.id
	}
	row, err := p.header(a, id, kindSpan)
	if err != nil {
		return nil, err
	}
	row.Trace, row.Extra = plainID(o.label("traceid", "context.traceid")), attributeMeta(a)
	s := &trace.Span{
		ID: o.label("spanid", "context.spanid"), Parent: plainID(o.label("parentspanid", "parentid")), Name: o.label("name"), Session: row.Dialog.ID,
		Kind:  spanKind(cmp.Or(a.label(lexicon.Attributes["kind"]...), o.label("spankind"))),
		Event: !o.has("starttimeunixnano", "starttime") && o.has("timeunixnano", "observedtimeunixnano", "body"),
	}
	logged := o.label("timeunixnano", "timestamp")
	if logged == "" || logged == "0" {
		logged = o.label("observedtimeunixnano")
	}
	if err := p.readTimes(s, cmp.Or(o.label("starttimeunixnano", "starttime"), logged), o.label("endtimeunixnano", "endtime")); err != nil {
		return nil, err
	}
	if code := o.label("status.code", "status.statuscode", "statuscode"); code == "2" || strings.HasSuffix(strings.ToUpper(code), "ERROR") || a.get("error.type") != nil || a.label("langfuse.observation.level") == "ERROR" {
		s.Error = cmp.Or(o.label("status.message", "status.description", "statusmessage"), a.label("error.type", "langfuse.observation.statusmessage"), "error")
	}

	// The details of a model call may stand on its span or in an event of it.
	events := o.list("events")
	for _, entry := range events {
		for key, value := range attributesOf(asObject(entry)) {
			if _, set := attributes[key]; !set && strings.HasPrefix(key, "gen_ai.") {
				attributes[key] = value
			}
		}
	}
	row.Problem = p.readAttributes(s, attributes)
	if s.Event {
		events = []any{o.raw}
	}
	if s.Input == nil && s.Output == nil {
		for _, entry := range events {
			if err := p.readMessageEvent(s, asObject(entry)); err != nil {
				row.Problem = err.Error()
			}
		}
	}
	if s.Event && s.Input == nil && s.Output == nil && s.Session == "" && row.Problem == "" {
		return nil, nil // a line of the application's own log
	}
	row.Span = s
	return []piece{row}, nil
}

// readAttributes gives the problem with a span's messages, if they have one.
func (p *parser) readAttributes(s *trace.Span, attributes map[string]any) (problem string) {
	a, usual := asObject(attributes), lexicon.Attributes
	side := func(mapped []string, messages string, prefixes ...string) any {
		if value := a.get(slices.Concat(names(mapped...), field{messages})...); value != nil {
			return value
		}
		for _, prefix := range prefixes {
			if list := unflatten(attributes, prefix); list != nil {
				return list
			}
		}
		return nil
	}
	input := side(p.mapped.Question, "genai.input.messages", "llm.input_messages.", "gen_ai.prompt.")
	output := side(p.mapped.Response, "genai.output.messages", "llm.output_messages.", "gen_ai.completion.")
	switch kindless := a.get(usual["kind"]...) == nil && s.Kind == trace.Step; {
	case kindless && a.get(usual["tool_name"]...) != nil:
		s.Kind = trace.Tool
	case kindless && (input != nil || a.get("genai.prompt", "ai.prompt.messages") != nil):
		s.Kind = trace.Model
	}
	if s.Kind == trace.Tool {
		s.Name, s.Call.ID = cmp.Or(a.label(usual["tool_name"]...), strings.TrimPrefix(s.Name, "execute_tool ")), a.label(usual["call_id"]...)
		input, output = a.get(usual["arguments"]...), a.get(usual["result"]...)
	}
	if input == nil {
		input = visible(a.get(usual["input"]...))
	}
	if documents := numbered(attributes, "retrieval.documents."); documents != nil {
		var list []any
		for _, document := range documents {
			list = append(list, visible(document["document.content"]))
		}
		s.Kind, output = trace.Retriever, list
	} else if documents := a.get("genai.retrieval.documents"); documents != nil {
		s.Kind, output = trace.Retriever, documents
	} else if output == nil {
		output = visible(a.get(usual["output"]...))
	}
	problem = p.fillSpan(s, input, output)

	if prompt := readContent(a.get("genai.systeminstructions")).text(); prompt != "" && s.Input != nil {
		s.Input = slices.Insert(s.Input, 0, dialog.Message{Role: dialog.System, Text: prompt})
	}
	declared := a.all(usual["tools"]...)
	for _, tool := range slices.Concat(numbered(attributes, "llm.tools."), numbered(attributes, "llm.request.functions.")) {
		declared = append(declared, tool["tool.json_schema"], tool["name"])
	}
	s.Tools = append(s.Tools, toolNames(declared)...)
	return problem
}

// readMessageEvent reads the convention's earlier form, with one event for each message and each choice.
func (p *parser) readMessageEvent(s *trace.Span, event object) error {
	a := asObject(attributesOf(event))
	name := cmp.Or(event.label("eventname"), a.label("event.name"), event.label("name"))
	body := asObject(embedded(untyped(event.get("body"))))
	if body.raw == nil {
		if body = a.object("genai.event.content"); body.raw == nil {
			body = a
		}
	}
	role, isMessage := strings.CutSuffix(strings.TrimPrefix(name, "gen_ai."), ".message")
	into := &s.Input
	switch index := body.label("index"); {
	case !strings.HasPrefix(name, "gen_ai."):
		return nil
	case role == "choice" && (index == "" || index == "0"):
		inner := body.object("message")
		if inner.raw == nil {
			inner.folded["content"] = body.get("message")
		}
		if calls := body.get("toolcalls"); calls != nil {
			inner.folded["toolcalls"] = calls
		}
		role, into, body = "assistant", &s.Output, inner
	case !isMessage:
		return nil
	}
	body.folded["role"] = role
	if !body.has(p.text...) {
		body.folded["content"] = nil
	}
	rows, err := p.readMessage(body)
	if *into = append(*into, rows...); s.Kind == trace.Step && s.Event {
		s.Kind = trace.Model
	}
	return err
}

func attributeMeta(a object) map[string]string {
	meta := map[string]string{}
	for key, f := range lexicon.AttributeMeta {
		if value := labelOf(a.get(f...), key == "tags"); value != "" && !strings.HasPrefix(value, "unknown_service") {
			meta[key] = value
		}
	}
	return meta
}

// addResource gives a span what its program's attributes say of it.
func addResource(p *piece, resource any) {
	a := asObject(attributesOf(asObject(resource)))
	if p.Extra = withDefaults(p.Extra, attributeMeta(a)); p.Span != nil {
		p.Span.Session = cmp.Or(p.Span.Session, a.label(lexicon.Attributes["session"]...))
	}
}
