// Package dialogtest reads the dialogs that tests are written in.
package dialogtest

import (
	"cmp"
	"os"
	"strings"
	"testing"

	"dialogeval/pipeline/dialog"
)

// Marked is a dialog with the marks of each message, such as the faults that it must have.
type Marked struct {
	dialog.Dialog
	Marks [][]string
}

// Parse reads dialogs that blank lines part. A line is a role, or "call", then any marks, " | " and the text,
// in which ⏎ is a line break. A line that starts with # is a comment, and a dialog's first one is its ID.
func Parse(text string) (all []Marked) {
	for block := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		var d Marked
		for line := range strings.SplitSeq(block, "\n") {
			if comment, ok := strings.CutPrefix(strings.TrimSpace(line), "# "); ok {
				d.ID = cmp.Or(d.ID, comment)
				continue
			}
			head, said, _ := strings.Cut(line, " |")
			fields, said := strings.Fields(head), strings.ReplaceAll(strings.TrimPrefix(said, " "), "⏎", "\n")
			m := dialog.Message{Role: dialog.Role(fields[0]), Text: said}
			if fields[0] == "call" {
				name, arguments, _ := strings.Cut(said, " ")
				m = dialog.Message{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{{Name: name, Arguments: arguments}}}
			}
			d.Messages, d.Marks = append(d.Messages, m), append(d.Marks, fields[1:])
		}
		if len(d.Messages) > 0 {
			all = append(all, d)
		}
	}
	return all
}

// One reads a single dialog.
func One(text string) dialog.Dialog { return Parse(text)[0].Dialog }

// Read parses a file.
func Read(t testing.TB, path string) []Marked {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return Parse(string(content))
}
