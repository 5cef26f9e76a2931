package page

import (
	"maps"
	"slices"
	"time"

	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
)

const (
	// A dialog is shortened above maxWholeChat bytes or, when room is scarce, above smallChat.
	maxWholeChat, smallChat = 150_000, 6_000
	// A shortened dialog keeps the messages near its first few cases.
	keptCases, keptBefore, keptAfter, keptRunes, keptCalls = 5, 8, 3, 400, 3
	// sharedText is the length from which a text goes into the table of texts.
	sharedText = 200
)

// chat is a dialog. Unless it is shortened it has all that an export needs to score it again.
type chat struct {
	Key       string            `json:"key"`
	ID        string            `json:"id"`
	Lang      string            `json:"lang,omitempty"`
	Meta      map[string]string `json:"meta"`
	Solved    *bool             `json:"solved"`
	HandedOff *bool             `json:"handed_off"`
	Length    int               `json:"length"`
	Shortened bool              `json:"shortened,omitempty"`
	Messages  []message         `json:"messages"`
}

type message struct {
	Index int    `json:"n"`
	Role  string `json:"role"`
	Text  string `json:"text,omitempty"`
	// Shared, in place of Text, indexes casebook.Texts.
	Shared     *int             `json:"shared,omitempty"`
	Time       *time.Time       `json:"time,omitempty"`
	ToolCalls  []store.ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string           `json:"tool_call_id,omitempty"`
	Context    bool             `json:"context,omitempty"`
	Error      string           `json:"error,omitempty"`

	Score *float64 `json:"score,omitempty"`
	Anger *int     `json:"anger,omitempty"`
	// Flags are "handoff", "threat", "transfer" and the kinds of risk.
	Flags  []string `json:"flags,omitempty"`
	Faults []string `json:"faults,omitempty"`
}

func newChat(d store.Dialog) chat {
	s := d.Session
	c := chat{Key: s.SessionKey, ID: clip(s.SessionID, maxSentence), Lang: s.Lang, Meta: map[string]string{}, Solved: s.Solved, HandedOff: s.HandedOff, Length: len(d.Messages)}
	for _, key := range first(slices.Sorted(maps.Keys(s.Meta)), maxNames) {
		c.Meta[clip(key, maxName)] = clip(s.Meta[key], maxName)
	}
	for i, row := range d.Messages {
		c.Messages = append(c.Messages, message{
			Index: i, Role: row.Role, Text: row.Text, Time: row.Time, ToolCalls: row.ToolCalls, ToolCallID: row.ToolCallID,
			Context: review.IsContext(row),
			Error:   clip(row.Error, maxSentence), Score: row.Score, Anger: row.Anger, Flags: flagsOf(row),
		})
	}
	for _, f := range d.Findings {
		if f.Message >= 0 && f.Message < len(c.Messages) {
			c.Messages[f.Message].Faults = append(c.Messages[f.Message].Faults, f.Name)
		}
	}
	return c
}

func flagsOf(row store.Message) (flags []string) {
	if row.Risk != "" {
		flags = append(flags, row.Risk)
	}
	if row.Handoff != nil && *row.Handoff {
		flags = append(flags, "handoff")
	}
	if row.Threat != nil && *row.Threat {
		flags = append(flags, "threat")
	}
	if row.Transfer {
		flags = append(flags, "transfer")
	}
	return flags
}

// shortened keeps the beginnings of the messages near the given ones.
func (c chat) shortened(focus []int) chat {
	whole := c.Messages
	c.Messages, focus = nil, first(focus, keptCases)
	cut := func(text *string, limit int) {
		clipped := clip(*text, limit)
		*text, c.Shortened = clipped, c.Shortened || clipped != *text
	}
	for i, m := range whole {
		if !slices.ContainsFunc(focus, func(at int) bool { return at-keptBefore <= i && i <= at+keptAfter }) {
			c.Shortened = true
			continue
		}
		cut(&m.Text, keptRunes)
		cut(&m.ToolCallID, maxName)
		m.ToolCalls, c.Shortened = first(m.ToolCalls, keptCalls), c.Shortened || len(m.ToolCalls) > keptCalls
		for j := range m.ToolCalls {
			cut(&m.ToolCalls[j].ID, maxName)
			cut(&m.ToolCalls[j].Name, maxName)
			cut(&m.ToolCalls[j].Arguments, keptRunes)
		}
		c.Messages = append(c.Messages, m)
	}
	return c
}

type textTable struct {
	places map[string]int
	texts  []string
}

// cost is an upper bound on the bytes that a chat adds to the page.
func (t *textTable) cost(c chat) int {
	size := 0
	c.Messages = slices.Clone(c.Messages)
	for i, m := range c.Messages {
		if len(m.Text) < sharedText {
			continue
		}
		if _, known := t.places[m.Text]; !known {
			size += encodedSize(m.Text)
		}
		c.Messages[i].Text, c.Messages[i].Shared = "", new(len(t.texts)+i)
	}
	return size + encodedSize(c)
}

// share moves a chat's long texts into the table.
func (t *textTable) share(c chat) chat {
	for i, m := range c.Messages {
		if len(m.Text) < sharedText {
			continue
		}
		if _, known := t.places[m.Text]; !known {
			t.places[m.Text], t.texts = len(t.texts), append(t.texts, m.Text)
		}
		c.Messages[i].Text, c.Messages[i].Shared = "", new(t.places[m.Text])
	}
	return c
}
