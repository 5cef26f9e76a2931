//go:build cgo

package pipeline_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/dialogtest"
	"dialogeval/internal/fault"
)

// Each line of the file is a verdict, a question, the result of a lookup and a reply.
// A fifth field gives the reason why the checks are known to get the line wrong.
func TestAReplyMayPutAToolResultInItsOwnWords(t *testing.T) {
	content, err := os.ReadFile("../testdata/lookups.txt")
	if err != nil {
		t.Fatal(err)
	}
	scorer := newScorer(t, "")
	for line := range strings.Lines(string(content)) {
		part := strings.Split(strings.TrimSpace(line), " | ")
		d := dialogtest.Parse(fmt.Sprintf("user | %s\ncall | get_details {}\ntool | %s\nbot | %s", part[1], part[2], part[3]))[0].Dialog
		if found := names(score(t, scorer, d)[0]); len(part) > 4 {
			t.Logf("known error; found %v in: %s", found, line)
		} else if slices.ContainsFunc(found, fault.Untrue) != (part[0] == "untrue") {
			t.Errorf("found %v in: %s", found, line)
		}
	}
}
