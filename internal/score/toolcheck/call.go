// Package toolcheck pairs a bot's tool calls with their results and finds the faults that these show.
package toolcheck

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dialogeval/internal/fact"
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

// Words cuts a name such as getOrderStatus or get_order_status into tokens.
func Words(name string) []fact.Token {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if previous = r; r == '_' || r == '.' || r == '-' {
			r = ' '
		}
		spaced.WriteRune(r)
	}
	return fact.Tokens(spaced.String())
}

var readingVerbs = fact.NewLexicon(`read: get, search, list, find, query, check, look, lookup, read, fetch, retrieve, view, show, describe,
	calculate, calc, compute, think, estimate, quote, verify, validate, track, can, is, 查, 获取, 搜索, 检索, 计算;
	write: check in, check out`)

// ReadsOnly says whether a tool's name shows that it changes nothing.
func ReadsOnly(name string) bool {
	words := Words(name)
	for i := range words {
		if verb, _ := readingVerbs().At(words, i); verb != "" {
			return verb == "read" && !joinsAction(words[i:])
		}
		// In order_status_query an action's word names what is looked up.
		if act, _ := toolActions().At(words, i); act != "" {
			last, _ := readingVerbs().Before(words, len(words))
			return last == "read" && act != "change"
		}
	}
	return false
}

// joinsAction finds the second half of a name such as find_and_cancel.
func joinsAction(words []fact.Token) bool {
	for i, word := range words {
		if act, _ := toolActions().At(words, i+1); act != "" && (word.Text == "and" || word.Text == "or" || word.Text == "并") {
			return true
		}
	}
	return false
}

var transferWords = fact.NewLexicon(`
	sure: escalate, escalation, 转人工, 转接人工; hand: handoff, handover, hand off, hand over, takeover;
	move: transfer, connect, route, forward, request, call, contact, talk, speak, switch, assign, to, 转, 转接, 联系, 呼叫;
	person: human, humans, live agent, live chat, operator, supervisor, manager, representative, staff, person, 人工, 坐席, 专员, 主管;
	agent: agent, agents, support, 客服`)

// IsTransfer says whether a call hands the user to a person. A transfer of money
// is none, and neither is one to a named agent, which is another bot.
func IsTransfer(call dialog.ToolCall) bool {
	words := Words(call.Name)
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

func whole(d dialog.Dialog, message int) dialog.Span {
	return dialog.Span{Message: message, End: utf8.RuneCountInString(d.Messages[message].Text)}
}
