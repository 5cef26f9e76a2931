package tagger

import (
	"regexp"
	"strings"
)

// rowsRead are enough to tell what a list is about.
const rowsRead = 3

// dataRow is a row of a table, or a short list item with a label or a figure. A question is never one.
var dataRow = regexp.MustCompile(`^\s*(\|.*\||([-*•]|\d{1,2}[.)、]) +([^:：?？]{1,40}[:：][^?？]{0,70}|[^?？]{0,30}\d[^?？]{0,30}))\s*$`)

// withoutLaterRows leaves out all but the first rows of data in a reply. They can be most of its tokens, and say
// nothing of its tone or its aim. The rules, the judge and the word overlaps still see every row.
func withoutLaterRows(s string) string {
	if strings.Count(s, "\n") < rowsRead {
		return s
	}
	var kept strings.Builder
	rows := 0
	for line := range strings.Lines(s) {
		isRow := dataRow.MatchString(line)
		if rows += count(isRow); !isRow || rows <= rowsRead {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
