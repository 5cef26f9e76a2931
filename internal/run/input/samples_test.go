package input

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"dialogeval/internal/lang"
	"dialogeval/internal/modeltest"
	"dialogeval/pipeline/dialog"
)

type expectedDialog struct {
	ID       string
	Messages []struct {
		Role, Text string
		Time       time.Time
	}
	ToolCalls []struct {
		Name              string
		Arguments, Result any
	} `json:"tool_calls"`
}

func TestEveryFormatGivesTheExpectedDialogs(t *testing.T) {
	dir := modeltest.Shared(t, "formats")
	lines, err := os.ReadFile(filepath.Join(dir, "expected.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	var want []expectedDialog
	for line := range strings.Lines(string(lines)) {
		want = append(want, expectedDialog{})
		if err := json.Unmarshal([]byte(line), &want[len(want)-1]); err != nil {
			t.Fatal(err)
		}
	}
	for name, carries := range map[string]string{
		"openai-chat.jsonl": "call result", "openai-chat-parts.jsonl": "call result", "anthropic-messages.jsonl": "call result",
		"sharegpt.json": "call result", "rows.jsonl": "time result", "rows.csv": "time result", "rasa-trackers.jsonl": "time",
		"langfuse-traces.jsonl": "", "langfuse-blob-export.jsonl": "call result", "otel-genai.json": "call result",
		"openinference.json": "call result", "tau-bench.json": "call result", "tau2-results.json": "time call result",
		"deepeval-turns.jsonl": "call result", "history-response.jsonl": "",
	} {
		t.Run(name, func(t *testing.T) {
			records, err := collect(t, Options{}, filepath.Join(dir, name))
			if err != nil || len(records) != len(want) {
				t.Fatal(sketch(records, err))
			}
			for i, record := range records {
				compare(t, record.Dialog, want[i], carries)
			}
			if t.Failed() {
				t.Log(sketch(records, nil))
			}
		})
	}
}

func compare(t *testing.T, got dialog.Dialog, want expectedDialog, carries string) {
	t.Helper()
	rows := slices.DeleteFunc(slices.Clone(got.Messages), func(m dialog.Message) bool { return m.Role == dialog.System })
	next := func() (m dialog.Message) {
		if len(rows) > 1 {
			m = rows[1]
			rows = slices.Delete(rows, 1, 2)
		}
		return m
	}
	sameJSON := func(text string, want any) bool {
		var value any
		return json.Unmarshal([]byte(text), &value) == nil && reflect.DeepEqual(value, want)
	}
	call, callID := want.ToolCalls[0], ""
	if strings.Contains(carries, "call") {
		m := next()
		if len(m.ToolCalls) != 1 || m.Role != dialog.Bot || m.Text != "" || m.ToolCalls[0].Name != call.Name || !sameJSON(m.ToolCalls[0].Arguments, call.Arguments) {
			t.Fatalf("the call is %+v", m)
		}
		callID = m.ToolCalls[0].ID
	}
	if strings.Contains(carries, "result") {
		if m := next(); m.Role != dialog.Tool || m.ToolCallID != callID || !sameJSON(m.Text, call.Result) {
			t.Errorf("the result is %+v", m)
		}
	}
	if got.ID != want.ID || len(rows) != len(want.Messages) {
		t.Fatalf("got %s with %d messages, want %s with %d", got.ID, len(rows), want.ID, len(want.Messages))
	}
	for i, m := range want.Messages {
		role := map[string]dialog.Role{"user": dialog.User, "assistant": dialog.Bot}[m.Role]
		if rows[i].Role != role || rows[i].Text != m.Text || strings.Contains(carries, "time") && !rows[i].Time.Equal(m.Time) {
			t.Errorf("message %d is %+v, want %+v", i, rows[i], m)
		}
	}
}

func TestRealLogsGiveTheirCounts(t *testing.T) {
	type counts = map[string]int
	for name, want := range map[string]counts{
		"tau-bench-gpt-4o-airline.json.gz": {
			"dialogs": 200, "ids": 200, "solved": 84, "unsolved": 116, "user": 1490, "bot with text": 1380, "bot with text and call": 90, "bot without text": 1074,
			"tool": 1164, "tool without text": 92, "stop": 147, "bare marker": 29, "transfers": 48, "ends on tool": 51, "reuses a call id": 49,
		},
		"tau-bench-airline-flat-text.jsonl": {"dialogs": 19, "ids": 19, "bot without text": 98},
		"tau2-airline-results.json.gz":      {"dialogs": 5, "solved": 1, "unsolved": 4, "user": 25, "bot with text": 26, "tool": 27, "bare marker": 1},
		"tau2-telecom-results.json":         {"dialogs": 1, "messages": 28, "solved": 1, "tool": 9, "user calls": 5},
		"langfuse-langgraph.trace.json":     {"dialogs": 1, "messages": 4, "user": 1, "bot calls": 1, "tool": 1, "bot with text": 1},
		"langfuse-otel-genai.trace.json":    {"dialogs": 1, "system": 1, "user": 1, "bot calls": 1, "tool": 1, "bot with text": 1},
		"rasa-moodbot-tracker.json":         {"dialogs": 1, "messages": 3, "user": 3},
		"sharegpt-glaive-zh.json":           {"dialogs": 200, "ids": 200, "user": 367, "bot with text": 369, "bot without text": 216, "tool": 218},
		"shopbot-zh.jsonl":                  {"dialogs": 10, "messages": 24},
		"pyarrow-messages.parquet":          {"dialogs": 20, "ids": 20, "user": 40, "bot": 20},
	} {
		t.Run(name, func(t *testing.T) {
			records, err := collect(t, Options{}, modeltest.Shared(t, "logs/"+name))
			if err != nil {
				t.Fatal(err)
			}
			got := tally(records)
			want["rejected"] = 0
			for what, n := range want {
				if got[what] != n {
					t.Errorf("%s: got %d, want %d", what, got[what], n)
				}
			}
		})
	}
}

func tally(records []Record) map[string]int {
	n, ids := map[string]int{}, map[string]bool{}
	count := func(what string, holds bool) {
		if holds {
			n[what]++
		}
	}
	for _, r := range records {
		if count("rejected", r.Err != nil); r.Err != nil {
			continue
		}
		d, calls, reused, transfers := r.Dialog, map[string]bool{}, false, false
		for _, m := range d.Messages {
			role := string(m.Role)
			n["messages"]++
			n[role]++
			n[role+" calls"] += len(m.ToolCalls)
			count(role+" with text", m.Text != "")
			count(role+" without text", m.Text == "")
			count(role+" with text and call", m.Text != "" && m.ToolCalls != nil)
			count("stop", m.Role == dialog.User && strings.Contains(m.Text, "###STOP###"))
			count("bare marker", m.Text != "" && lang.Spoken(m.Text) == "")
			for _, call := range m.ToolCalls {
				reused, transfers = reused || calls[call.ID], transfers || call.Name == "transfer_to_human_agents"
				calls[call.ID] = true
			}
		}
		n["dialogs"]++
		count("ids", !ids[d.ID])
		ids[d.ID] = true
		count("solved", deref(d.Solved))
		count("unsolved", d.Solved != nil && !*d.Solved)
		count("transfers", transfers)
		count("reuses a call id", reused)
		count("ends on tool", d.Messages[len(d.Messages)-1].Role == dialog.Tool)
	}
	return n
}
