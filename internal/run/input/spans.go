package input

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"dialogeval/pipeline/dialog"
)

func isSpan(o object) bool {
	return o.has("spanid", "context.spanid") && o.has("attributes", "starttimeunixnano") && !o.has("input", "role")
}

// readSpan reads a model call in OpenTelemetry's GenAI convention or in OpenInference's. Other spans give nothing.
func (p *parser) readSpan(o object) ([]piece, error) {
	attributes := attributesOf(o.get("attributes"))
	a := asObject(attributes)
	input, output := a.get("genai.input.messages"), a.get("genai.output.messages")
	if input == nil && output == nil {
		input, output = unflatten(attributes, "llm.input_messages."), unflatten(attributes, "llm.output_messages.")
	}
	asked, _, err := p.readPayload(input, dialog.User)
	if err != nil {
		return nil, err
	}
	answered, _, err := p.readPayload(output, dialog.Bot)
	if err != nil || len(asked)+len(answered) == 0 {
		return nil, err
	}

	id := field{"genai.conversation.id", "session.id", "langfuse.session.id"}
	if p.config.Fields.ID != "" {
		id = p.id
	}
	call, err := p.header(a, id, kindTurn)
	if err != nil {
		return nil, err
	}
	call.Source = o.label("traceid", "context.traceid")
	call.Dialog.ID = cmp.Or(call.Dialog.ID, call.Source)
	if call.Started, err = spanTime(o.label("starttimeunixnano", "starttime")); err != nil {
		return nil, err
	}
	// By their ends, the calls come before a span that encloses and repeats them.
	if call.Time, err = spanTime(o.label("endtimeunixnano", "endtime", "starttimeunixnano", "starttime")); err != nil {
		return nil, err
	}

	if code := o.label("status.code", "status.statuscode"); len(answered) == 0 && (code == "2" || strings.HasSuffix(code, "ERROR")) {
		answered = []dialog.Message{{Role: dialog.Bot, Error: cmp.Or(o.label("status.message"), a.label("error.type"), "error")}}
	}
	if n := len(answered); n > 0 && !call.Started.IsZero() && call.Time.After(call.Started) {
		answered[n-1].LatencyMS = new(float64(call.Time.Sub(call.Started)) / float64(time.Millisecond))
	}
	if prompt := readContent(embedded(a.get("genai.systeminstructions")), false).text(); prompt != "" {
		asked = slices.Insert(asked, 0, dialog.Message{Role: dialog.System, Text: prompt})
	}
	call.History, call.Dialog.Messages = asked, answered
	return []piece{call}, nil
}

func spanTime(text string) (time.Time, error) {
	if text == "" || text == "0" {
		return time.Time{}, nil
	}
	return parseTime(text, "")
}

// attributesOf reads OTLP's list of keys and typed values, or a plain object.
func attributesOf(value any) map[string]any {
	list, ok := value.([]any)
	if !ok {
		return asObject(value).raw
	}
	attributes := make(map[string]any, len(list))
	for _, entry := range list {
		pair, _ := entry.(map[string]any)
		attributes[asText(pair["key"])] = untyped(pair["value"])
	}
	return attributes
}

func untyped(value any) any {
	o := asObject(value)
	switch {
	case o.has("kvlistvalue"):
		return attributesOf(o.list("kvlistvalue.values"))
	case o.has("arrayvalue"):
		values := []any{}
		for _, inner := range o.list("arrayvalue.values") {
			values = append(values, untyped(inner))
		}
		return values
	}
	return o.get("stringvalue", "intvalue", "doublevalue", "boolvalue")
}

// unflatten rebuilds OpenInference's messages from keys such as llm.input_messages.0.message.role.
func unflatten(attributes map[string]any, prefix string) any {
	var messages []any
	for _, flat := range numbered(attributes, prefix) {
		parts := []any{visible(flat["message.content"])}
		for _, part := range numbered(flat, "message.contents.") {
			if kind := part["message_content.type"]; kind == nil || kind == "text" {
				parts = append(parts, visible(part["message_content.text"]))
			}
		}
		var texts []string
		for _, part := range parts {
			if text := asText(part); text != "" {
				texts = append(texts, text)
			}
		}
		var calls []any
		for _, call := range numbered(flat, "message.tool_calls.") {
			calls = append(calls, map[string]any{"id": call["tool_call.id"], "name": call["tool_call.function.name"], "arguments": call["tool_call.function.arguments"]})
		}
		messages = append(messages, map[string]any{
			"role": flat["message.role"], "content": strings.Join(texts, "\n"), "tool_calls": calls, "tool_call_id": flat["message.tool_call_id"],
		})
	}
	if messages == nil {
		return nil
	}
	return messages
}

func visible(text any) any {
	if text == "__REDACTED__" {
		return nil
	}
	return text
}

// numbered gathers the keys prefix.N.rest into a map of rest for each N, in the order of the numbers.
func numbered(flat map[string]any, prefix string) []map[string]any {
	byNumber := map[int]map[string]any{}
	for key, value := range flat {
		tail, ok := strings.CutPrefix(key, prefix)
		digits, rest, _ := strings.Cut(tail, ".")
		if n, err := strconv.Atoi(digits); ok && err == nil && strconv.Itoa(n) == digits {
			if byNumber[n] == nil {
				byNumber[n] = map[string]any{}
			}
			byNumber[n][rest] = value
		}
	}
	var list []map[string]any
	for _, n := range slices.Sorted(maps.Keys(byNumber)) {
		list = append(list, byNumber[n])
	}
	return list
}
