package tagger

import "testing"

func TestLaterRowsOfDataAreLeftOut(t *testing.T) {
	const start = "Two trains fit:\n1. Train 40\n   - Leaves: 09:10\n   - Fare: $31\n"
	for name, c := range map[string]struct{ more, kept string }{
		"items":     {"2. Train 52\n   - Class: first\nWhich one?", "Which one?"},
		"table":     {"| 52 | 11:40 |\n| 60 | 13:05 |", ""},
		"chinese":   {"- 票价：31元\n请选择。", "请选择。"},
		"questions": {"- Is seat 12 all right?\n", "- Is seat 12 all right?\n"},
		"steps":     {"2. Open the app and sign in.\n", "2. Open the app and sign in.\n"},
		"prose":     {"Note: you should have read the 2 notices.", "Note: you should have read the 2 notices."},
	} {
		if got := withoutLaterRows(start + c.more); got != start+c.kept {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
