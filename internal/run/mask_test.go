package run

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

func rowsOf(t *testing.T, job Job, d dialog.Dialog) store.Dialog {
	t.Helper()
	masker, err := job.masker()
	must(t, err)
	rows, err := job.score(t.Context(), []entry{{File: "log\xff", Dialog: d}}, masker)
	must(t, err)
	return rows[0]
}

// Only the first message marks the number as a phone's. The reply is also its finding's explanation.
func TestEveryFieldIsMasked(t *testing.T) {
	const number = "5550132"
	d := dialog.Dialog{ID: "a", Meta: map[string]string{"caller": number, number: "seen"}, Messages: []dialog.Message{
		{Role: dialog.User, Text: "My phone number is " + number, Intent: "call " + number, ExpectedIntent: "ring " + number},
		{Role: dialog.Bot, Text: "Noted: " + number, Error: number + " is busy", ToolCalls: []dialog.ToolCall{{Arguments: `{"to":"` + number + `"}`}}},
	}}
	job := newJob(t)
	for noMask, want := range map[bool]int{false: 0, true: 10} {
		job.NoMask = noMask
		stored, err := json.Marshal(rowsOf(t, job, d))
		must(t, err)
		if got := strings.Count(string(stored), number); got != want {
			t.Errorf("with --no-mask=%t the number is stored %d times, want %d: %s", noMask, got, want, stored)
		}
	}
}

func TestPersonalIDsAndFileNamesAreMasked(t *testing.T) {
	masker, err := newJob(t).masker()
	must(t, err)
	for logged, want := range map[string]string{"13812345678": "***********#", "ann@example.com": "***@*******.***#", "order-1042": "order-1042"} {
		d := dialog.Dialog{ID: logged, Messages: []dialog.Message{{Role: dialog.Bot, Text: "Hello"}}}
		rows, err := newJob(t).score(t.Context(), []entry{{File: "logs/13900001111.jsonl", Dialog: d}}, masker)
		must(t, err)
		if strings.HasSuffix(want, "#") {
			want += store.KeyOf(d).String()[:keyInID]
		}
		if r := rows[0]; r.Session.SessionID != want || r.Messages[0].SessionID != want || r.Findings[0].SessionID != want || r.Session.Source != "logs/***********.jsonl" {
			t.Errorf("%s is stored as %+v", logged, r)
		}
	}
}

func TestStoredTextIsUTF8OfTheSameLength(t *testing.T) {
	job := newJob(t)
	job.NoMask = true
	rows := rowsOf(t, job, dialog.Dialog{ID: "\xff", Messages: []dialog.Message{{Role: dialog.Bot, Text: "a\xff\xfeb"}}})
	if got := rows.Messages[0].Text; got != "a\uFFFD\uFFFDb" {
		t.Errorf("text %q", got)
	}
	if all := rows.Session.Source + rows.Session.SessionID + rows.Findings[0].SessionID + rows.Findings[0].Explanation; !utf8.ValidString(all) {
		t.Errorf("stored %q", all)
	}
}
