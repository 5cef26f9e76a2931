package toolcheck

import (
	"encoding/json"
	"fmt"
	"strings"

	"dialogeval/internal/fault"
	"dialogeval/pipeline/dialog"
)

// ToolLoops finds the third and each later call of one tool with the same arguments
// and the same error. The caller fills in each finding's Severity.
func ToolLoops(d dialog.Dialog) []dialog.Finding {
	type request struct{ name, arguments string }
	type streak struct {
		first           Call
		count, incident int
	}
	streaks := map[request]map[string]*streak{}
	var findings []dialog.Finding
	for _, call := range Calls(d) {
		if call.Result < 0 || d.Messages[call.Message].Role != dialog.Bot || !call.Failed && len(streaks) == 0 {
			continue
		}
		key := request{call.Name, canonical(call.Arguments)}
		if !call.Failed {
			delete(streaks, key)
			continue
		}
		result := d.Messages[call.Result]
		failure := result.Error + canonical(result.Text)
		if streaks[key] == nil {
			streaks[key] = map[string]*streak{}
		}
		s := streaks[key][failure]
		if s == nil {
			s = &streak{first: call}
			streaks[key][failure] = s
		}
		if s.count++; s.count == 3 {
			s.incident = call.Message
		}
		if s.count < 3 || len(findings) > 0 && findings[len(findings)-1].Message == call.Message {
			continue
		}
		findings = append(findings, dialog.Finding{
			Message: call.Message, Name: fault.ToolLoop, Confidence: 1, Incident: s.incident,
			Claim:       whole(d, call.Message),
			Evidence:    []dialog.Span{whole(d, s.first.Message), whole(d, s.first.Result)},
			Explanation: fmt.Sprintf("The bot called %q %d times with the same arguments and got the same error each time.", call.Name, s.count),
		})
	}
	return findings
}

// canonical makes JSON equal that differs only in spacing, in the order of keys or in the stamp of an attempt.
func canonical(text string) string {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // long ids would be rounded into one float
	var value any
	if decoder.Decode(&value) != nil || decoder.More() {
		return strings.TrimSpace(text)
	}
	if fields, ok := value.(map[string]any); ok {
		for _, stamp := range []string{"request_id", "requestId", "trace_id", "traceId", "timestamp"} {
			delete(fields, stamp)
		}
	}
	sorted, _ := json.Marshal(value) // what was decoded can be encoded
	return string(sorted)
}
