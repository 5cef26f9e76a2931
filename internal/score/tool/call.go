// Package tool pairs a bot's tool calls with their results, and says what each tool does.
package tool

import (
	"maps"
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// Call is a tool call with what came of it.
type Call struct {
	dialog.ToolCall
	// Message holds the call and Result its result, which is -1 if none was logged.
	Message, Result int
	Failed          bool
}

// Calls lists the calls of d in their order. A result with no id answers the
// first unanswered call of the latest message that made any.
func Calls(d dialog.Dialog) []Call {
	var calls []Call
	latest := map[string]int{}
	waiting := 0
	for i, m := range d.Messages {
		if len(m.ToolCalls) > 0 {
			waiting = len(calls)
		}
		for _, c := range m.ToolCalls {
			if at, seen := latest[c.ID]; !seen || calls[at].Message != i {
				latest[c.ID] = len(calls)
			}
			calls = append(calls, Call{ToolCall: c, Message: i, Result: -1})
		}
		if m.Role != dialog.Tool {
			continue
		}
		for waiting < len(calls) && calls[waiting].Result >= 0 {
			waiting++
		}
		at, known := latest[m.ToolCallID]
		if m.ToolCallID == "" || !known || calls[at].Result >= 0 {
			at = waiting
		}
		if at < len(calls) {
			calls[at].Result, calls[at].Failed = i, m.Error != "" || IsError(m.Text)
		}
	}
	return calls
}

// ActionWords name what a tool does, or what a user asks for.
var ActionWords = lang.Words("tools", "action-words")

// Actions are those that a tool's name tells. A tool such as update_order can cancel too, given the argument.
func Actions(call dialog.ToolCall) []string {
	actions := slices.Sorted(maps.Keys(ActionWords().Groups(lang.NameTokens(call.Name))))
	if len(actions) > 0 && ActionWords().In(lang.Tokens(call.Arguments[:min(len(call.Arguments), 4096)]), "cancel") {
		actions = append(actions, "cancel")
	}
	return actions
}

var readingVerbs = lang.Words("tools", "reading-verbs")

// ReadsOnly says whether a tool's name shows that it changes nothing.
func ReadsOnly(name string) bool {
	words := lang.NameTokens(name)
	for i := range words {
		if verb, _ := readingVerbs().At(words, i); verb != "" {
			return verb == "read" && !joinsAction(words[i:])
		}
		// In order_status_query an action's word names what is looked up.
		if act, _ := ActionWords().At(words, i); act != "" {
			last, _ := readingVerbs().Before(words, len(words))
			return last == "read" && act != "change"
		}
	}
	return false
}

var joiners = lang.Words("tools", "joiners")

// joinsAction finds the second half of a name such as find_and_cancel.
func joinsAction(words []lang.Token) bool {
	for i, word := range words {
		if act, _ := ActionWords().At(words, i+1); act != "" && joiners().Has(word.Text) {
			return true
		}
	}
	return false
}

var transferWords = lang.Words("tools", "transfer-words")

// IsTransfer says whether a call hands the user to a person. A transfer of money
// is none, and neither is one to a named agent, which is another bot.
func IsTransfer(call dialog.ToolCall) bool {
	words := lang.NameTokens(call.Name)
	if ReadsOnly(call.Name) {
		return false
	}
	has := map[string]bool{}
	named := false // the name has a word that says nothing of transfers, such as "billing"
	for i := 0; i < len(words); {
		group, end := transferWords().At(words, i)
		has[group], named = true, named || group == ""
		i = max(end, i+1)
	}
	return has["sure"] || has["person"] && (has["move"] || has["hand"] || has["agent"] || !named) ||
		!named && (has["hand"] || has["move"] && has["agent"])
}
