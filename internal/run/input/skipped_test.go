package input

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASkippedLogIsToldFromANote(t *testing.T) {
	for name, c := range map[string]struct {
		content string
		want    bool
	}{
		"chats.txt":            {smallChat, true},
		"export":               {smallTable, true},
		"gbk.txt":              {"session_id,role,text\na,user,\xcd\xcb\xbf\xee\n", true},
		"chats.jsonl.bz2":      {"BZh9", true},
		"night.zip":            {"PK", true},
		"chats.jsonl.tmp":      {`{"id":`, true},
		"transcripts.txt":      {strings.Repeat("Customer: hello\n", 1<<17), true},
		"_late/chats.jsonl":    {smallChat, true},
		"_notes/todo.txt":      {"Ask Sam for the export.", false},
		"notes.txt":            {"Exported on Monday, by hand.\nAsk Sam.\n", false},
		"export.sh":            {"#!/bin/sh\ncurl -o chats.jsonl \"$URL\"\n", false},
		"chats.jsonl.sha256":   {"5b1e  chats.jsonl\n", false},
		"nothing-yet.json.tmp": {"", false},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		skipped, _, _ := strings.Cut(name, "/")
		if got := MayHoldDialogs(t.Context(), filepath.Join(dir, skipped), Options{}); got != c.want {
			t.Errorf("%s may hold dialogs: %v, want %v", name, got, c.want)
		}
	}
}
