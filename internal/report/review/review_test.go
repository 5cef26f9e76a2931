package review

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const monday = `{"format_version": 1,
"marks": [
 {"finding_id": "f1", "name": "re-ask", "session_key": "k", "message": 1, "verdict": "real"},
 {"finding_id": "f2", "name": "off-topic", "session_key": "k", "message": 1, "verdict": "unsure", "note": "看不出"},
 {"session_key": "k", "message": 0, "verdict": "false_alarm"}],
"dialogs": [{"session_key": "k", "messages": [{"role": "user", "text": "whole"}, {"role": "bot", "text": "b"}]}]}`

func write(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "review.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLaterFileWins(t *testing.T) {
	tuesday := "\ufeff" + `{"format_version": 1, "marks": [{"finding_id": "f1", "session_key": "k", "message": 1, "verdict": "false_alarm"}]}`
	set, err := Load(write(t, monday), write(t, tuesday))
	if err != nil {
		t.Fatal(err)
	}
	if set.Len() != 3 || set.Finding("f1").Verdict != FalseAlarm || set.Finding("f2").Note != "看不出" || set.Reply("k", 0).Verdict != FalseAlarm {
		t.Errorf("marks = %+v", set.Marks())
	}
	if set.Reply("k", 1).Verdict != "" || (Set{}).Finding("f1").Verdict != "" {
		t.Error("an unmarked case has a verdict")
	}
	if d, _ := set.Dialog("k"); d.Messages[0].Text != "whole" {
		t.Errorf("the first file's dialog is lost: %+v", d)
	}
}

func TestBadFiles(t *testing.T) {
	for content, want := range map[string]string{
		``:                                      "not a review file",
		`{"id": "a"}` + "\n" + `{"id": "b"}`:    "not a review file",
		`{"format_version": 1, "release": "x"}`: "not a review file",
		`{"format_version": 3, "marks": {}}`:    "format version 3, and this release reads up to 2",
		monday[:150]:                            "line 4: unexpected end",
		strings.Replace(monday, `"bot"`, `"Bot"`, 1):                                    `dialog 1, message 1: unknown role "Bot"`,
		strings.Replace(monday, `"message": 1`, `"message": null`, 1):                   "mark 1: message 0 is not the bot's",
		strings.Replace(monday, `"re-ask"`, `"no-reply"`, 1):                            "mark 1: message 1 is not the user's",
		strings.Replace(monday, `"real"`, `"real", "by": "llm"`, 1):                     `mark 1: by "llm"; want person or model`,
		strings.Replace(monday, `"message": 0`, `"name": "off-topic", "message": 0`, 1): "mark 3: message 0 is not the bot's",
		strings.Replace(monday, `"real"`, `"yes"`, 1):                                   `mark 1: unknown verdict "yes"`,
		strings.Replace(monday, `"off-topic"`, `"offtopic"`, 1):                         `mark 2: unknown fault "offtopic"`,
		strings.Replace(monday, `"message": 0`, `"message": 2`, 1):                      "mark 3: its dialog has no message 2",
		strings.Replace(monday, `"message": 0`, `"message": "0"`, 1):                    "line 5: marks.message cannot be a string",
	} {
		path := write(t, content)
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), path+": "+want) {
			t.Errorf("Load(%q) = %v, want %q", content, err, want)
		}
	}
}
