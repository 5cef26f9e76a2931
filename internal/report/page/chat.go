package page

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

const (
	// A dialog is shortened above maxWholeChat bytes or, when room is scarce, above smallChat.
	maxWholeChat, smallChat = 150_000, 6_000
	// A shortened dialog keeps the messages near its first few cases.
	keptCases, keptBefore, keptAfter, keptRunes, keptCalls = 5, 8, 3, 400, 3
	// sharedText is the length from which a text goes into the table of texts.
	sharedText = 200
	// rankDigits is room for the rank that a case gets once the page is full.
	rankDigits = 6
)

// Dialog is a dialog with its cases. Unless it is shortened it has all that an export needs to score it again.
type Dialog struct {
	Key       string            `json:"key"`
	ID        string            `json:"id"`
	Lang      string            `json:"lang,omitempty"`
	Meta      map[string]string `json:"meta"`
	Solved    *bool             `json:"solved"`
	HandedOff *bool             `json:"handed_off"`
	Length    int               `json:"length"`
	Shortened bool              `json:"shortened,omitempty"`
	Messages  []message         `json:"messages"`
	// Cases have the most harmful first.
	Cases []Case       `json:"cases"`
	Sets  summary.Sets `json:"sets"`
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

// NewDialog gives a dialog whole, with cases that have no rank yet.
func NewDialog(d *summary.Entry) Dialog {
	s := d.Session
	c := Dialog{
		Key: s.SessionKey, ID: clip(s.SessionID, maxSentence), Lang: s.Lang, Meta: map[string]string{}, Solved: s.Solved, HandedOff: s.HandedOff,
		Length: len(d.Messages), Cases: casesOf(d), Sets: d.Sets,
	}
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

// Reviewed is the dialog as a file of marks keeps it.
func (c Dialog) Reviewed() review.Dialog {
	d := review.Dialog{SessionKey: c.Key, SessionID: c.ID}
	for _, m := range c.Messages {
		d.Messages = append(d.Messages, review.Message{
			Role: m.Role, Text: m.Text, Time: *cmp.Or(m.Time, &time.Time{}), ToolCalls: m.ToolCalls, ToolCallID: m.ToolCallID, Context: m.Context,
		})
	}
	return d
}

// shortened keeps the beginnings of the messages near the first few of focus and of the cases, and the cases among them.
func (c Dialog) shortened(wanted []int) Dialog {
	for _, held := range c.Cases {
		wanted = append(wanted, held.Message)
	}
	var focus []int
	for _, at := range wanted {
		if len(focus) < keptCases && !slices.Contains(focus, at) {
			focus = append(focus, at)
		}
	}
	if focus == nil {
		focus = []int{keptBefore}
	}
	isCut := func(i int) bool {
		return !slices.ContainsFunc(focus, func(at int) bool { return at-keptBefore <= i && i <= at+keptAfter })
	}
	c.Cases = slices.DeleteFunc(c.Cases, func(held Case) bool {
		return isCut(held.Message) && !slices.ContainsFunc(held.Findings, func(f finding) bool { return !isCut(f.Message) })
	})
	for _, held := range c.Cases {
		for i, f := range held.Findings {
			if isCut(f.Message) {
				held.Findings[i].Face = nil
			}
		}
	}
	sets := summary.Sets{}
	for name, messages := range c.Sets {
		if kept := slices.DeleteFunc(slices.Clone(messages), isCut); len(kept) > 0 || len(messages) == 0 {
			sets[name] = kept
		}
	}
	whole := c.Messages
	c.Messages, c.Sets = nil, sets
	cut := func(text *string, limit int) {
		clipped := clip(*text, limit)
		*text, c.Shortened = clipped, c.Shortened || clipped != *text
	}
	for i, m := range whole {
		if isCut(i) {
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

// cost is an upper bound on the bytes that a dialog adds to the page.
func (t *textTable) cost(c Dialog) int {
	size := len(c.Cases) * rankDigits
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

// share moves a dialog's long texts into the table.
func (t *textTable) share(c Dialog) Dialog {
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
