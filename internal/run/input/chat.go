package input

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"dialogeval/pipeline/dialog"
)

var errNoMessages = errors.New("the record has no messages")

// messagesOf finds a record's list of messages, or its transcript as one string.
func (p *parser) messagesOf(o object) any {
	if mapped := p.config.Fields.Messages; len(mapped) > 1 {
		if list := o.all(p.messages[:len(mapped)]...); list != nil {
			return list
		}
	}
	for _, name := range p.messages {
		switch value := embedded(o.get(name)).(type) {
		case []any:
			// A list of whole dialogs under such a name is an export's wrapping.
			if len(value) == 0 {
				return value
			} else if first := asObject(value[0]); p.isMessage(first) || !first.has(p.messages...) && len(p.dialect(first).config.Fields.Messages) == len(p.config.Fields.Messages) {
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
	if len(p.config.Fields.ID) == 0 && o.get(id...) == nil {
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

	entries := p.messagesOf(o)
	if list, ok := entries.([]any); ok && len(list) > 0 {
		if entries = slices.DeleteFunc(slices.Clone(list), func(entry any) bool { return p.skips(asObject(entry)) }); !isSet(entries) {
			return nil, nil
		}
	}
	if d.Messages, err = p.readMessages(entries); err != nil {
		return nil, err
	}
	if len(d.Messages) == 0 {
		if o.get("ticks") != nil {
			return nil, errors.New("a voice run, logged as ticks, has no messages to read")
		}
		return nil, errNoMessages
	}
	d.Messages = p.withSystem(o, withoutCopies(byTime(d.Messages)))

	// A logged request has its reply beside the list.
	var reply payload
	if last := d.Messages[len(d.Messages)-1]; last.Role == dialog.User || last.Role == dialog.Tool {
		if reply, err = p.readPayload(o.get(slices.Concat(p.response, firstChoice)...), dialog.Bot); err != nil {
			return nil, err
		}
	}
	if reply.messages == nil || len(p.mapped.ID) > 0 || o.get(p.session...) == nil {
		d.Messages = beforeReply(append(d.Messages, reply.messages...), p.passagesOf(o))
		return []piece{whole}, nil
	}
	// The requests of one session repeat each other's messages.
	whole.Kind, whole.History, d.Messages = kindTurn, d.Messages, beforeReply(reply.messages, p.passagesOf(o))
	whole.Source = o.label(p.messageID...)
	whole.Time, err = p.optionalTime(p.timeOf(o))
	return []piece{whole}, err
}

// withSystem puts first the instructions that stand beside a list of messages.
func (p *parser) withSystem(o object, messages []dialog.Message) []dialog.Message {
	prompt, isText := o.get(p.system...).(string)
	if !isText || isNested(embedded(prompt)) {
		if said := readContent(o.get(p.system...)).text(); said != "" {
			prompt = said
		}
	}
	if isBlank(prompt) || slices.ContainsFunc(messages, func(m dialog.Message) bool { return m.Role == dialog.System && m.Text == prompt }) {
		return messages
	}
	return slices.Insert(messages, 0, dialog.Message{Role: dialog.System, Text: prompt})
}

// beforeReply puts rows just before the last message of the bot.
func beforeReply(messages, rows []dialog.Message) []dialog.Message {
	at := lastIndex(messages, func(m dialog.Message) bool { return m.Role == dialog.Bot || m.Role == roleUnsure })
	if at < 0 {
		at = len(messages)
	}
	return slices.Insert(messages, at, rows...)
}

// byTime sorts a list in which each message, apart from the prompts at its head, has a time.
func byTime(all []dialog.Message) []dialog.Message {
	messages := all
	for len(messages) > 0 && messages[0].Role == dialog.System && messages[0].Time.IsZero() {
		messages = messages[1:]
	}
	compare := func(a, b dialog.Message) int { return a.Time.Compare(b.Time) }
	if slices.IsSortedFunc(messages, compare) || slices.ContainsFunc(messages, func(m dialog.Message) bool { return m.Time.IsZero() }) {
		return all
	}
	first, last := messages[0].Time, messages[len(messages)-1].Time
	if first.Year() == 1970 && first.Sub(last) > 12*time.Hour { // times without dates, over midnight
		return all
	}
	if slices.IsSortedFunc(messages, func(a, b dialog.Message) int { return compare(b, a) }) {
		messages = newestLast(messages)
	}
	slices.SortStableFunc(messages, compare)
	return all
}

// newestLast turns a list round, but for the rows that came of one entry.
func newestLast(messages []dialog.Message) []dialog.Message {
	slices.Reverse(messages)
	for start, end := 0, 1; end <= len(messages); end++ {
		if end == len(messages) || messages[end].SourceID == "" || messages[end].SourceID != messages[start].SourceID || !messages[end].Time.Equal(messages[start].Time) {
			slices.Reverse(messages[start:end])
			start = end
		}
	}
	return messages
}

// withoutCopies drops a message that was stored twice: with the same id, or just before it with the same time to the second.
// A simulated user, who has a target level, may well send two within one tick of the clock.
func withoutCopies(messages []dialog.Message) []dialog.Message {
	exact := slices.ContainsFunc(messages, func(m dialog.Message) bool { return hasSeconds(m.Time) && !m.Time.Equal(messages[0].Time) })
	seen := map[messageKey]bool{}
	var last dialog.Message
	return slices.DeleteFunc(messages, func(m dialog.Message) (copied bool) {
		if m.SourceID != "" {
			key := keyOf(&m)
			copied, seen[key] = seen[key], true
		} else if exact && !m.Time.IsZero() && m.Text == last.Text && isSpoken(&m) && m.TargetLevel == nil {
			copied = reflect.DeepEqual(m, last)
		}
		last = m
		return copied
	})
}

func hasSeconds(t time.Time) bool { return t.Second() != 0 || t.Nanosecond() != 0 }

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
	var textless error
	for i, entry := range list {
		rows, err := p.readEntry(entry)
		if err != nil {
			err = fmt.Errorf("message %d: %w", i, err)
		}
		if errors.Is(err, errNoTextField) && !hasProse(entry) {
			textless = err
		} else if err != nil {
			return nil, err
		}
		messages = append(messages, rows...)
	}
	if textless != nil && !slices.ContainsFunc(messages, func(m dialog.Message) bool { return isSpoken(&m) }) {
		return nil, textless
	} else if textless != nil {
		p.warn("a message has no text field, and was read as empty; if the field has another name, map input.fields.text")
	}
	untagCalls(messages)
	return messages, nil
}

func (p *parser) readEntry(entry any) ([]dialog.Message, error) {
	switch v := embedded(entry).(type) {
	case map[string]any:
		o := asObject(v)
		if !p.isMessage(o) && o.has(p.question...) && o.has(p.response...) {
			rows, err := p.readPair(o.get(p.question...), o.get(p.response...))
			return beforeReply(rows, p.evidenceOf(o)), err
		}
		return p.readMessage(o)
	case string:
		return p.readTranscript(v)
	case []any:
		if len(v) != 2 {
			break
		}
		if role, ok := p.roles[fold(asText(v[0]))]; ok && dialog.Role(role) != dialog.Agent && dialog.Role(role) != roleUnsure { // a user may well type 人工
			return p.readMessage(asObject(map[string]any{"role": v[0], "content": v[1]}))
		}
		return p.readPair(v[0], v[1])
	}
	return nil, errors.New("want an object with a role and a text")
}

func (p *parser) readPair(question, answer any) ([]dialog.Message, error) {
	asked, noQuestion := p.textOf(question, dialog.User)
	answered, noAnswer := p.textOf(answer, dialog.Bot)
	if noQuestion || noAnswer {
		return nil, errNoText
	}
	return []dialog.Message{{Role: dialog.User, Text: asked}, {Role: dialog.Bot, Text: answered}}, nil
}
