package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/tmaxmax/go-sse"
)

const maxResponseBytes = 16 << 20

// Response is the body of a 2xx answer.
type Response struct {
	// Body is, for a stream, the JSON list of its events.
	Body []byte
	// Events are the JSON values of a stream. They are nil for any other body.
	Events []json.RawMessage
}

// readResponse reads a whole body, server-sent events or JSON lines, as the content type says.
func (c *Client) readResponse(response *http.Response) (r Response, err error) {
	body := http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	switch kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type")); kind {
	case "text/event-stream":
		r.Events, err = c.readEvents(body)
	case "application/x-ndjson", "application/jsonl":
		r.Events, err = readLines(body)
	default:
		r.Body, err = io.ReadAll(body)
		return r, err
	}
	if err != nil {
		return r, err
	}
	for _, event := range r.Events {
		if reportsError(event) {
			return r, c.brokenStream(event)
		}
	}
	r.Body, err = json.Marshal(r.Events)
	return r, err
}

func (c *Client) readEvents(body io.Reader) ([]json.RawMessage, error) {
	events := []json.RawMessage{}
	// Servers often leave out the blank line that ends the last event.
	for event, err := range sse.Read(io.MultiReader(body, strings.NewReader("\n\n")), &sse.ReadConfig{MaxEventSize: maxResponseBytes}) {
		switch data := []byte(event.Data); {
		case err != nil:
			return nil, err
		case event.Type == "error":
			return nil, c.brokenStream(data)
		case event.Data == "[DONE]":
			return events, nil
		case json.Valid(data):
			events = append(events, data)
		}
	}
	return events, nil
}

func readLines(body io.Reader) ([]json.RawMessage, error) {
	events := []json.RawMessage{}
	content, err := io.ReadAll(body)
	for decoder := json.NewDecoder(bytes.NewReader(content)); err == nil && decoder.More(); {
		var event json.RawMessage
		err = decoder.Decode(&event)
		events = append(events, event)
	}
	return events, err
}

// reportsError finds a failure that came too late for the status line.
func reportsError(event []byte) bool {
	var e struct{ Error, Event, Type any }
	_ = json.Unmarshal(event, &e) // an event that is no object reports none
	return e.Error != nil && e.Error != "" && e.Error != false || e.Event == "error" || e.Type == "error"
}

func (c *Client) brokenStream(event []byte) error {
	return fmt.Errorf("the stream ended with an error: %s", c.Excerpt(event))
}
