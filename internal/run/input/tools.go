package input

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dialogeval/pipeline/dialog"
)

// callsOf reads the calls that stand beside a message's content.
func callsOf(o object) []dialog.ToolCall {
	list := slices.Concat(o.list("toolcalls"), o.list("invalidtoolcalls"))
	if len(list) == 0 {
		list = o.list("additionalkwargs.toolcalls")
	}
	var calls []dialog.ToolCall
	for _, call := range list {
		calls = append(calls, readCall(asObject(call)))
	}
	if legacy := o.object("functioncall", "additionalkwargs.functioncall"); legacy.has("name") {
		calls = append(calls, readCall(legacy))
	}
	return calls
}

// callsIn reads a message that is itself a call: ShareGPT's has one or several in its text, the Responses API's has it in its fields.
func callsIn(o object, text string) []dialog.ToolCall {
	if value := embedded(text); isNested(value) {
		var calls []dialog.ToolCall
		for _, entry := range listOrOne(value) {
			call := readCall(asObject(entry))
			if call.Name+call.Arguments == "" {
				call.Name, call.Arguments = readCall(o).Name, asText(entry)
			}
			calls = append(calls, call)
		}
		return calls
	}
	if text != "" {
		return []dialog.ToolCall{{Name: readCall(o).Name, Arguments: text}}
	}
	return []dialog.ToolCall{readCall(o)}
}

func readCall(o object) dialog.ToolCall {
	return dialog.ToolCall{
		ID:        o.label("callid", "toolcallid", "tooluseid", "id"),
		Name:      o.label("function.name", "custom.name", "functionname", "name", "toolname", "tool"),
		Arguments: o.text("function.arguments", "custom.input", "arguments", "args", "input", "inputparameters", "parameters", "params", "toolinput", "queries", "action", "code"),
	}
}

var resultNames = field{"content", "response", "result", "output", "results", "outputs", "observation"}

// resultOf reads a part that holds a tool's result.
func resultOf(part object) dialog.Message {
	text, failure := toolText(part.get(resultNames...))
	return dialog.Message{Role: dialog.Tool, Text: text, ToolCallID: part.label("tooluseid", "toolcallid", "callid", "id"), Error: cmp.Or(callFailure(part), failure)}
}

// toolText reads what a tool returned. Parts give their texts; any other JSON is the text itself.
func toolText(value any) (text, failure string) {
	o := asObject(embedded(value))
	switch kind := o.text("type"); {
	case o.has("iserror") && o.has("content"): // MCP's
		failure = callFailure(o)
	case strings.HasSuffix(kind, "_error"), strings.HasPrefix(kind, "error-"): // Anthropic's and the AI SDK's
		failure = cmp.Or(o.label("errorcode"), "error")
	}
	parts := listOrOne(value)
	if len(parts) == 0 || !isNested(value) || slices.ContainsFunc(parts, isData) {
		return asText(value), failure
	}
	return readContent(value).text(), failure
}

// isData tells a tool's own JSON from a part.
func isData(value any) bool {
	part := asObject(value)
	switch kind := fold(part.text("type")); {
	case kind == "":
		return len(part.raw) != 1 || !part.has("text")
	case slices.Contains(textParts, kind):
		return !part.has("text", "content", "refusal", "value")
	default:
		return !slices.Contains(lexicon.MediaParts, kind) || len(part.raw) > 3 || kind == "card" || kind == "location" || kind == "document"
	}
}

// finishedCall reads an entry that holds a call together with what came of it. Nth names a call that has no id.
func finishedCall(o object, nth int) []dialog.Message {
	call := readCall(o)
	call.ID = cmp.Or(call.ID, "call_"+strconv.Itoa(nth+1))
	rows := []dialog.Message{{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{call}}}
	result := resultOf(o)
	if result.ToolCallID = call.ID; result.Text+result.Error != "" {
		rows = append(rows, result)
	}
	return rows
}

// hostedCall reads an item of the Responses API for a tool that OpenAI ran, which has no result of its own after it.
func hostedCall(o object) []dialog.Message {
	rows := finishedCall(o, 0)
	call := &rows[0].ToolCalls[0]
	call.Name = cmp.Or(call.Name, strings.TrimSuffix(o.text("type"), "_call"))
	if len(rows) == 1 {
		rows = append(rows, dialog.Message{Role: dialog.Tool, ToolCallID: call.ID})
	}
	if found := passagesIn(o.list("results")); found != nil {
		rows[1].Text = strings.Join(found, "\n\n")
	} else if call.Name == "image_generation" {
		rows[1].Text = ""
	}
	return rows
}

// evidenceOf gives the rows that a reply's own fields put before it: the calls that it made, and the passages that it drew on.
func (p *parser) evidenceOf(o object) []dialog.Message {
	var rows []dialog.Message
	for i, entry := range o.all(p.calls...) {
		if called := asObject(entry); readCall(called).Name != "" {
			rows = append(rows, finishedCall(called, i)...)
		}
	}
	if o.get(p.handoff...) != nil && (isNested(o.get(p.handoff...)) || isYes(o.get(p.handoff...))) {
		rows = append(rows, dialog.Message{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{{Name: "transfer_to_human"}}})
	}
	return append(rows, p.passagesOf(o)...)
}

func (p *parser) passagesOf(o object) []dialog.Message {
	var rows []dialog.Message
	for _, text := range passagesIn(o.all(p.sources...)) {
		rows = append(rows, dialog.Message{Role: dialog.Tool, Text: text})
	}
	return rows
}

// passagesIn gives the text of each retrieved document, once.
func passagesIn(documents []any) []string {
	var texts []string
	seen := map[string]bool{}
	for _, entry := range documents {
		text, _ := entry.(string)
		if document := asObject(entry); document.has("q") { // FastGPT's question and answer
			text = strings.TrimSpace(document.text("q") + "\n" + document.text("a"))
		} else if document.raw != nil {
			text = readContent(document.get(lexicon.PassageText...)).text()
		}
		if !isBlank(strings.TrimSpace(text)) && !seen[text] {
			texts, seen[text] = append(texts, text), true
		}
	}
	return texts
}

var (
	taggedCall   = regexp.MustCompile(`(?s)<tool_call>(.*?)</tool_call>`)
	taggedResult = regexp.MustCompile(`(?s)\A\s*<tool_response>(.*)</tool_response>\s*\z`)
)

// untagCalls reads the calls that open models write into their text. One that no result follows was shown to the customer, and stays.
func untagCalls(messages []dialog.Message) {
	for i := 1; i < len(messages); i++ {
		call, result := &messages[i-1], &messages[i]
		if call.Role != dialog.Bot || !strings.Contains(call.Text, "<tool_call>") {
			continue
		}
		if found := taggedResult.FindStringSubmatch(result.Text); found != nil {
			result.Role, result.Text = dialog.Tool, strings.TrimSpace(found[1])
		}
		if result.Role == dialog.Tool {
			for _, found := range taggedCall.FindAllStringSubmatch(call.Text, -1) {
				call.ToolCalls = append(call.ToolCalls, callsIn(object{}, strings.TrimSpace(found[1]))...)
			}
			call.Text = strings.TrimSpace(taggedCall.ReplaceAllString(call.Text, ""))
		}
	}
}
