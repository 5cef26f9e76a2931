// Package bot has a client for each kind of bot under test.
package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/demo"
	"dialogeval/internal/wire"
)

// Turn is one message to a bot. Its JSON is what a command bot reads.
type Turn struct {
	// Session is unique to the dialog, also across runs.
	Session string `json:"session"`
	Message string `json:"message"`
	// Messages is the dialog so far. Its roles alternate, and it ends with Message.
	Messages []wire.Message `json:"messages"`
	Lang     string         `json:"lang"`
	Channel  string         `json:"channel"`
}

// Bot answers turns, of many dialogs at once.
type Bot interface {
	Answer(ctx context.Context, turn Turn) (wire.Reply, error)
	Close()
}

// Open sends nothing. Its errors are mistakes in target or c.
func Open(target string, guard wire.Guard, c config.Bot) (Bot, error) {
	kind, address, _ := strings.Cut(target, ":")
	if kind == "http" || kind == "https" {
		kind, address = kindOf(target, c), target
	}
	switch kind {
	case "openai":
		return openChat(guard, address, c)
	case "rasa":
		return openRasa(guard, address, c)
	case "template":
		return openTemplate(guard, address, c)
	case "cmd":
		if strings.TrimSpace(address) == "" {
			return nil, errors.New("cmd: names no command")
		}
		return command(address), nil
	case "demo":
		return openDemo(address)
	}
	return nil, errors.New("want openai:URL, rasa:URL, template:URL, cmd:COMMAND, demo:sound or demo:faulty")
}

// kindOf names the protocol of a bare address.
func kindOf(address string, c config.Bot) string {
	switch {
	case c.Body != "":
		return "template"
	case strings.Contains(address, "/webhooks/"):
		return "rasa"
	}
	return "openai"
}

type chat struct {
	*wire.Chat
	system string
}

func openChat(guard wire.Guard, address string, c config.Bot) (Bot, error) {
	client, err := wire.NewChat(guard, address, c.Endpoint)
	return chat{client, c.System}, err
}

func (c chat) Answer(ctx context.Context, turn Turn) (wire.Reply, error) {
	request := wire.ChatRequest{Messages: turn.Messages, User: turn.Session}
	if c.system != "" {
		request.Messages = append([]wire.Message{{Role: wire.System, Content: c.system}}, turn.Messages...)
	}
	return c.Complete(ctx, request)
}

// demoBot is a demo server on loopback, reached as any other chat bot is.
type demoBot struct {
	Bot
	stop func()
}

func openDemo(name string) (Bot, error) {
	address, stop, err := demo.Serve(name)
	if err != nil {
		return nil, err
	}
	client, err := openChat(wire.Guard{}, address, config.Bot{})
	if err != nil {
		stop()
		return nil, fmt.Errorf("demo:%s: %w", name, err)
	}
	return demoBot{client, stop}, nil
}

func (d demoBot) Close() {
	d.Bot.Close()
	d.stop()
}

// command is run once for each turn. It prints the reply, or a JSON object with the reply as "text".
type command string

func (c command) Answer(ctx context.Context, turn Turn) (wire.Reply, error) {
	output, err := wire.Run(ctx, string(c), turn)
	if texts := wire.TextAt(output, "text"); len(texts) > 0 {
		return wire.Reply{Text: texts[0], Raw: output}, err
	}
	return wire.Reply{Text: string(output), Raw: output}, err
}

func (command) Close() {}
