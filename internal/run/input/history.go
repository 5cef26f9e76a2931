package input

import (
	"slices"
	"strings"

	"dialogeval/pipeline/dialog"
)

// readReply reads a history and the one response to score.
func (p *parser) readReply(o object) ([]piece, error) {
	reply, err := p.header(o, p.id, kindReply)
	if err != nil {
		return nil, err
	}
	history := embedded(o.get(p.history...))
	if _, isObject := history.(map[string]any); isObject {
		return nil, shapeError{"the history is neither a text nor a list", o}
	}
	if reply.History, err = p.readMessages(history); err != nil {
		return nil, err
	}
	question := o.text(p.question...)
	if n := len(reply.History); question != "" && (n == 0 || reply.History[n-1].Text != strings.TrimSpace(question)) {
		reply.History = append(reply.History, dialog.Message{Role: dialog.User, Text: question})
	}
	response := dialog.Message{Role: dialog.Bot, Text: readContent(o.get(p.response...), false).text()}
	if role, text, ok := p.cutSpeaker(response.Text); ok && role == dialog.Bot && !p.isCaption(response.Text) {
		response.Text = strings.TrimSpace(text)
	}
	if err := p.readDetails(o, &response); err != nil {
		return nil, err
	}
	if last := lastIndex(reply.History, func(m dialog.Message) bool { return m.Role == dialog.User }); last >= 0 && response.Intent+response.ExpectedIntent != "" {
		asked := &reply.History[last]
		asked.Intent, asked.IntentConfidence, asked.ExpectedIntent = response.Intent, response.IntentConfidence, response.ExpectedIntent
	}
	response.Intent, response.IntentConfidence, response.ExpectedIntent = "", nil, ""
	reply.Dialog.Messages = []dialog.Message{response}
	return []piece{reply}, nil
}

// step is a message in the tree of all histories that have one id.
type step struct {
	before  *step
	message dialog.Message
	// by are the records that end here, until a dialog has taken them.
	by        []member
	continued bool
}

// joinReplies makes one dialog of records whose histories extend each other. Where they fork, each
// branch is a dialog, and a response that they share is scored in the first only.
func (g *group) joinReplies() []Record {
	type edge struct {
		before *step
		role   dialog.Role
		text   string
	}
	tree, size := map[edge]*step{}, 0
	var ends []*step
	for _, m := range g.members {
		var at *step
		for _, message := range append(m.history, &m.Dialog.Messages[0]) {
			e := edge{at, message.Role, strings.TrimSpace(message.Text)}
			if tree[e] == nil {
				tree[e] = &step{before: at, message: *message}
				size++
			}
			if at != nil {
				at.continued = true
			}
			if at = tree[e]; message.Intent+message.ExpectedIntent != "" {
				at.message = *message
			}
		}
		if size > maxMessages {
			return []Record{{File: m.File, Number: m.Number, Err: errTooLong}}
		}
		if at.by == nil {
			at.message, ends = m.Dialog.Messages[0], append(ends, at)
		}
		at.by = append(at.by, m)
	}

	var records []Record
	for _, end := range ends {
		if end.continued {
			continue
		}
		var messages []dialog.Message
		var members []member
		for at := end; at != nil; at = at.before {
			message := at.message
			message.Context = message.Role == dialog.Bot && at.by == nil
			messages, members, at.by = append(messages, message), append(members, at.by...), nil
		}
		slices.Reverse(messages)
		slices.Reverse(members)
		record := recordOf(members)
		record.Dialog.Messages = messages
		records = append(records, record)
	}
	return records
}
