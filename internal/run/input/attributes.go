package input

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// attributesOf gives a span's attributes under flat keys, from OTLP's list of typed values, an object, or a column for each.
func attributesOf(span object) map[string]any {
	flat := map[string]any{}
	value := embedded(span.get("attributes"))
	if pairs, ok := value.([]any); ok {
		value = pairsOf(pairs)
	}
	for key, inner := range asObject(value).raw {
		flatten(flat, key, inner)
	}
	for column, inner := range span.raw {
		if key, ok := strings.CutPrefix(column, "attributes."); ok && isSet(inner) {
			flatten(flat, key, inner)
		}
	}
	return flat
}

// flatten undoes the nesting that Phoenix gives to OpenInference's keys. Any other value is found by its path as it is.
func flatten(into map[string]any, key string, value any) {
	if key == "llm.input_messages" || key == "llm.output_messages" || key == "llm.tools" || key == "retrieval.documents" {
		value = embedded(value)
	}
	family, _, _ := strings.Cut(key, ".")
	if family != "llm" && family != "retrieval" || !isNested(value) || strings.HasSuffix(key, "json_schema") || strings.HasSuffix(key, "arguments") {
		into[key] = value
		return
	}
	if list, ok := value.([]any); ok {
		for i, inner := range list {
			flatten(into, key+"."+strconv.Itoa(i), inner)
		}
	}
	for name, inner := range asObject(value).raw {
		flatten(into, key+"."+name, inner)
	}
}

func pairsOf(pairs []any) map[string]any {
	values := make(map[string]any, len(pairs))
	for _, entry := range pairs {
		pair, _ := entry.(map[string]any)
		values[asText(pair["key"])] = untyped(pair["value"])
	}
	return values
}

// untyped opens one of OTLP's typed values. Any other comes back as it is.
func untyped(value any) any {
	o := asObject(value)
	switch scalars := (field{"stringvalue", "intvalue", "doublevalue", "boolvalue"}); {
	case o.has("kvlistvalue"):
		return pairsOf(o.list("kvlistvalue.values"))
	case o.has("arrayvalue"):
		values := []any{}
		for _, inner := range o.list("arrayvalue.values") {
			values = append(values, untyped(inner))
		}
		return values
	case o.has(scalars...), !isSet(value):
		return o.get(scalars...)
	}
	return value
}

// unflatten rebuilds messages from keys such as OpenInference's llm.input_messages.0.message.role and OpenLLMetry's gen_ai.prompt.0.role.
func unflatten(attributes map[string]any, prefix string) any {
	var messages []any
	for _, flat := range numbered(attributes, prefix) {
		for key, value := range maps.Clone(flat) {
			flat[strings.TrimPrefix(key, "message.")] = value
		}
		content := visible(flat["content"])
		if parts := numbered(flat, "contents."); parts != nil {
			list := listOrOne(content)
			for _, part := range parts {
				list = append(list, map[string]any{"type": part["message_content.type"], "text": visible(part["message_content.text"])})
			}
			content = list
		}
		var calls []any
		for _, call := range numbered(flat, "tool_calls.") {
			o := asObject(call)
			calls = append(calls, map[string]any{"id": o.get("toolcall.id", "id"), "name": o.get("toolcall.function.name", "name"), "arguments": o.get("toolcall.function.arguments", "arguments")})
		}
		role := flat["role"]
		if role == nil && content == nil && calls == nil {
			continue
		} else if role == nil && (strings.Contains(prefix, "output") || strings.Contains(prefix, "completion")) {
			role = "assistant"
		}
		messages = append(messages, map[string]any{"role": role, "content": content, "tool_calls": calls, "tool_call_id": flat["tool_call_id"]})
	}
	if messages == nil {
		return nil
	}
	return messages
}

func visible(value any) any {
	if value == "__REDACTED__" {
		return nil
	}
	return value
}

// numbered gathers the keys prefix.N.rest into a map of rest for each N, in the order of the numbers.
func numbered(flat map[string]any, prefix string) []map[string]any {
	byNumber := map[int]map[string]any{}
	for key, value := range flat {
		tail, ok := strings.CutPrefix(key, prefix)
		if !ok {
			continue
		}
		digits, rest, _ := strings.Cut(tail, ".")
		if n, err := strconv.Atoi(digits); err == nil && strconv.Itoa(n) == digits {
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
