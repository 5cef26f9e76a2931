// Package store defines the files of a run, writes them and reads them back. It imports no model.
package store

import "time"

// Table names a folder of part files.
type Table string

// The tables of a run. All three hold their dialogs in one order, and a dialog's rows lie together.
const (
	Messages Table = "messages"
	Sessions Table = "sessions"
	Findings Table = "findings"
)

// Tables lists the tables.
var Tables = []Table{Messages, Sessions, Findings}

// Dialog is the rows of one dialog. Its JSON is a line of `score --stream`.
type Dialog struct {
	Session  Session   `json:"session"`
	Messages []Message `json:"messages"`
	Findings []Finding `json:"findings"`
}

// Message is a row of the messages table. Here and in the other rows, what was
// not measured is null: a nil pointer, or an empty string in an optional column.
type Message struct {
	SessionID  string     `parquet:"session_id" json:"session_id"`
	SessionKey string     `parquet:"session_key" json:"session_key"`
	Message    int        `parquet:"message" json:"message"`
	Role       string     `parquet:"role" json:"role"`
	Text       string     `parquet:"text" json:"text"`
	Lang       string     `parquet:"lang,optional" json:"lang,omitempty"`
	Time       *time.Time `parquet:"time,timestamp(microsecond)" json:"time,omitempty"`
	ToolCalls  []ToolCall `parquet:"tool_calls,list" json:"tool_calls"`
	ToolCallID string     `parquet:"tool_call_id,optional" json:"tool_call_id,omitempty"`
	SourceID   string     `parquet:"source_id,optional" json:"source_id,omitempty"`
	Feedback   string     `parquet:"feedback,optional" json:"feedback,omitempty"`
	Media      bool       `parquet:"media" json:"media"`

	Coherence   *float64 `parquet:"coherence" json:"coherence,omitempty"`
	Consistency *float64 `parquet:"consistency" json:"consistency,omitempty"`
	Score       *float64 `parquet:"score" json:"score,omitempty"`

	Anger        *int     `parquet:"anger" json:"anger,omitempty"`
	AngerScore   *float64 `parquet:"anger_score" json:"anger_score,omitempty"`
	Handoff      *bool    `parquet:"handoff" json:"handoff,omitempty"`
	HandoffScore *float64 `parquet:"handoff_score" json:"handoff_score,omitempty"`
	Threat       *bool    `parquet:"threat" json:"threat,omitempty"`
	ThreatScore  *float64 `parquet:"threat_score" json:"threat_score,omitempty"`
	Risk         string   `parquet:"risk,optional" json:"risk,omitempty"`
	RiskScore    *float64 `parquet:"risk_score" json:"risk_score,omitempty"`

	Transfer  bool   `parquet:"transfer" json:"transfer"`
	Unscored  string `parquet:"unscored,optional" json:"unscored,omitempty"`
	Truncated bool   `parquet:"truncated" json:"truncated"`

	TargetLevel      *int     `parquet:"target_level" json:"target_level,omitempty"`
	LatencyMS        *float64 `parquet:"latency_ms" json:"latency_ms,omitempty"`
	Error            string   `parquet:"error,optional" json:"error,omitempty"`
	Intent           string   `parquet:"intent,optional" json:"intent,omitempty"`
	ExpectedIntent   string   `parquet:"expected_intent,optional" json:"expected_intent,omitempty"`
	IntentConfidence *float64 `parquet:"intent_confidence" json:"intent_confidence,omitempty"`

	Fingerprint string `parquet:"fingerprint" json:"fingerprint"`
}

// ToolCall is a bot's call of one tool.
type ToolCall struct {
	ID        string `parquet:"id" json:"id"`
	Name      string `parquet:"name" json:"name"`
	Arguments string `parquet:"arguments" json:"arguments"`
}

// Session is a row of the sessions table. SessionKey is unique within a run.
type Session struct {
	SessionID  string `parquet:"session_id" json:"session_id"`
	SessionKey string `parquet:"session_key" json:"session_key"`
	// Source is the log's file, without a position: that would depend on the dialog's neighbours.
	Source string            `parquet:"source" json:"source"`
	Meta   map[string]string `parquet:"meta" json:"meta"`
	Lang   string            `parquet:"lang,optional" json:"lang,omitempty"`

	MessageCount int `parquet:"message_count" json:"message_count"`
	// ReplyCount counts the replies that have a score.
	ReplyCount   int `parquet:"reply_count" json:"reply_count"`
	FindingCount int `parquet:"finding_count" json:"finding_count"`
	// Incomplete is true when a row of the dialog could not be read.
	Incomplete bool `parquet:"incomplete" json:"incomplete"`

	MeanScore  *float64 `parquet:"mean_score" json:"mean_score,omitempty"`
	MinScore   *float64 `parquet:"min_score" json:"min_score,omitempty"`
	PeakAnger  *int     `parquet:"peak_anger" json:"peak_anger,omitempty"`
	FinalAnger *int     `parquet:"final_anger" json:"final_anger,omitempty"`
	// Calmed is nil unless the dialog was angry.
	Calmed *bool `parquet:"calmed" json:"calmed,omitempty"`
	// TurnsToCalm is nil unless the dialog was angry, and then calmed or handed off.
	TurnsToCalm *int `parquet:"turns_to_calm" json:"turns_to_calm,omitempty"`
	GaveUp      bool `parquet:"gave_up" json:"gave_up"`

	Solved      *bool  `parquet:"solved" json:"solved,omitempty"`
	SolvedFrom  string `parquet:"solved_from,optional" json:"solved_from,omitempty"`
	HandedOff   *bool  `parquet:"handed_off" json:"handed_off,omitempty"`
	RiskSeen    *bool  `parquet:"risk_seen" json:"risk_seen,omitempty"`
	RiskHandled *bool  `parquet:"risk_handled" json:"risk_handled,omitempty"`

	// Request is what the user came for, from the stored text, and RequestVector its meaning, as PackVector gives it.
	Request       string `parquet:"request,optional" json:"request,omitempty"`
	RequestVector []byte `parquet:"request_vector,optional" json:"request_vector,omitempty"`

	// NotRun names the checks that did not look at this dialog.
	NotRun      []string `parquet:"not_run,list" json:"not_run"`
	Fingerprint string   `parquet:"fingerprint" json:"fingerprint"`
}

// Finding is a row of the findings table.
type Finding struct {
	SessionID  string `parquet:"session_id" json:"session_id"`
	SessionKey string `parquet:"session_key" json:"session_key"`
	// ID is the same in every run of the dialog.
	ID          string  `parquet:"id" json:"id"`
	Message     int     `parquet:"message" json:"message"`
	Name        string  `parquet:"name" json:"name"`
	Severity    string  `parquet:"severity" json:"severity"`
	Explanation string  `parquet:"explanation" json:"explanation"`
	Confidence  float64 `parquet:"confidence" json:"confidence"`
	Claim       Span    `parquet:"claim" json:"claim"`
	Evidence    []Span  `parquet:"evidence,list" json:"evidence"`
	// Incident is the message at which the episode began. Findings with one
	// SessionKey, Name and Incident are one incident.
	Incident int `parquet:"incident" json:"incident"`
}

// Span is a part of a message's stored text, in code points, with End exclusive.
type Span struct {
	Message int `parquet:"message" json:"message"`
	Start   int `parquet:"start" json:"start"`
	End     int `parquet:"end" json:"end"`
}

// Rejection is a line of rejected.jsonl.
type Rejection struct {
	File   string `json:"file"`
	Record int    `json:"record"`
	Reason string `json:"reason"`
}

// Warning is something that the reader left out or had to assume, at the first of the Count places where it did.
type Warning struct {
	Rejection
	Count int `json:"count"`
}
