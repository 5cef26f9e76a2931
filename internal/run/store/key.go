package store

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"dialogeval/pipeline/dialog"
)

// Key is a session_key: a hash of a dialog's id and content.
type Key [16]byte

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// KeyOf hashes a dialog's id and content. Users keep keys and finding ids in
// their review files, so a log must give the same key in every release: a field
// adds to the hash only when it is set, and source ids, feedback and tools never do.
func KeyOf(d dialog.Dialog) Key {
	hash := sha256.New()
	put := func(name, value string) {
		if value != "" {
			_, _ = fmt.Fprintf(hash, "%s %d ", name, len(value))
			_, _ = io.WriteString(hash, value)
		}
	}
	put("id", d.ID)
	put("solved", spell(d.Solved))
	if d.GaveUp {
		put("gave_up", "true")
	}
	for _, name := range slices.Sorted(maps.Keys(d.Meta)) {
		put("meta", name)
		put("value", d.Meta[name])
	}
	for _, m := range d.Messages {
		put("message", "("+string(m.Role))
		put("text", m.Text)
		if !m.Time.IsZero() {
			put("time", m.Time.UTC().Format(time.RFC3339Nano))
		}
		for _, call := range m.ToolCalls {
			put("call", "("+call.ID)
			put("name", call.Name)
			put("arguments", call.Arguments)
		}
		put("tool_call_id", m.ToolCallID)
		if m.Context {
			put("context", "true")
		}
		put("target_level", spell(m.TargetLevel))
		put("latency_ms", spell(m.LatencyMS))
		put("error", m.Error)
		put("intent", m.Intent)
		put("expected_intent", m.ExpectedIntent)
		put("intent_confidence", spell(m.IntentConfidence))
	}
	return Key(hash.Sum(nil))
}

func spell[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

// findingID leaves out the explanation and the spans, which may change with the
// models. Nth tells apart several findings of one fault on one message.
func findingID(sessionKey string, message int, name string, nth int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s %d", sessionKey, message, name, nth))
	return hex.EncodeToString(sum[:10])
}
