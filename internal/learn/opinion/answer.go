package opinion

import (
	"encoding/json"
	"slices"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
)

// answer is the schema that the model is asked to keep to.
type answer struct {
	Reason   string   `json:"reason"`
	Faults   []string `json:"faults"`
	Doubtful []string `json:"doubtful"`
}

const (
	reasonColumns = 600
	outsideSchema = "The model's answer was outside the schema."
)

// responseFormat puts the reason first, so that the verdict follows from it.
func responseFormat(names []string) json.RawMessage {
	enum, _ := json.Marshal(names) // strings always marshal
	list := `{"type": "array", "maxItems": 4, "items": {"type": "string", "enum": ` + string(enum) + `}}`
	return json.RawMessage(`{"type": "json_schema", "json_schema": {"name": "verdict", "strict": true, "schema": {
		"type": "object", "additionalProperties": false, "required": ["reason", "faults", "doubtful"],
		"properties": {"reason": {"type": "string", "maxLength": 300}, "faults": ` + list + `, "doubtful": ` + list + `}}}}`)
}

// parseAnswer takes one object, bare or in a code fence. It looks for none inside other text, which could be a quotation of the log.
func parseAnswer(text string, names []string) (a answer, ok bool) {
	text = strings.TrimSpace(text)
	if fenced, isFenced := strings.CutPrefix(text, "```"); isFenced {
		text = strings.TrimSuffix(strings.TrimPrefix(fenced, "json"), "```")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if !json.Valid([]byte(text)) || decoder.Decode(&a) != nil || strings.TrimSpace(a.Reason) == "" || a.Faults == nil || a.Doubtful == nil {
		return answer{}, false
	}
	return a, !slices.ContainsFunc(slices.Concat(a.Faults, a.Doubtful), func(name string) bool { return !slices.Contains(names, name) })
}

// among says whether a list has the fault. A false statement is one whichever of its kinds is named.
func among(name string, list []string) bool {
	return slices.ContainsFunc(list, func(other string) bool { return fault.Family(other) == fault.Family(name) })
}

// marks gives one for each finding, or else one for the reply, and one for each fault that the run missed.
func (c Case) marks(text, model string, names []string) (marks []review.Mark, inSchema bool) {
	a, inSchema := parseAnswer(text, names)
	notJudged := func(name string) bool { return slices.Contains(c.Dialog.Session.NotRun, name) }
	a.Faults, a.Doubtful = slices.DeleteFunc(a.Faults, notJudged), slices.DeleteFunc(a.Doubtful, notJudged)
	if !inSchema {
		a = answer{Reason: outsideSchema}
	}
	add := func(findingID, name string, incident int, sure, doubtful bool) {
		verdict := review.FalseAlarm
		if sure {
			verdict = review.Real
		} else if doubtful || !inSchema {
			verdict = review.Unsure
		}
		marks = append(marks, review.Mark{FindingID: findingID, Name: name, SessionKey: c.Dialog.Session.SessionKey, Message: c.Message, Incident: incident,
			Verdict: verdict, By: review.ByModel, Model: model, Reason: display.Clip(a.Reason, reasonColumns)})
	}
	var found []string
	for _, f := range c.findings() {
		add(f.ID, f.Name, f.Incident, among(f.Name, a.Faults), among(f.Name, a.Doubtful))
		found = append(found, f.Name)
	}
	if len(found) == 0 {
		add("", "", c.Message, len(a.Faults) > 0, len(a.Doubtful) > 0)
	}
	for _, name := range a.Faults {
		if isReply := c.Dialog.Messages[c.Message].Score != nil; isReply && name != fault.NoReply && !among(name, found) {
			add("", name, c.Message, true, false)
			found = append(found, name)
		}
	}
	return marks, inSchema
}
