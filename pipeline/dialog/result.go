package dialog

// Result is what was measured in one dialog. Whatever was not measured is nil.
type Result struct {
	// Lang is "en", "zh" (mixed dialogs too) or "other".
	Lang string
	// Messages has one entry for each message of the dialog, in its order.
	Messages []MessageResult
	// Findings are ordered by message, then by name.
	Findings []Finding
	// NotRun names the checks that were switched off, or that this dialog or engine cannot support.
	NotRun []string

	Solved *bool
	// SolvedFrom is "log" or "inferred", or empty when Solved is nil.
	SolvedFrom string
	HandedOff  *bool
	RiskSeen   *bool
	// RiskHandled says whether each risk message got care or a transfer. It is nil without one.
	RiskHandled *bool
}

// MessageResult is what was measured in one message.
type MessageResult struct {
	// Lang is "en", "zh" or "other", or empty for a message without words.
	Lang string
	// Reply is set on a bot message with text that comes after some user message.
	Reply *ReplyScores
	// User is set on a user message with text.
	User *UserLabels
	// Transfer marks the message at which a person took over or was called in.
	Transfer bool
	// Unscored says why a reply has no scores or a user message no labels.
	Unscored string
	// Truncated is true when part of the history or of the message did not fit the model.
	Truncated bool
}

// ReplyScores run from 0 to 1, and higher is better. The classic method's
// coherence is a cosine, which can fall to -1.
type ReplyScores struct {
	Coherence   float64
	Consistency float64
	Score       float64
}

// UserLabels describe a user's message.
type UserLabels struct {
	// Anger runs from 0 (calm) to 5 (breakdown). AngerScore is the same scale, continuous.
	Anger      int
	AngerScore float64

	// Handoff is a request for a person.
	Handoff      bool
	HandoffScore float64

	// Threat is talk of going to a lawyer, a regulator, the police, the press or social media.
	Threat      bool
	ThreatScore float64

	// Risk is "self_harm", "violence" or "danger", or empty for none.
	Risk      string
	RiskScore float64
}

// Finding is one fault of a reply or of a tool call.
type Finding struct {
	// Message is the index of the faulty message.
	Message int
	Name    string
	// Severity is "critical", "high", "medium" or "low".
	Severity    string
	Explanation string
	// Confidence runs from 0 to 1. The check's threshold is compared with it.
	Confidence float64
	// Claim is the faulty part of the message, and Evidence what proves the fault.
	Claim    Span
	Evidence []Span
	// Incident is the message at which this fault's episode began:
	// findings with the same Name and Incident are one incident.
	Incident int
}

// Span is a part of a message's text, in code points, with End exclusive.
type Span struct {
	Message    int
	Start, End int
}
