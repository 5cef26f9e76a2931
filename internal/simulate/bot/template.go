package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/internal/wire"
)

// template posts a team's own JSON, with the fields of a Turn in its slots.
type template struct {
	*wire.Client
	body, reply string
}

// slot takes in its quotes, if it has both: "{{message}}" and {{message}} mean the same.
var slot = regexp.MustCompile(`"\{\{\s*(\w+)\s*\}\}"|\{\{\s*(\w+)\s*\}\}`)

func openTemplate(guard wire.Guard, address string, c config.Bot) (Bot, error) {
	if c.Body == "" || c.Reply == "" {
		return nil, errors.New("a template bot needs simulate.bot.body and simulate.bot.reply in the config")
	}
	t := template{body: c.Body, reply: c.Reply}
	_, err := t.fill(Turn{})
	if err == nil {
		t.Client, err = wire.NewClient(guard, address, c.Endpoint)
	}
	return t, err
}

func (t template) fill(turn Turn) (body []byte, err error) {
	values := map[string]any{"session": turn.Session, "message": turn.Message, "messages": turn.Messages, "lang": turn.Lang, "channel": turn.Channel}
	body = slot.ReplaceAllFunc([]byte(t.body), func(match []byte) []byte {
		value, known := values[strings.Trim(string(match), "\"{} \t")]
		if !known {
			err = fmt.Errorf("simulate.bot.body: unknown slot %s; want message, messages, session, lang or channel", match)
		}
		spelt, _ := json.Marshal(value) // plain data always marshals
		return spelt
	})
	if err == nil && !json.Valid(body) {
		err = errors.New(`simulate.bot.body is not JSON; a slot stands for a whole value, as in {"text": {{message}}}`)
	}
	return body, err
}

func (t template) Answer(ctx context.Context, turn Turn) (wire.Reply, error) {
	body, err := t.fill(turn)
	if err != nil {
		return wire.Reply{}, err
	}
	response, err := t.Post(ctx, body)
	if err != nil {
		return wire.Reply{}, err
	}
	texts, joint := wire.TextAt(response.Body, t.reply), "\n"
	if response.Events != nil {
		texts, joint = nil, ""
		for _, event := range response.Events {
			texts = append(texts, wire.TextAt(event, t.reply)...)
		}
	}
	if len(texts) == 0 {
		return wire.Reply{}, fmt.Errorf("the response has nothing at %s: %s", t.reply, t.Excerpt(response.Body))
	}
	return wire.Reply{Text: strings.Join(texts, joint), Raw: response.Body}, nil
}
