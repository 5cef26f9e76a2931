package input

import (
	"errors"
	"fmt"
	"slices"

	"dialogeval/pipeline/dialog"
)

var errNoMessages = errors.New("the record has no messages")

// messagesOf finds a record's list of messages, or its transcript as one string.
func (p *parser) messagesOf(o object) any {
	for _, name := range p.messages {
		switch value := embedded(o.get(name)).(type) {
		case []any:
			// A list of whole dialogs under such a name is an export's wrapping.
			if len(value) == 0 || p.isMessage(asObject(value[0])) || !asObject(value[0]).has(p.messages...) {
				return value
			}
		case string:
			if _, _, ok := p.cutSpeaker(value); ok && !p.isMessage(o) {
				return value
			}
		}
	}
	return nil
}

// readChat reads a record that lists a whole dialog: OpenAI, Anthropic, ShareGPT, DeepEval, tau-bench and their like.
func (p *parser) readChat(o object) ([]piece, error) {
	id := p.id
	if p.config.Fields.ID == "" && o.get(id...) == nil {
		id = field{"taskid"}
		if o.has("turns") {
			id = append(id, "name")
		}
	}
	whole, err := p.header(o, id, kindWhole)
	if err != nil {
		return nil, err
	}
	d := &whole.Dialog
	if trial, _ := asNumber(o.label("trial")); id[0] == "taskid" && d.ID != "" && trial > 0 {
		d.ID += "-" + asText(trial)
	}

	if d.Messages, err = p.readMessages(p.messagesOf(o)); err != nil {
		return nil, err
	}
	if len(d.Messages) == 0 {
		if o.get("ticks") != nil {
			return nil, errors.New("a voice run, logged as ticks, has no messages to read")
		}
		return nil, errNoMessages
	}
	if prompt := readContent(o.get("system"), false).text(); prompt != "" && d.Messages[0].Role != dialog.System {
		d.Messages = slices.Insert(d.Messages, 0, dialog.Message{Role: dialog.System, Text: prompt})
	}
	// A logged request has its reply beside the list.
	if last := d.Messages[len(d.Messages)-1]; last.Role == dialog.User || last.Role == dialog.Tool {
		reply, _, err := p.readPayload(o.get(p.response...), dialog.Bot)
		if err != nil {
			return nil, err
		}
		d.Messages = append(d.Messages, reply...)
	}
	return []piece{whole}, nil
}

// readMessages reads a list of messages or of [question, answer] pairs, or a transcript.
func (p *parser) readMessages(value any) ([]dialog.Message, error) {
	if transcript, ok := value.(string); ok {
		return p.readTranscript(transcript)
	}
	list, _ := value.([]any)
	if len(list) > maxMessages {
		return nil, errTooLong
	}
	messages := make([]dialog.Message, 0, len(list))
	for i, entry := range list {
		rows, err := p.readEntry(entry)
		if err != nil {
			return nil, fmt.Errorf("message %d: %w", i, err)
		}
		messages = append(messages, rows...)
	}
	return messages, nil
}

func (p *parser) readEntry(entry any) ([]dialog.Message, error) {
	switch v := embedded(entry).(type) {
	case map[string]any:
		o := asObject(v)
		if !p.isMessage(o) && o.has(p.question...) && o.has(p.response...) {
			return p.readEntry([]any{o.text(p.question...), o.text(p.response...)})
		}
		return p.readMessage(o)
	case string:
		return p.readTranscript(v)
	case []any:
		if len(v) != 2 {
			break
		}
		if role, ok := p.roles[fold(asText(v[0]))]; ok && dialog.Role(role) != dialog.Agent { // a user may well type 人工
			return p.readMessage(asObject(map[string]any{"role": v[0], "content": v[1]}))
		}
		return []dialog.Message{{Role: dialog.User, Text: asText(v[0])}, {Role: dialog.Bot, Text: asText(v[1])}}, nil
	}
	return nil, errors.New("want an object with a role and a text")
}

// readPayload reads what an application logged as a call's input or output. Plain text is one message
// by speaker; listed says that the payload named roles itself, and so may hold history.
func (p *parser) readPayload(value any, speaker dialog.Role) (messages []dialog.Message, listed bool, err error) {
	if value == nil {
		return nil, false, nil
	}
	switch inner := embedded(value).(type) {
	case []any:
		if len(inner) == 0 || asObject(inner[0]).has("role") || p.isMessage(asObject(inner[0])) {
			messages, err = p.readMessages(inner)
			return messages, true, err
		}
		if parts := readContent(inner, false); parts.text() != "" {
			value = parts.text()
		}
	case map[string]any:
		o := asObject(inner)
		if p.isMessage(o) {
			messages, err = p.readMessage(o)
			return messages, true, err
		}
		own := p.response
		if speaker == dialog.User {
			own = p.question
		}
		if deeper := o.get(slices.Concat(field{"messages", "choices.0.message", "kwargs.messages"}, own, p.text, field{"args.0"})...); deeper != nil {
			return p.readPayload(deeper, speaker)
		}
		if isNested(value) {
			return nil, false, errors.New("an input or output is an object with no message in it; give the path of the text as input.fields.question and input.fields.response")
		}
	}
	return []dialog.Message{{Role: speaker, Text: asText(value)}}, false, nil
}
