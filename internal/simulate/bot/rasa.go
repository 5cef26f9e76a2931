package bot

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/internal/wire"
)

// rasa speaks to Rasa's REST channel, which keeps the dialog by its sender.
type rasa struct{ *wire.Client }

func openRasa(guard wire.Guard, address string, c config.Bot) (Bot, error) {
	client, err := wire.NewClient(guard, address, c.Endpoint)
	if err == nil && !strings.HasSuffix(client.Path(), "/webhook") {
		client.EndPathWith("/webhooks/rest/webhook")
	}
	return rasa{client}, err
}

// Answer joins the texts and button titles of the response's messages, of which there may be none.
func (r rasa) Answer(ctx context.Context, turn Turn) (wire.Reply, error) {
	body, err := json.Marshal(map[string]any{
		"sender": turn.Session, "message": turn.Message,
		"metadata": map[string]string{"lang": turn.Lang, "channel": turn.Channel},
	})
	if err != nil {
		return wire.Reply{}, err
	}
	response, err := r.Post(ctx, body)
	if err != nil {
		return wire.Reply{}, err
	}
	raw := response.Body
	var messages []struct {
		Text    string
		Buttons []struct{ Title string }
	}
	if json.Unmarshal(raw, &messages) != nil {
		return wire.Reply{}, fmt.Errorf("the response is no list of Rasa messages: %s", r.Excerpt(raw))
	}
	var lines []string
	for _, m := range messages {
		if m.Text != "" {
			lines = append(lines, m.Text)
		}
		for _, button := range m.Buttons {
			lines = append(lines, "["+button.Title+"]")
		}
	}
	return wire.Reply{Text: strings.Join(lines, "\n"), Raw: raw}, nil
}
