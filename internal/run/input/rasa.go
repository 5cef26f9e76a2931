package input

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"dialogeval/pipeline/dialog"
)

// buttonPayload is what a button sends: an intent's name, and perhaps entities.
var buttonPayload = regexp.MustCompile(`^/([\w.]+)(@[\d.]+)?\s*(\{.*\})?$`)

func isTracker(o object) bool {
	events := o.list("events")
	return len(events) > 0 && asObject(events[0]).has("event") || o.has("senderid") && o.has("events")
}

// readTracker reads a Rasa tracker, with a dialog for each of its sessions. The events keep their order, since their times can run backwards.
func (p *parser) readTracker(o object) ([]piece, error) {
	tracker, err := p.header(o, p.id, kindWhole)
	if err != nil {
		return nil, err
	}
	rasa := p.parserOf("Rasa events")
	rasa.record = o
	var sessions []piece
	open, titles := false, map[string]string{}
	for i, entry := range o.list("events") {
		event := asObject(entry)
		if open = open && event.text("event") != "session_started"; rasa.skips(event) {
			continue
		}
		rows, err := rasa.readMessage(event)
		if err != nil {
			return nil, fmt.Errorf("event %d: %w", i, err)
		} else if len(rows) == 0 {
			continue
		}
		for _, button := range event.all("data.buttons", "data.quickreplies") {
			titles[asObject(button).text("payload")] = asObject(button).text("title")
		}
		if m := &rows[0]; m.Role == dialog.User && m.Text != "" {
			m.Text = pressed(m.Text, titles)
		}
		if !open {
			sessions, open = append(sessions, tracker), true
			sessions[len(sessions)-1].Dialog.Meta = maps.Clone(tracker.Dialog.Meta)
		}
		d := &sessions[len(sessions)-1].Dialog
		d.Messages = append(d.Messages, rows...)
	}
	if len(sessions) == 0 {
		return nil, errNoMessages
	}
	for i := range sessions {
		sessions[i].Dialog.Messages = withoutCopies(sessions[i].Dialog.Messages)
	}
	return sessions, nil
}

// pressed gives the words on the button that sent a text or, if the log lacks the button, those of its intent.
func pressed(text string, titles map[string]string) string {
	found := buttonPayload.FindStringSubmatch(text)
	switch {
	case found == nil:
		return text
	case titles[text] != "":
		return titles[text]
	}
	return strings.ReplaceAll(found[1], "_", " ")
}
