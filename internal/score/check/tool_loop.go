package check

import (
	"encoding/json"
	"strconv"
	"strings"

	"dialogeval/internal/fault"
	"dialogeval/pipeline/dialog"
)

// loopsFrom is the call, of those that are the same, from which they are a loop.
const loopsFrom = 3

var toolLoop = &check{name: fault.ToolLoop, supports: hasCalls, find: func(f *Facts) (found []suspicion) {
	type request struct{ name, arguments string }
	type streak struct {
		result   string
		evidence []dialog.Span
		calls    int
	}
	streaks, read := map[request]*streak{}, 0
	for _, call := range f.Linked.Calls {
		for ; read < call.Message; read++ {
			if f.Dialog.Messages[read].Role == dialog.User && len(streaks) > 0 {
				streaks = map[request]*streak{}
			}
		}
		if call.Result < 0 || f.Dialog.Messages[call.Message].Role != dialog.Bot {
			continue
		}
		key, answer := request{call.Name, canonical(call.Arguments)}, f.Dialog.Messages[call.Result]
		if result := answer.Error + canonical(answer.Text); streaks[key] == nil || streaks[key].result != result {
			streaks[key] = &streak{result: result, evidence: []dialog.Span{f.whole(call.Message), f.whole(call.Result)}}
		}
		if s := streaks[key]; s.calls+1 >= loopsFrom {
			found = append(found, suspicion{name: fault.ToolLoop, confidence: 1, claim: f.whole(call.Message), evidence: s.evidence, working: []string{call.Name, strconv.Itoa(s.calls + 1)}, proven: true})
		}
		streaks[key].calls++
	}
	return found
}}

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
