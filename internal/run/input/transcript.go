package input

import (
	"errors"
	"slices"
	"strings"

	"dialogeval/internal/reasoning"
	"dialogeval/pipeline/dialog"
)

// maxSpeakerBytes bounds the search for the colon after a speaker's name.
const maxSpeakerBytes = 48

// cutSpeaker splits "用户：text" or "user: text".
func (p *parser) cutSpeaker(line string) (role dialog.Role, text string, ok bool) {
	line = strings.TrimLeft(line, " \t\r\n")
	colon := strings.IndexAny(line[:min(len(line), maxSpeakerBytes)], ":：")
	if colon < 0 {
		return "", "", false
	}
	name, ok := p.roles[foldWord(line[:colon])]
	if line[colon] == ':' {
		return dialog.Role(name), line[colon+1:], ok
	}
	return dialog.Role(name), line[colon+len("："):], ok
}

// readTranscript reads lines that open with a speaker. Any other line continues the message before it.
func (p *parser) readTranscript(transcript string) ([]dialog.Message, error) {
	var messages []dialog.Message
	var lines []string
	finish := func() {
		if len(messages) > 0 {
			messages[len(messages)-1].Text = strings.TrimSpace(strings.Join(lines, "\n"))
		}
	}
	for line := range strings.Lines(transcript) {
		line = strings.TrimRight(line, "\r\n")
		role, text, ok := p.cutSpeaker(line)
		switch {
		case ok && (len(messages) == 0 || !p.isCaption(line)):
			if len(messages) == maxMessages {
				return nil, errTooLong
			}
			finish()
			messages, lines = append(messages, dialog.Message{Role: role}), append(lines[:0], text)
		case len(messages) > 0:
			lines = append(lines, line)
		case strings.TrimSpace(line) != "":
			return nil, errors.New(`the text opens with no known speaker, such as "用户:" or "user:"; map the log's own under input.roles`)
		}
	}
	finish()

	kept := messages[:0]
	for i, m := range messages {
		// Python prints the null content of a tool call as None.
		if m.Role == dialog.Bot && m.Text == "None" && (i+1 == len(messages) || messages[i+1].Role == dialog.Tool) {
			m.Text = ""
		}
		switch m.Role {
		case roleCall:
			m = dialog.Message{Role: dialog.Bot, ToolCalls: callsIn(object{}, m.Text)}
		case dialog.Bot, roleUnsure:
			m.Text = reasoning.Strip(m.Text)
		}
		if m.Role != roleIgnored {
			kept = append(kept, m)
		}
	}
	return kept, nil
}

// isCaption knows the role names that, before a colon inside a message, more often label a detail, as in "Model: X200".
func (p *parser) isCaption(line string) bool {
	name := fold(line[:strings.IndexAny(line, ":：")])
	for mapped := range p.config.Roles {
		if fold(mapped) == name {
			return false
		}
	}
	return slices.Contains(lexicon.Captions, name)
}
