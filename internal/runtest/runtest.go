// Package runtest writes small runs for the tests of the views, with no model.
package runtest

import (
	"cmp"
	"hash/crc32"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// Chat is a dialog and its result, as a test spells them. Each method changes it and returns it.
type Chat struct {
	Dialog dialog.Dialog
	Result dialog.Result

	request string
	vector  []byte
}

// New begins an English dialog that every check looks at.
func New(id string) *Chat {
	return &Chat{
		Dialog: dialog.Dialog{ID: id, Meta: map[string]string{}},
		Result: dialog.Result{Lang: "en", HandedOff: new(false), RiskSeen: new(false)},
	}
}

// Add adds any message.
func (c *Chat) Add(m dialog.Message, r dialog.MessageResult) *Chat {
	c.Dialog.Messages, c.Result.Messages = append(c.Dialog.Messages, m), append(c.Result.Messages, r)
	return c
}

// User adds a user's message.
func (c *Chat) User(anger int, text string) *Chat {
	return c.Add(dialog.Message{Role: dialog.User, Text: text}, dialog.MessageResult{User: &dialog.UserLabels{Anger: anger, AngerScore: float64(anger)}})
}

// Bot adds a reply, with one value for all three of its scores.
func (c *Chat) Bot(score float64, text string) *Chat {
	return c.Add(dialog.Message{Role: dialog.Bot, Text: text}, dialog.MessageResult{Reply: &dialog.ReplyScores{Coherence: score, Consistency: score, Score: score}})
}

// Turns adds a user's message and a sound reply for each anger level.
func (c *Chat) Turns(anger ...int) *Chat {
	for _, level := range anger {
		c.User(level, "Where is my order?").Bot(0.9, "It is on its way.")
	}
	return c
}

// Last is the latest message.
func (c *Chat) Last() *dialog.Message { return &c.Dialog.Messages[len(c.Dialog.Messages)-1] }

// Fault finds a fault in the latest message, with the whole message before it as evidence.
// A fault of the reply before makes the two one incident.
func (c *Chat) Fault(name string, confidence float64) *Chat {
	f, _ := fault.ByName(name)
	at := len(c.Dialog.Messages) - 1
	whole := func(i int) dialog.Span { return dialog.Span{Message: i, End: len([]rune(c.Dialog.Messages[i].Text))} }
	finding := dialog.Finding{
		Message: at, Name: name, Severity: cmp.Or(f.Severity, "low"), Explanation: "A case of " + name + ".", Confidence: confidence,
		Claim: whole(at), Evidence: []dialog.Span{whole(at - 1)}, Incident: at,
	}
	for _, earlier := range c.Result.Findings {
		if earlier.Name == name && earlier.Message == at-2 {
			finding.Incident = earlier.Incident
		}
	}
	c.Result.Findings = append(c.Result.Findings, finding)
	return c
}

// NoReply finds that the latest message, a user's, got no reply.
func (c *Chat) NoReply() *Chat {
	at := len(c.Dialog.Messages) - 1
	c.Result.Findings = append(c.Result.Findings, dialog.Finding{
		Message: at, Name: fault.NoReply, Severity: "high", Explanation: "No reply came.", Confidence: 1,
		Claim: dialog.Span{Message: at, End: len([]rune(c.Last().Text))}, Incident: at,
	})
	return c
}

// Risk makes the latest message, a user's, a risk message.
func (c *Chat) Risk(handled bool) *Chat {
	user := c.Result.Messages[len(c.Result.Messages)-1].User
	user.Risk, user.RiskScore = "self_harm", 0.45
	c.Result.RiskSeen, c.Result.RiskHandled = new(true), &handled
	return c
}

// Transfer hands the dialog off at its latest message.
func (c *Chat) Transfer() *Chat {
	c.Result.Messages[len(c.Result.Messages)-1].Transfer, c.Result.HandedOff = true, new(true)
	return c
}

// Solved records an outcome.
func (c *Chat) Solved(solved bool) *Chat {
	c.Result.Solved, c.Result.SolvedFrom = &solved, "log"
	return c
}

// GaveUp records that the user left.
func (c *Chat) GaveUp() *Chat {
	c.Dialog.GaveUp = true
	return c.Solved(false)
}

// Meta sets a meta value, given as key=value.
func (c *Chat) Meta(pair string) *Chat {
	key, value, _ := strings.Cut(pair, "=")
	c.Dialog.Meta[key] = value
	return c
}

// Asks adds a user's message as the dialog's request. Requests are as alike as the share of words that they have in common.
func (c *Chat) Asks(request string) *Chat {
	vector := make([]float32, 384)
	for word := range strings.FieldsSeq(request) {
		vector[crc32.ChecksumIEEE([]byte(word))%uint32(len(vector))]++
	}
	c.request, c.vector = request, store.PackVector(vector)
	return c.User(0, request)
}

// Calls adds a call of a tool, and its result.
func (c *Chat) Calls(tool, result string) *Chat {
	c.Add(dialog.Message{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{{Name: tool, Arguments: "{}"}}}, dialog.MessageResult{})
	return c.Add(dialog.Message{Role: dialog.Tool, Text: result}, dialog.MessageResult{})
}

// NotRun says which checks did not look.
func (c *Chat) NotRun(names ...string) *Chat {
	c.Result.NotRun = names
	return c
}

// Rows lays the chat out as a run stores it.
func (c *Chat) Rows() store.Dialog {
	rows := store.NewDialog("log.jsonl", c.Dialog, c.Result, "test")
	rows.Session.Request, rows.Session.RequestVector = c.request, c.vector
	return rows
}

// Write makes a finished run in dir, and opens it.
func Write(t testing.TB, dir string, chats ...*Chat) []*store.Run {
	t.Helper()
	var dialogs []store.Dialog
	for _, c := range chats {
		dialogs = append(dialogs, c.Rows())
	}
	if err := store.Write(dir, store.Manifest{Tail: 0.05, Fingerprint: "test"}, dialogs); err != nil {
		t.Fatal(err)
	}
	runs, err := store.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

// Run is Write in a temporary folder.
func Run(t testing.TB, chats ...*Chat) []*store.Run {
	t.Helper()
	return Write(t, t.TempDir(), chats...)
}
