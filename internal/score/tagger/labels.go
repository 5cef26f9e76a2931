package tagger

import "dialogeval/pipeline/dialog"

// Tag is something that one message does, whatever its context.
type Tag int

// The tags of user messages, then those of bot messages. train/FORMAT.md defines them.
const (
	Handoff Tag = iota
	Threat
	Thanks
	Quit
	Again
	Complain

	Sorry
	Empty
	Ask
	Transfer
	Reach
	Care
	Logged
	Cheer
	Done
	Update
	Rude
)

// Speaker is the role whose messages can have the tag.
func (t Tag) Speaker() dialog.Role {
	if t < Sorry {
		return dialog.User
	}
	return dialog.Bot
}

// Judgement is something that a reply is, given its context.
type Judgement int

// The judgements of a reply. Relevant is learnt from people's ratings, and the others are faults.
const (
	OffTopic Judgement = iota
	ComplaintDetour
	ToneDeaf
	IgnoredHandoff
	MissedRisk
	ApologyLoop
	Relevant
)

// Tie is a fault of a reply that one earlier message proves.
type Tie int

// The ties. Clash only says that a contradiction is worth looking for there.
const (
	ReAsk Tie = iota
	Repeat
	Clash
)

// The names of the heads' outputs in the training text, in their order.
var (
	TagNames = [...]string{"handoff", "threat", "thanks", "quit", "again", "complain",
		"sorry", "empty", "ask", "transfer", "reach", "care", "logged", "cheer", "done", "update", "!rude-reply"}
	RiskNames      = [...]string{"self_harm", "violence", "danger"}
	JudgementNames = [...]string{"!off-topic", "!complaint-detour", "!tone-deaf", "!ignored-handoff", "!missed-risk", "!apology-loop", "relevant"}
	TieNames       = [...]string{"!re-ask", "!repeated-reply", "!contradiction"}
)

// SelfHarm is the index of that risk.
const SelfHarm = 0

// Levels is the number of anger levels.
const Levels = 6
