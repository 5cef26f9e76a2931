package opinion

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"dialogeval/internal/display"
	"dialogeval/internal/fault"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

//go:embed prompt.txt
var instructions string

// instructionsFor adds a team's own rules to the list of faults.
func instructionsFor(rules []fault.Rule) string {
	var list strings.Builder
	for _, r := range rules {
		fmt.Fprintf(&list, "- %s: the team's own rule on %s. %s\n", r.Name, r.Subject, display.Line(r.About))
	}
	return strings.Replace(instructions, "{rules}", list.String(), 1)
}

// question is a case as the model reads it. JSON keeps a log's text inside its quotes, and escapes the < of a chat template's tokens.
type question struct {
	Messages  []shownMessage `json:"messages"`
	Judge     int            `json:"judge"`
	Suspected []suspected    `json:"suspected,omitempty"`
	NotJudged []string       `json:"not_judged,omitempty"`
}

type shownMessage struct {
	N     int    `json:"n"`
	Role  string `json:"role"`
	Text  string `json:"text,omitempty"`
	Calls string `json:"calls,omitempty"`
	Error string `json:"error,omitempty"`
}

type suspected struct {
	Fault    string `json:"fault"`
	Why      string `json:"why"`
	Evidence []int  `json:"evidence,omitempty"`
}

const (
	// shownAfter is how many later messages are shown: the user's reaction, or a result that the reply ran ahead of.
	shownAfter = 3
	// One message may take a part in messageShare of the room, and costs overhead characters beside its text.
	messageShare, overhead = 3, 30
)

// question spends about room characters: on the message and its evidence, then on the turn around it, the system prompt, and the history from its end.
func (c Case) question(room int) string {
	q, rows := question{Judge: c.Message, NotJudged: c.Dialog.Session.NotRun}, c.Dialog.Messages
	wanted := []int{c.Message}
	for _, f := range c.findings() {
		s := suspected{Fault: f.Name, Why: f.Explanation}
		for _, span := range f.Evidence {
			s.Evidence = append(s.Evidence, span.Message)
		}
		q.Suspected, wanted = append(q.Suspected, s), append(wanted, s.Evidence...)
	}
	wanted = append(wanted, c.Message-1, c.Message-2)
	for i := range shownAfter {
		wanted = append(wanted, c.Message+1+i)
	}
	wanted = append(wanted, slices.IndexFunc(rows, func(m store.Message) bool { return m.Role == string(dialog.System) }))
	for i := range slices.Backward(rows[:c.Message]) {
		wanted = append(wanted, i)
	}
	shown, most := map[int]shownMessage{}, room/messageShare
	for _, i := range wanted {
		if _, has := shown[i]; has || i < 0 || i >= len(rows) {
			continue
		}
		m := show(i, rows[i], most)
		if room -= overhead + utf8.RuneCountInString(m.Text+m.Calls+m.Error); room < 0 && len(shown) > 0 {
			break
		}
		shown[i] = m
	}
	for _, i := range slices.Sorted(maps.Keys(shown)) {
		q.Messages = append(q.Messages, shown[i])
	}
	encoded, _ := json.Marshal(q) // plain data always marshals
	return string(encoded)
}

const cutMark = " [cut] "

// show keeps the two ends of a text that has more than most characters.
func show(n int, row store.Message, most int) shownMessage {
	cut := func(text string) string {
		runes := []rune(text)
		if len(runes) <= most {
			return text
		}
		return string(runes[:most-most/4]) + cutMark + string(runes[len(runes)-most/4:])
	}
	var calls []string
	for _, call := range row.ToolCalls {
		calls = append(calls, call.Name+" "+call.Arguments)
	}
	return shownMessage{n, row.Role, cut(row.Text), cut(strings.Join(calls, "\n")), cut(row.Error)}
}

// tokens is a rough count: one for three ASCII characters, as in JSON, and one for any other.
func tokens(text string) int {
	thirds := 0
	for _, r := range text {
		if thirds++; r >= utf8.RuneSelf {
			thirds += 2
		}
	}
	return thirds / 3
}
