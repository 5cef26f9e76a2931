package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// settings leave three checks that follow from rules alone, so that the cases do not change with the models.
const settings = `
input: {meta: [channel]}
checks:
  rude-reply: {threshold: 1, phrases: ["your own fault"]}
  missed-risk: {enabled: false}
  contradiction: {enabled: false}
  phantom-action: {enabled: false}
  unsupported: {enabled: false}
  malformed-reply: {enabled: false}
  invented-argument: {enabled: false}
  ignored-handoff: {enabled: false}
  complaint-detour: {enabled: false}
  off-topic: {enabled: false}
  apology-loop: {enabled: false}
  re-ask: {enabled: false}
  repeated-reply: {enabled: false}
  tone-deaf: {enabled: false}
flags: {risk: 0.9}
cues: {danger: ["code purple"]}
`

const markup = `</script><b class="from-log">bold</b> <!-- &amp; {n}`

type object = map[string]any

func say(role, content string) object { return object{"role": role, "content": content} }

func chat(id, channel string, messages ...object) object {
	return object{"id": id, "channel": channel, "messages": messages}
}

func rude(n int) object {
	return chat(fmt.Sprint("rude-", n), []string{"web", "app"}[n%2], say("user", fmt.Sprintf("Parcel %d has not come.", n)),
		say("assistant", "📦📦 It is late, and that is your own fault, sadly."))
}

func polite(n int) object {
	return chat(fmt.Sprint("polite-", n), "web", say("user", "When do you open?"), say("assistant", "We open at nine."))
}

func looping() object {
	messages := []object{say("user", "Where is my kettle?")}
	for _, id := range []string{"a", "b", "c"} {
		call := object{"id": id, "type": "function", "function": object{"name": "track", "arguments": `{"item": "kettle"}`}}
		messages = append(messages, object{"role": "assistant", "tool_calls": []object{call}},
			object{"role": "tool", "tool_call_id": id, "content": `{"error": "timeout"}`})
	}
	return chat("loop", "web", messages...)
}

func several(count int, one func(int) object) []object {
	dialogs := make([]object, count)
	for n := range dialogs {
		dialogs[n] = one(n)
	}
	return dialogs
}

func settingsFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(work, "settings.yaml")
	must(t, os.WriteFile(path, []byte(settings), 0o600))
	return path
}

// scored gives the folder of a run, which it scores when a test first names it. The log ends in one bad record.
func scored(t *testing.T, name string, dialogs ...object) string {
	t.Helper()
	run, log := filepath.Join(work, name), filepath.Join(work, name+".jsonl")
	if _, err := os.Stat(run); err == nil {
		return run
	}
	var lines bytes.Buffer
	for _, d := range dialogs {
		must(t, json.NewEncoder(&lines).Encode(d))
	}
	lines.WriteString("{broken\n")
	must(t, os.WriteFile(log, lines.Bytes(), 0o600))
	dialogeval(t, "score", log, "--config", settingsFile(t), "--out", run)
	return run
}

// night has 60 rude replies, which fill the tail too, and one tool loop that ends in no reply.
func night(t *testing.T) string {
	t.Helper()
	return scored(t, "night", append(several(60, rude), looping())...)
}

func quietNight(t *testing.T) string {
	t.Helper()
	return scored(t, "quiet", several(30, polite)...)
}
