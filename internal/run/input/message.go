package input

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dialogeval/pipeline/dialog"
)

// isMessage says whether an object has a role and something to go with it.
func (p *parser) isMessage(o object) bool {
	if !o.has(p.role...) || !o.has(p.text...) && !o.has("toolcalls", "functioncall", "callid", "data.content") {
		return false
	}
	// Many things have a type, so that field counts only when it holds a role.
	_, _, known := p.roleOf(o)
	return known || slices.ContainsFunc(p.role, func(name string) bool {
		return o.has(name) && (name != "type" || p.config.Fields.Role != "")
	})
}

// roleOf takes the first field that holds a known role, since a sender may be a name with a type beside it.
// Failing that, word is the first that it saw.
func (p *parser) roleOf(o object) (role dialog.Role, word string, known bool) {
	for i, name := range p.role {
		value := o.get(name)
		if isNested(value) {
			value = asObject(value).get("role", "type")
		}
		if value == nil {
			continue
		}
		if role, ok := p.roles[foldWord(asText(value))]; ok {
			return dialog.Role(role), asText(value), true
		}
		if word == "" {
			word = asText(value)
		}
		if i == 0 || name == "role" {
			break
		}
	}
	return "", word, false
}

// readMessage gives one row for one message. Only tool results that a message carries add rows, before its own.
func (p *parser) readMessage(o object) ([]dialog.Message, error) {
	role, word, known := p.roleOf(o)
	switch {
	case strings.TrimSpace(word) == "":
		return nil, errors.New("it has no role; if the field has another name, map input.fields.role")
	case !known:
		return nil, fmt.Errorf("unknown role %s; want user, bot, agent, tool or system, or map it under input.roles", quoteName(word))
	case role == roleIgnored:
		return nil, nil
	}
	if !o.has(p.text...) && o.has("data.content") { // LangChain's stored form
		o = o.object("data")
	}
	m := dialog.Message{Role: role}
	if err := p.readDetails(o, &m); err != nil {
		return nil, err
	}

	body := readContent(o.get(p.text...), role == dialog.Tool)
	if body.unread {
		return nil, errors.New("its content is an object with no text field; give the path of the text as input.fields.text")
	}
	m.Text, m.ToolCalls = body.text(), append(body.calls, callsOf(o)...)
	switch {
	case role == dialog.Tool:
		m.ToolCallID = o.label("toolcallid", "tooluseid", "callid", "id")
		if m.Text == "" {
			m.Text = o.text("output")
		}
	case fold(word) == "functioncall":
		m.Text, m.ToolCalls = "", callsIn(o, m.Text)
	case m.Text == "":
		m.Text = o.text("refusal", "audio.transcript")
	}
	if m.Text == "" && m.ToolCalls == nil && m.Error == "" && !o.has(p.text...) && hasUnknownText(o) {
		return nil, errors.New("it has no text; if the field has another name, map input.fields.text")
	}

	rows := append(finishedCalls(o), body.results...)
	for i := range rows {
		rows[i].Time = m.Time
	}
	if len(body.results) == 0 || m.Text != "" || len(m.ToolCalls) > 0 {
		rows = append(rows, m)
	}
	return rows, nil
}

// hasUnknownText tells a message whose text stands under another name from one that has none.
func hasUnknownText(o object) bool {
	for name, value := range o.folded {
		if value != nil && !slices.Contains(bareMessageFields, name) {
			return true
		}
	}
	return false
}

// bareMessageFields are all that a message of a chat API may have.
var bareMessageFields = strings.Fields(`role from type content text value parts name id toolcalls toolcallid functioncall refusal
	time timestamp latencyms error targetlevel labels`)

func (p *parser) readDetails(o object, m *dialog.Message) (err error) {
	if m.Time, err = p.timeOf(o); err != nil {
		return err
	}
	level, err := numberIn(o, "target_level", field{"targetlevel"})
	if err != nil {
		return err
	}
	if level != nil {
		if *level < 0 || *level > 5 || *level != math.Trunc(*level) {
			return errors.New("target_level is not a whole number from 0 to 5")
		}
		m.TargetLevel = new(int(*level))
	}
	if m.LatencyMS, err = numberIn(o, "the latency", p.latency); err != nil {
		return err
	}
	if m.LatencyMS != nil && p.config.LatencyUnit == "s" {
		*m.LatencyMS *= 1000
	}
	if m.IntentConfidence, err = numberIn(o, "the intent's confidence", p.intentConfidence); err != nil {
		return err
	}
	if !isNested(o.get(p.intent...)) {
		m.Intent = o.label(p.intent...)
	}
	m.ExpectedIntent = o.label(p.expectedIntent...)
	m.Error = failureOf(o)
	return nil
}

func failureOf(o object) string {
	switch failure := o.label("error.message", "error", "iserror"); {
	case isBlank(failure), strings.EqualFold(failure, "false"), failure == "0", failure == "{}":
		return ""
	case strings.EqualFold(failure, "true"):
		return "error"
	default:
		return failure
	}
}

var (
	groupedDigits = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)
	decimalComma  = regexp.MustCompile(`^-?\d+,\d+$`)
)

// numberIn reads a number as JSON or a spreadsheet writes it; nil means that there is none.
func numberIn(o object, what string, f field) (*float64, error) {
	text := o.label(f...)
	if isBlank(text) {
		return nil, nil
	}
	text, percent := strings.CutSuffix(text, "%")
	if groupedDigits.MatchString(text) {
		return nil, fmt.Errorf("%s %s is ambiguous: the comma may mark thousands or decimals; export it without separators", what, text)
	}
	if decimalComma.MatchString(text) {
		text = strings.Replace(text, ",", ".", 1)
	}
	n, ok := asNumber(strings.TrimSpace(text))
	if !ok || math.Abs(n) > 1e300 {
		return nil, fmt.Errorf("%s is not a plain number", what)
	}
	if percent {
		n /= 100
	}
	return &n, nil
}

// callsOf reads the calls that stand beside a message's content.
func callsOf(o object) []dialog.ToolCall {
	list := o.list("toolcalls")
	if len(list) == 0 {
		list = o.list("additionalkwargs.toolcalls")
	}
	var calls []dialog.ToolCall
	for _, call := range list {
		calls = append(calls, readCall(asObject(call)))
	}
	if legacy := o.object("functioncall"); legacy.has("name") {
		calls = append(calls, readCall(legacy))
	}
	return calls
}

// callsIn reads a message that is itself a call: ShareGPT's has one or several in its text, the Responses API's has it in its fields.
func callsIn(o object, text string) []dialog.ToolCall {
	switch value := embedded(text).(type) {
	case map[string]any:
		return []dialog.ToolCall{readCall(asObject(value))}
	case []any:
		calls := make([]dialog.ToolCall, len(value))
		for i, call := range value {
			calls[i] = readCall(asObject(call))
		}
		return calls
	}
	if text != "" {
		return []dialog.ToolCall{{Arguments: text}}
	}
	return []dialog.ToolCall{readCall(o)}
}

func readCall(o object) dialog.ToolCall {
	return dialog.ToolCall{
		ID:        o.label("callid", "id"),
		Name:      o.label("function.name", "custom.name", "name"),
		Arguments: o.text("function.arguments", "custom.input", "arguments", "args", "input", "inputparameters", "parameters"),
	}
}

// finishedCalls reads DeepEval's tools_called, which keeps calls and their results on the reply that followed them.
func finishedCalls(o object) []dialog.Message {
	var rows []dialog.Message
	for i, entry := range o.list("toolscalled") {
		called := asObject(entry)
		call := readCall(called)
		if call.ID == "" {
			call.ID = "call_" + strconv.Itoa(i+1)
		}
		rows = append(rows, dialog.Message{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{call}})
		if result, _ := called.lookup("output"); result != nil {
			rows = append(rows, dialog.Message{Role: dialog.Tool, Text: asText(result), ToolCallID: call.ID})
		}
	}
	return rows
}
