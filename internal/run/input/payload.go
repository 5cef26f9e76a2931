package input

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"dialogeval/pipeline/dialog"
)

var (
	errNoText = errors.New("an input or output is an object with no message in it; give the path of the text as input.fields.question and input.fields.response")
	errCode   = errors.New("an input or output is JSON that was cut short, or a printed Python object; log it whole, and as JSON")

	looksLikeCode = regexp.MustCompile(`^[\s\[{"\\]*\{\s*\\?["'](role|content|messages|type|text|id|args|lc|parts|choices|answer)\\?["']\s*:|^\[*\w*(Message|Completion|Response)\w*\(\w+=|^content=['"].*additional_kwargs=`)
	// firstChoice is the one of a model's candidates that is shown.
	firstChoice = field{"choices.0.message", "choices.0.text", "candidates.0.content", "generations.0.0.message", "generations.0.0.text"}
)

// payload is what an application logged as a call's input or output.
type payload struct {
	messages []dialog.Message
	// listed says that the payload named roles itself, and so may hold history. Plain text is one message.
	listed bool
	// system has the instructions that stood beside the messages.
	system  []dialog.Message
	tools   []string
	failure string
}

func (p *parser) readPayload(value any, speaker dialog.Role) (payload, error) {
	switch inner := embedded(value).(type) {
	case nil:
		return payload{}, nil
	case map[string]any:
		return p.readObjectPayload(asObject(inner), speaker)
	case []any:
		if len(inner) == 1 && len(listOrOne(inner[0])) > 0 && asObject(listOrOne(inner[0])[0]).raw != nil && asObject(inner[0]).raw == nil {
			inner = listOrOne(inner[0]) // LangChain's batch of one
		}
		if len(inner) == 0 || p.listsMessages(inner) {
			return p.readListPayload(inner)
		} else if !isNested(value) && !wrapsText(inner) {
			break
		}
		value = inner
	case string:
		if value = unquoted(inner); looksLikeCode.MatchString(asText(value)) {
			return payload{}, errCode
		}
	}
	rows, err := p.readBody(object{folded: map[string]any{p.text[0]: value}}, dialog.Message{Role: speaker})
	if err != nil {
		return payload{}, errNoText
	}
	return payload{messages: rows}, nil
}

// listsMessages tells a list of messages from the parts of one.
func (p *parser) listsMessages(list []any) bool {
	found := false
	for _, entry := range list {
		o := asObject(entry)
		if slices.Contains(textParts, fold(o.text("type"))) && !o.has("role") {
			return false
		}
		pair, _ := entry.([]any)
		found = found || o.has("role") || o.has("parts") || p.isMessage(o) || len(pair) == 2
	}
	return found
}

func (p *parser) readListPayload(list []any) (read payload, err error) {
	// Langfuse logs LangChain's declared tools as messages.
	list = slices.DeleteFunc(slices.Clone(list), func(entry any) bool {
		o := asObject(entry)
		declares := o.text("role") == "tool" && !o.has("toolcallid") && isNested(o.get("content")) && o.has("content.function.name", "content.inputschema")
		if declares {
			read.tools = append(read.tools, toolNames(o.all("content"))...)
		}
		return declares
	})
	read.listed = true
	read.messages, err = p.readMessages(list)
	return read, err
}

// readObjectPayload looks for the messages in a request, a response, a graph's state or a function's arguments.
func (p *parser) readObjectPayload(o object, speaker dialog.Role) (payload, error) {
	if len(o.raw) == 0 {
		return payload{}, nil
	} else if p.isMessage(o) {
		rows, err := p.readMessage(o)
		return payload{messages: rows, listed: true}, err
	}
	own, other := lexicon.Fields["response"], lexicon.Fields["question"]
	if speaker == dialog.User {
		own, other = other, own
	}
	texts := slices.DeleteFunc(slices.Concat(own, lexicon.Fields["text"], lexicon.Wrappers), func(name string) bool { return slices.Contains(other, name) })
	places := slices.Concat(field{"messages", "contents"}, firstChoice, texts, field{"kwargs", "inputs", "outputs", "data"})
	// A name such as user_query.
	for _, name := range slices.Sorted(maps.Keys(o.folded)) {
		if slices.ContainsFunc(texts, func(end string) bool { return strings.HasSuffix(name, end) }) && !slices.Contains(lexicon.UnspokenParts, name) &&
			!strings.HasPrefix(name, "system") && !strings.HasPrefix(name, "error") && !strings.HasSuffix(name, "context") {
			places = append(places, name)
		}
	}
	var values []any
	for i, name := range places {
		if !slices.Contains(places[:i], name) {
			values = append(values, o.get(name))
		}
	}
	if arguments := o.list("args"); len(arguments) > 0 {
		values = append(values, arguments[max(0, slices.IndexFunc(arguments, hasProse))])
	}

	failure := callFailure(o)
	for _, value := range values {
		if !isSet(value) {
			continue
		}
		read, err := p.readPayload(value, speaker)
		if errors.Is(err, errNoText) {
			continue
		}
		read.system, read.tools = p.withSystem(o, read.system), append(read.tools, toolNames(o.all(p.tools...))...)
		if speaker == dialog.Bot {
			passages := p.passagesOf(o)
			for _, text := range passagesIn(o.list("context")) {
				passages = append(passages, dialog.Message{Role: dialog.Tool, Text: text})
			}
			read.messages, read.failure = beforeReply(read.messages, passages), cmp.Or(read.failure, failure)
		}
		return read, err
	}
	if speaker == dialog.Bot && (failure != "" || o.has(own...) && !isSet(o.get(own...))) {
		return payload{failure: failure}, nil
	}
	return payload{}, errNoText
}
