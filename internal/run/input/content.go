package input

import (
	"cmp"
	"slices"
	"strings"

	"dialogeval/internal/reasoning"
	"dialogeval/pipeline/dialog"
)

// content is what a message's string or list of parts holds. Images, audio and reasoning are left out.
type content struct {
	// before are the rows that come before the message's own: results, and the calls that they answer.
	before []dialog.Message
	texts  []string
	calls  []dialog.ToolCall
	// after are the documents that came with the message.
	after []dialog.Message
	media bool
	// cited is set where the parts are stretches of one text, cut at its citations.
	cited bool
	// known is set once some part was understood, even as one to leave out.
	known bool
}

func (c content) text() string {
	if c.cited {
		return strings.Join(c.texts, "")
	}
	return strings.Join(c.texts, "\n")
}

var (
	textParts   = names("text", "input_text", "output_text", "refusal")
	callParts   = names("tool_use", "tool_call", "function_call", "server_tool_use", "mcp_tool_use", "server_tool_call")
	resultParts = names("tool_call_response", "server_tool_call_response", "function_result")
)

func isResultPart(kind string) bool {
	return strings.HasSuffix(kind, "toolresult") || slices.Contains(resultParts, kind)
}

// readContent reads what a user, a bot or a prompt says. It is not known if it is an object, or a list of them, with no text in it.
func readContent(value any) content {
	c := content{known: !isSet(value)}
	if text, ok := value.(string); ok {
		// JSON in a string that wraps no text is what was really shown, or typed.
		if inner := embedded(text); isNested(inner) && isSet(inner) && wrapsText(inner) {
			if c.add(inner); c.known && (c.texts != nil || c.media || c.calls != nil || c.before != nil) {
				return c
			}
		}
		return content{texts: []string{text}, known: true}
	}
	c.add(value)
	return c
}

func wrapsText(value any) bool {
	return !slices.ContainsFunc(listOrOne(value), func(entry any) bool {
		_, isText := entry.(string)
		return !isText && (asObject(entry).raw == nil || isYes(asObject(entry).get("error")))
	})
}

func (c *content) add(value any) {
	switch v := value.(type) {
	case nil:
	case []any:
		for _, part := range v {
			c.add(part)
		}
	case map[string]any:
		c.addPart(asObject(v))
	default:
		c.texts, c.known = append(c.texts, asText(v)), true
	}
}

func (c *content) addPart(part object) {
	kind := fold(part.text("type"))
	isAny := func(kinds field) bool { return slices.Contains(kinds, kind) || kind == "" && part.get(kinds...) != nil }
	switch text := part.get(lexicon.Wrappers...); {
	case slices.Contains(callParts, kind):
		c.calls = append(c.calls, readCall(part))
	case isResultPart(kind):
		c.addResult(resultOf(part))
	case part.get("functioncall", "tooluse") != nil:
		c.calls = append(c.calls, readCall(part.object("functioncall", "tooluse")))
	case part.get("functionresponse", "toolresult") != nil:
		c.addResult(resultOf(part.object("functionresponse", "toolresult")))
	case part.has("toolinvocation"), part.has("toolcallid") && part.has("state"): // the AI SDK's
		c.addFinished(part)
	case part.get("thought") == true, slices.Contains(lexicon.UnspokenParts, kind):
	case kind == "searchresult", kind == "document" && part.get("source.content") != nil, kind == "document" && part.text("source.type") == "text":
		c.after = append(c.after, dialog.Message{Role: dialog.Tool, Text: readContent(part.get("source.data", "source.content", "content")).text()})
	case slices.Contains(lexicon.MediaParts, kind):
		if caption, ok := part.get("text", "caption").(string); ok {
			c.texts = append(c.texts, caption)
		}
		c.media = true
	case text != nil:
		c.cited = c.cited || len(part.list("citations")) > 0 && kind == "text"
		c.add(text)
		return
	case isAny(lexicon.UnspokenParts), part.has(lexicon.Wrappers...), slices.Contains(textParts, kind):
	case isAny(lexicon.MediaParts), kind != "":
		c.media = true
	default:
		return
	}
	c.known = true
}

// addResult keeps the order of a message that holds a call, its result and the words after them.
func (c *content) addResult(result dialog.Message) {
	if c.calls != nil {
		c.before = append(c.before, dialog.Message{Role: dialog.Bot, Text: reasoning.Strip(c.text()), ToolCalls: c.calls})
		c.texts, c.calls = nil, nil
	}
	c.before = append(c.before, result)
}

func (c *content) addFinished(part object) {
	if inner := part.object("toolinvocation"); inner.raw != nil {
		part = inner
	}
	rows := finishedCall(part, len(c.before))
	call := rows[0].ToolCalls[0]
	call.Name = cmp.Or(call.Name, strings.TrimPrefix(part.text("type"), "tool-"))
	if c.calls = append(c.calls, call); len(rows) > 1 {
		c.addResult(rows[1])
	}
}

// textOf gives the words of a user's or a bot's content, and says if it is a structure without any.
func (p *parser) textOf(value any, speaker dialog.Role) (text string, unread bool) {
	body := readContent(value)
	text, _ = p.shown(body.text(), speaker)
	return text, !body.known
}

// shown gives a text as the customer saw it.
func (p *parser) shown(text string, speaker dialog.Role) (_ string, hasImage bool) {
	if speaker == dialog.Bot || speaker == roleUnsure {
		if said := reasoning.Strip(text); said != text {
			text = readContent(said).text()
		}
	}
	if p.config.HTML && speaker != dialog.Tool {
		return htmlText(text)
	}
	return text, false
}
