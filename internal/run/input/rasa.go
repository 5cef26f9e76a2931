package input

import (
	"fmt"
	"maps"

	"dialogeval/pipeline/dialog"
)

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
	var sessions []piece
	open := false
	for i, entry := range o.list("events") {
		event := asObject(entry)
		m := dialog.Message{Role: dialog.Role(event.text("event")), Text: event.text("text", "data.custom.text")}
		if m.Role != dialog.User && m.Role != dialog.Bot {
			open = open && m.Role != "session_started"
			continue
		}
		if err := p.readDetails(event, &m); err != nil {
			return nil, fmt.Errorf("event %d: %w", i, err)
		}
		if !open {
			sessions, open = append(sessions, tracker), true
			sessions[len(sessions)-1].Dialog.Meta = maps.Clone(tracker.Dialog.Meta)
		}
		d := &sessions[len(sessions)-1].Dialog
		d.Messages = append(d.Messages, m)
	}
	if len(sessions) == 0 {
		return nil, errNoMessages
	}
	return sessions, nil
}
