// Package dialog holds the data that a pipeline.Scorer takes and returns.
package dialog

import "time"

// Role says who wrote a message.
type Role string

// The roles of a dialog.
const (
	User   Role = "user"
	Bot    Role = "bot"
	Agent  Role = "agent" // a person who took over from the bot
	Tool   Role = "tool"  // the result of a tool call
	System Role = "system"
)

// Dialog is one conversation, with a message for each system prompt, text,
// tool call without text, and tool result.
type Dialog struct {
	ID       string
	Messages []Message
	// Meta carries the log's own fields, such as a bot version or a channel.
	Meta map[string]string
	// Solved is the outcome that the log records, or nil when it records none.
	Solved *bool
	// GaveUp is true when the log records that the user abandoned the dialog.
	GaveUp bool
	// Tools names the tools that the log declares. With any, an action that no call shows did not happen.
	Tools []string
	// Incomplete is true when a row of the dialog could not be read, so that nothing follows from a missing message.
	Incomplete bool
}

// Message is one row of a dialog. Only Role is required.
type Message struct {
	Role Role
	Text string
	Time time.Time
	// Media is true when the message has an image, a file or a card, so that one without text is still an answer.
	Media bool

	// SourceID is the log's own id of the message, or that of its trace.
	SourceID string
	// Feedback is the user's thumb or rating for the message, as the log spells it.
	Feedback string

	ToolCalls []ToolCall
	// ToolCallID ties a tool result to the latest earlier call with that id.
	ToolCallID string

	// Context marks a bot message that is given as history and is not to be scored.
	Context bool

	// TargetLevel is the anger that a simulator meant a user message to have.
	TargetLevel *int
	// LatencyMS is how long the bot took to write this message.
	LatencyMS *float64
	// Error is the failure, such as a time-out, that the log records in place of a reply.
	Error string

	// Intent is what the bot took a user message to mean, and ExpectedIntent what it did mean.
	Intent           string
	ExpectedIntent   string
	IntentConfidence *float64
}

// ToolCall is a bot's call of one tool.
type ToolCall struct {
	ID   string
	Name string
	// Arguments is the logged text, which is usually JSON but need not be valid.
	Arguments string
}
