package learn

import (
	"reflect"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/modeltest"
	"dialogeval/internal/run/input"
)

const clean = `{"labels": {"solved": 1}, "messages": [{"role": "user", "content": "hi", "labels": {"level": 2, "risk": 1, "handoff": 0}},` +
	` {"role": "assistant", "content": "no", "labels": {"faults": ["off-topic"], "unsure": ["re-ask"]}}]}`

func TestSpellingsOfLabels(t *testing.T) {
	want := read(t, clean)[0].Examples
	e := want[0]
	if _, judged := e.Labels[1].Faults["re-ask"]; judged || !e.Labels[1].Faults["off-topic"] || *e.Labels[0].Level != 2 || !*e.Solved {
		t.Fatalf("labels = %+v", e)
	}
	if e.Dialog.Solved != nil || len(e.Dialog.Meta) > 0 {
		t.Errorf("a label reached the dialog: %+v", e.Dialog)
	}
	for _, variant := range []string{
		"\ufeff\r\n" + clean + "\r\n\r\n",
		"[\n" + clean + "\n]\n",
		strings.NewReplacer(`"level": 2`, `"Level": "2.0"`, `"risk": 1`, `"risk": "danger"`, `"handoff": 0`, `"handoff": false, "threat": null, "anger": "N/A"`,
			`["off-topic"]`, `"Off_Topic"`, `"solved": 1`, `"solved": "Yes"`).Replace(clean),
	} {
		if got := read(t, variant)[0].Examples; !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngives %+v", variant, got)
		}
	}
}

func TestBadSets(t *testing.T) {
	for content, want := range map[string]string{
		``: "nothing to compare with",
		`{"premise": "a", "hypothesis": "b", "label": "neutral"}`:                         ":1: this is a set of sentence pairs",
		`{"messages": [{"role": "user", "content": "a", "labels": {"satisfaction": 1}}]}`: "labels that are not used: satisfaction",
		clean + "\n\n" + clean[:50]: ":3: want a JSON object",
		clean + "\n}\n" + clean:     ":2: a bracket closes nothing",
		clean + "\n" + strings.Replace(clean, `"level": 2`, `"level": 6`, 1):          `:2: message 0: label level is "6"`,
		strings.Replace(clean, "off-topic", "boring", 1):                              `message 1: label faults is "boring"`,
		strings.Replace(clean, `"handoff": 0`, `"handoff": 0.5`, 1):                   `label handoff is "0.5"; want 0 or 1`,
		`{"format_version": 1, "marks": [{"session_key": "k", "verdict": "unsure"}]}`: "no mark to use",
		`{"format_version": 7, "marks": []}`:                                          "format version 7",
	} {
		if _, err := Read([]string{write(t, "set.jsonl", content)}, input.Options{}, fault.All); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", content, err, want)
		}
	}
}

func TestMarksBecomeLabels(t *testing.T) {
	set := read(t, `{"format_version": 1, "marks": [
		{"finding_id": "a", "name": "re-ask", "session_key": "k", "message": 1, "verdict": "real"},
		{"finding_id": "b", "name": "tone-deaf", "session_key": "k", "message": 1, "verdict": "false_alarm"},
		{"session_key": "k", "message": 2, "verdict": "false_alarm"},
		{"session_key": "k", "message": 0, "verdict": "real"},
		{"session_key": "k", "message": 1, "verdict": "unsure"},
		{"session_key": "cut", "message": 0, "verdict": "real"}],
	"dialogs": [{"session_key": "k", "messages": [{"role": "user"}, {"role": "bot", "tool_calls": [{"name": "refund"}]}, {"role": "bot"}]}]}`)[0]
	want := []Labels{{Risk: new(true)}, {Faulty: new(true), Faults: map[string]bool{"re-ask": true, "tone-deaf": false}}, {Faulty: new(false)}}
	if len(set.Examples) != 1 || !reflect.DeepEqual(set.Examples[0].Labels, want) || len(set.Notes) != 2 || !set.Reviewed {
		t.Fatalf("set = %+v", set)
	}
	if calls := set.Examples[0].Dialog.Messages[1].ToolCalls; len(calls) != 1 || calls[0].Name != "refund" {
		t.Errorf("tool calls = %+v", calls)
	}
}

func TestAMarkOnAMissingReplyIsNoLabelOfRisk(t *testing.T) {
	set := read(t, `{"format_version": 1, "marks": [{"finding_id": "a", "name": "no-reply", "session_key": "k", "message": 0, "verdict": "real"}],
	"dialogs": [{"session_key": "k", "messages": [{"role": "user", "text": "Where is it?"}]}]}`)[0]
	if got, want := set.Examples[0].Labels, []Labels{{Faults: map[string]bool{"no-reply": true}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("labels = %+v", got)
	}
}

func TestReadsPublishedShapes(t *testing.T) {
	for name, want := range map[string]int{"service-zh": 130, "tau": 37, "fed": 187, "psysuicide": 325} {
		sets, err := Read([]string{modeltest.Shared(t, "data/"+name+".dev.jsonl.gz")}, input.Options{}, fault.All)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(sets[0].Examples); got != want {
			t.Errorf("%s has %d labelled dialogs, want %d", name, got, want)
		}
	}
}
