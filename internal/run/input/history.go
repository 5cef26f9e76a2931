package input

import (
	"slices"
	"strings"

	"dialogeval/pipeline/dialog"
)

// readReply reads a history and the one response to score.
func (p *parser) readReply(o object) ([]piece, error) {
	reply, err := p.header(o, p.id, kindReply)
	if err != nil || p.skips(o) {
		return nil, err
	}
	history := embedded(o.get(p.history...))
	if _, isObject := history.(map[string]any); isObject {
		return nil, shapeError{"the history is neither a text nor a list", o}
	}
	if reply.History, err = p.readMessages(history); err != nil {
		return nil, err
	}
	question, _ := p.textOf(o.get(p.question...), dialog.User)
	if n := len(reply.History); question != "" && (n == 0 || reply.History[n-1].Text != strings.TrimSpace(question)) {
		reply.History = append(reply.History, dialog.Message{Role: dialog.User, Text: question})
	}
	reply.History = p.withSystem(o, reply.History)
	response, unread := dialog.Message{Role: dialog.Bot, SourceID: o.label(p.messageID...)}, false
	if response.Text, unread = p.textOf(o.get(p.response...), dialog.Bot); unread {
		return nil, errNoText
	}
	if role, text, ok := p.cutSpeaker(response.Text); ok && role == dialog.Bot && !p.isCaption(response.Text) {
		response.Text = strings.TrimSpace(text)
	}
	if response.Time, err = p.optionalTime(p.timeOf(o)); err != nil {
		return nil, err
	}
	p.readDetails(o, &response)
	if last := lastIndex(reply.History, func(m dialog.Message) bool { return m.Role == dialog.User }); last >= 0 && response.Intent+response.ExpectedIntent != "" {
		asked := &reply.History[last]
		asked.Intent, asked.IntentConfidence, asked.ExpectedIntent = response.Intent, response.IntentConfidence, response.ExpectedIntent
	}
	response.Intent, response.IntentConfidence, response.ExpectedIntent = "", nil, ""
	reply.Dialog.Messages = append(p.passagesOf(o), response)
	return []piece{reply}, nil
}

// response is the last message of a reply's piece. Its passages come before it.
func (m member) response() *dialog.Message { return &m.Dialog.Messages[len(m.Dialog.Messages)-1] }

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
		for _, message := range append(m.history, m.response()) {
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
			at.message, ends = *m.response(), append(ends, at)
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
			if messages = append(messages, message); at.by != nil {
				for _, passage := range slices.Backward(at.by[0].Dialog.Messages[:len(at.by[0].Dialog.Messages)-1]) {
					messages = append(messages, passage)
				}
			}
			members, at.by = append(members, at.by...), nil
		}
		slices.Reverse(messages)
		slices.Reverse(members)
		record := recordOf(members)
		record.Dialog.Messages = messages
		records = append(records, record)
	}
	return records
}
