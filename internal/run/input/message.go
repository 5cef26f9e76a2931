package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"dialogeval/pipeline/dialog"
)

var errNoTextField = errors.New("it has no text; if the field has another name, map input.fields.text")

// isMessage says whether an object has a role and something to go with it.
func (p *parser) isMessage(o object) bool {
	o = innerMessage(o)
	if !o.has(p.role...) && p.speakers == nil {
		return false
	}
	role, _, known := p.roleOf(o)
	if !o.has(p.text...) && !o.has("toolcalls", "functioncall", "callid") {
		return known && (role == roleCall || o.has("role") && !p.hasUnknownText(o))
	}
	// Many things have a type, so that field counts only when it holds a role.
	return known || p.speakers != nil || slices.ContainsFunc(p.role, func(name string) bool {
		return o.has(name) && (name != "type" || len(p.config.Fields.Role) > 0)
	})
}

// innerMessage opens LangChain's two stored forms.
func innerMessage(o object) object {
	var kind any
	var inner object
	if class := o.list("id"); len(class) > 0 && o.has("kwargs") {
		kind, inner = class[len(class)-1], o.object("kwargs")
	} else if o.has("type") && !o.has("content", "text") && o.has("data.content") {
		kind, inner = o.get("type"), o.object("data")
	} else {
		return o
	}
	if inner.get("type") == nil {
		inner.folded["type"] = kind
	}
	return inner
}

// roleOf takes the first field that holds a known role, since a sender may be a name with a type beside it.
// Failing that, word is the first that it saw.
func (p *parser) roleOf(o object) (role dialog.Role, word string, known bool) {
	for i, speaker := range p.speakers {
		if speaker.holds(o, p.record) {
			return dialog.Role(p.config.Speakers[i].Role), "", true
		}
	}
	for i, name := range p.role {
		value := o.get(name)
		if isNested(value) {
			value = asObject(value).get("role", "type")
		}
		if value == nil {
			continue
		}
		text := asText(value)
		switch role, ok := p.roles[foldWord(text)]; {
		case ok:
			return dialog.Role(role), text, true
		case name == "type" && strings.HasSuffix(text, "_call"): // the Responses API's items
			return roleCall, text, true
		case name == "type" && strings.HasSuffix(text, "_call_output"):
			return dialog.Tool, text, true
		}
		if word = cmp.Or(word, text); i == 0 || name == "role" {
			break
		}
	}
	if word == "" && o.has("parts") { // Gemini's default
		return dialog.User, "", true
	}
	return "", word, false
}

// readMessage gives one row for one message, and none for an event. The calls, results and passages that it carries add rows.
// With errNoTextField it gives the row too.
func (p *parser) readMessage(o object) ([]dialog.Message, error) {
	o = innerMessage(o)
	role, word, known := p.roleOf(o)
	switch {
	case role == roleIgnored, p.isEvent(o):
		return nil, nil
	case known:
	case strings.TrimSpace(word) == "":
		return nil, errors.New("it has no role; if the field has another name, map input.fields.role")
	default:
		return nil, fmt.Errorf("unknown role %s; want user, bot, agent, tool or system, or map it under input.roles", quoteName(word))
	}
	at, err := p.optionalTime(p.timeOf(o))
	if err != nil {
		return nil, err
	}
	m := dialog.Message{Role: role, Time: at}
	if !isNested(o.get(p.messageID...)) {
		m.SourceID = plainID(o.label(p.messageID...))
	}
	p.readDetails(o, &m)
	rows, err := p.readBody(o, m)
	for i := range rows {
		rows[i].Time, rows[i].SourceID = m.Time, m.SourceID
	}
	return rows, err
}

func (p *parser) readBody(o object, m dialog.Message) ([]dialog.Message, error) {
	value := o.get(p.text...)
	switch {
	case m.Role == roleCall && value == nil && !o.has("callid") && strings.HasSuffix(o.text("type"), "_call") && o.has("status", "output", "error") && o.text("type") != "function_call":
		return hostedCall(o), nil
	case m.Role == roleCall:
		m.Role, m.ToolCalls = dialog.Bot, callsIn(o, asText(value))
		return []dialog.Message{m}, nil
	case m.Role == dialog.Tool && !slices.ContainsFunc(listOrOne(value), holdsResult):
		if value == nil {
			value = o.get(resultNames...)
		}
		text, failure := toolText(value)
		if gathered := o.get(p.text[:len(p.config.Fields.Text)]...); slices.ContainsFunc(p.config.Fields.Text, hasWildcard) && isNested(gathered) {
			text = cmp.Or(readContent(gathered).text(), text)
		}
		m.Text, m.Error, m.ToolCallID = text, cmp.Or(m.Error, callFailure(o), failure), o.label("toolcallid", "tooluseid", "callid")
		if m.ToolCallID == "" && p.platform == "" {
			m.ToolCallID = o.label("id")
		}
		return []dialog.Message{m}, nil
	}

	body := readContent(value)
	if text, isText := value.(string); isText && (m.Role == dialog.System || m.Role == dialog.User && isPasted(text)) {
		body = content{texts: []string{text}, known: true}
	} else if !body.known {
		return nil, errors.New("its content is an object with no text field; give the path of the text as input.fields.text")
	}
	m.Text, m.Media = p.shown(cmp.Or(body.text(), o.text("refusal", "audio.transcript")), m.Role)
	if m.Role == dialog.Bot && strings.HasPrefix(m.Text, "{") && isNested(embedded(m.Text)) {
		p.warn("a reply is JSON with no text field, and was read as shown to the customer; if it wraps a text, give its path as input.fields.text")
	}
	m.ToolCalls = append(body.calls, callsOf(o)...)
	p.addExtras(o, &m)
	m.Media = m.Media || body.media
	if m.Role == roleUnsure && m.ToolCalls != nil {
		m.Role = dialog.Bot
	} else if m.Role == dialog.Bot && m.Text == "" && m.ToolCalls == nil {
		m.Error = cmp.Or(m.Error, callFailure(o))
	}

	rows := body.before
	if m.Role != dialog.User {
		rows = append(p.evidenceOf(o), rows...)
	}
	if len(body.before) == 0 || m.Text != "" || m.ToolCalls != nil {
		rows = append(rows, m)
	}
	if rows = append(rows, body.after...); m.Role == dialog.User {
		rows = append(rows, p.passagesOf(o)...)
	}
	if m.Text == "" && m.ToolCalls == nil && m.Error == "" && !m.Media && !o.has(p.text...) && p.hasUnknownText(o) && p.platform == "" {
		return rows, errNoTextField
	}
	return rows, nil
}

// isPasted tells JSON that a customer sent from an object around their words, which has little else.
func isPasted(text string) bool {
	o, _ := embedded(text).(map[string]any)
	return len(o) > 2 && o["type"] == nil && o["role"] == nil
}

func hasWildcard(path string) bool { return strings.Contains(path, "*") }

func holdsResult(value any) bool {
	part := asObject(value)
	return isResultPart(fold(part.text("type"))) || part.has("functionresponse", "toolresult")
}

// addExtras adds what the customer saw beside a message's text.
func (p *parser) addExtras(o object, m *dialog.Message) {
	m.Media = m.Media || slices.ContainsFunc(p.media, func(name string) bool { return isYes(o.get(name)) })
	if m.Role == dialog.User {
		return
	}
	for _, title := range o.all(p.buttons...) {
		if title, ok := title.(string); ok {
			m.Text = strings.TrimPrefix(m.Text+"\n"+title, "\n")
		}
	}
}

// isEvent knows an entry without text that is no message either, such as "joined" or "typing".
func (p *parser) isEvent(o object) bool {
	if isSet(o.get(p.text...)) || isSet(o.get("toolcalls", "functioncall")) || o.get(p.question...) != nil && o.has(p.response...) {
		return false
	}
	event := fold(o.label("event", "eventtype", "eventname"))
	if slices.ContainsFunc([]string{"type", "messagetype", "kind"}, func(name string) bool { return slices.Contains(lexicon.Events, fold(o.label(name))) }) {
		return true
	}
	role, _, known := p.roleOf(o)
	if known {
		return event != "" && !strings.Contains(event, "message") && dialog.Role(p.roles[event]) != role
	}
	return event != "" || (o.has("type") || o.has(p.text...)) && !hasProse(o.raw)
}

// hasUnknownText tells a message whose text may stand under another name from one that has none.
func (p *parser) hasUnknownText(o object) bool {
	for name, value := range o.folded {
		if _, isText := value.(string); (isText || isNested(value)) && isSet(value) && !p.taken[name] && !slices.Contains(lexicon.BareMessage, name) {
			return true
		}
	}
	return false
}

// hasProse looks for a string of several words, at any depth.
func hasProse(value any) bool {
	switch v := value.(type) {
	case string:
		return strings.Count(strings.TrimSpace(v), " ") >= 2 && strings.ContainsFunc(v, unicode.IsLower) || strings.ContainsFunc(v, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	case []any:
		return slices.ContainsFunc(v, hasProse)
	case map[string]any:
		for _, inner := range v {
			if hasProse(inner) {
				return true
			}
		}
	}
	return false
}
