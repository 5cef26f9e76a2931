package input

import (
	"slices"
	"strings"

	"dialogeval/pipeline/dialog"
)

// content is what a message's string or list of parts holds. Images, audio and thinking are left out.
type content struct {
	texts   []string
	calls   []dialog.ToolCall
	results []dialog.Message
	// unread is set for an object in which no text was found.
	unread bool
}

func (c content) text() string { return strings.Join(c.texts, "\n") }

var (
	textParts   = []string{"text", "input_text", "output_text", "refusal"}
	callParts   = []string{"tool_use", "tool_call", "tool-call", "server_tool_use", "mcp_tool_use"}
	resultParts = []string{"tool_result", "tool_call_response", "tool-result", "mcp_tool_result"}
	mediaParts  = []string{"image", "image_url", "input_image", "input_audio", "audio", "file", "input_file", "document", "blob", "uri"}
)

// readContent reads a message's content. A tool may return any JSON, which is then its text.
func readContent(value any, fromTool bool) content {
	var c content
	switch v := value.(type) {
	case nil:
	case []any:
		if fromTool && (len(v) == 0 || slices.ContainsFunc(v, isData)) {
			return content{texts: []string{asText(v)}}
		}
		for _, part := range v {
			c.add(part)
		}
	case map[string]any:
		if fromTool && isData(v) {
			return content{texts: []string{asText(v)}}
		}
		if parts := asObject(v).list("parts"); parts != nil {
			return readContent(parts, fromTool)
		}
		c.add(v)
		c.unread = len(v) > 0 && c.texts == nil && isData(v)
	default:
		c.texts = []string{asText(v)}
	}
	return c
}

// isData tells a tool's own JSON from a part.
func isData(value any) bool {
	part := asObject(value)
	kind := part.text("type")
	if slices.Contains(textParts, kind) {
		return !part.has("text", "content", "refusal")
	}
	return !slices.Contains(callParts, kind) && !slices.Contains(resultParts, kind) && !slices.Contains(mediaParts, kind) && !part.has("functionresponse")
}

func (c *content) add(value any) {
	if !isNested(value) {
		if value != nil {
			c.texts = append(c.texts, asText(value))
		}
		return
	}
	part := asObject(value)
	switch kind := part.text("type"); {
	case slices.Contains(callParts, kind):
		c.calls = append(c.calls, readCall(part))
	case slices.Contains(resultParts, kind):
		c.addResult(part)
	case part.get("functioncall") != nil:
		c.calls = append(c.calls, readCall(part.object("functioncall")))
	case part.get("functionresponse") != nil:
		c.addResult(part.object("functionresponse"))
	case part.get("thought") == true:
	case kind == "" || slices.Contains(textParts, kind):
		if text := part.get("text", "content", "refusal"); text != nil {
			c.texts = append(c.texts, asText(text))
		}
	}
}

func (c *content) addResult(part object) {
	c.results = append(c.results, dialog.Message{
		Role:       dialog.Tool,
		Text:       readContent(part.get("content", "response", "result", "output"), true).text(),
		ToolCallID: part.label("tooluseid", "toolcallid", "id"),
		Error:      failureOf(part),
	})
}
