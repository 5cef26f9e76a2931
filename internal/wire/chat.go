package wire

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"dialogeval/internal/config"
	"dialogeval/internal/reasoning"
)

// The roles of the OpenAI chat protocol.
const (
	System    = "system"
	User      = "user"
	Assistant = "assistant"
)

// Message is one message of a chat.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// ChatRequest is the body of POST /chat/completions.
type ChatRequest struct {
	Model          string          `json:"model"`
	Messages       []Message       `json:"messages"`
	Temperature    *float64        `json:"temperature,omitempty"`
	MaxTokens      int             `json:"max_tokens,omitempty"`
	Seed           *int32          `json:"seed,omitempty"`
	User           string          `json:"user,omitempty"`
	ResponseFormat json.RawMessage `json:"response_format,omitempty"`
}

// Reply is what a server answered.
type Reply struct {
	Text      string
	ToolCalls json.RawMessage
	// Raw is the whole response, or the list of a stream's events.
	Raw []byte
}

// Chat is a server that speaks OpenAI's chat completions.
type Chat struct {
	*Client
	endpoint config.Endpoint
}

// NewChat takes a server's root, its base address such as http://localhost:8080/v1, or the full address.
func NewChat(guard Guard, address string, endpoint config.Endpoint) (*Chat, error) {
	client, err := NewClient(guard, address, endpoint)
	if err != nil {
		return nil, err
	}
	if client.Path() == "" {
		client.EndPathWith("/v1")
	}
	client.EndPathWith("/chat/completions")
	return &Chat{client, endpoint}, nil
}

// Complete fills in the request's model and length, and gives the first choice without its reasoning.
func (c *Chat) Complete(ctx context.Context, request ChatRequest) (Reply, error) {
	// The protocol requires a model, though a server with only one ignores its name.
	request.Model, request.MaxTokens = cmp.Or(c.endpoint.Model, "default"), c.endpoint.MaxTokens
	body, err := json.Marshal(request)
	if err != nil {
		return Reply{}, err
	}
	response, err := c.Post(ctx, body)
	if err != nil {
		return Reply{}, err
	}
	choice := readChoice(response)
	reply := Reply{Text: reasoning.Strip(choice.text.String()), Raw: response.Body}
	switch {
	case !choice.found:
		return Reply{}, fmt.Errorf("the response is no chat completion: %s", c.Excerpt(response.Body))
	case len(choice.toolCalls) > 0:
		reply.ToolCalls, err = json.Marshal(choice.toolCalls)
	case choice.cut && reply.Text == "":
		return Reply{}, errors.New("the model used up its tokens before it began to answer; raise max_tokens, or switch its reasoning off")
	}
	return reply, err
}
