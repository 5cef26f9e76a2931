package check

import (
	"regexp"
	"slices"
	"strings"

	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// machinery is what no customer should see, by the name of its explanation.
var machinery = []struct {
	reason string
	// marks are characters of which a match has one, so that most replies need no search.
	marks string
	*regexp.Regexp
}{
	{"raw-call", "<[{", regexp.MustCompile(`</?(tool_call|function_call|function=|invoke)[^>]{0,60}>|\[/?(TOOL_CALLS|INST)\]|<\|\w+\|>|\{\s*["'](name|action|tool|function)["']\s*:\s*["'][\w.-]+["']\s*,\s*["'](arguments|parameters|args|action_input)["']`)},
	{"raw-call", ":", regexp.MustCompile(`(?m)^\s*(Action Input|Action):\s*(\{|[a-z]+(_[a-z]+)+\b)`)},
	{"raw-json", "{", regexp.MustCompile(`\{\s*"[\w .-]{1,40}"\s*:\s*("|\d|\[|\{|true|false|null)`)},
	{"unfilled-slot", "{%", regexp.MustCompile(`\{\{\s*[\pL_][\pL\d_. ]{0,30}\}\}|\$?\{[\pL_][\pL\d_.]{2,30}\}|%\(\w+\)[sd]`)},
	{"stack-trace", ":[(", regexp.MustCompile(`Traceback \(most recent call last\)|(?m)^\s+at [\w.$<>]+ ?\(.*:\d+(:\d+)?\)|\[object Object\]|^\s*(\w+\.)*[A-Z]\w+(Exception|Error): `)},
}

var (
	fencedCode = regexp.MustCompile("(?s)```.*?(```|$)|`[^`\n]+`")
	// technical words show a user who may well want code.
	technical = lang.Words("checks", "technical")
)

var malformedReply = &check{name: fault.MalformedReply, supports: anyDialog, find: func(f *Facts) (found []suspicion) {
	wantsCode := false
	for i, m := range f.Dialog.Messages {
		if m.Role == dialog.User && !wantsCode {
			wantsCode = strings.Contains(m.Text, "{") || slices.ContainsFunc(f.Texts[i].Sentences, func(s lang.Sentence) bool { return technical().In(s.Tokens, "any") })
		}
		if reading := f.Read.Messages[i]; reading == nil || !reading.IsReply {
			continue
		}
		// In a text that explains code, and does not merely hold it, only a call is machinery.
		explainsCode := wantsCode || len(lang.TermsOf(lang.Tokens(fencedCode.ReplaceAllString(m.Text, "")))) > 0 && fencedCode.MatchString(m.Text)
		for _, kind := range machinery {
			if !strings.ContainsAny(m.Text, kind.marks) || explainsCode && kind.reason != "raw-call" {
				continue
			}
			if at := kind.FindStringIndex(m.Text); at != nil {
				if kind.reason != "unfilled-slot" {
					at[1] = len(m.Text)
				}
				found = append(found, suspicion{name: fault.MalformedReply, confidence: 1, claim: spanOf(i, m.Text, at), reason: kind.reason, proven: true})
				break
			}
		}
		if last := f.Texts[i].Sentences; len(last) > 1 && breaksOff(last[len(last)-2], last[len(last)-1]) {
			found = append(found, suspicion{name: fault.MalformedReply, confidence: 1, claim: dialog.Span{Message: i, Start: last[len(last)-1].Start, End: last[len(last)-1].End}, reason: "cut-off", proven: true})
		}
	}
	return found
}}

// dangling words can end no sentence.
var dangling = lang.Words("checks", "dangling")

// breaksOff says whether a writer who ends sentences with a mark has stopped in the middle of one.
func breaksOff(before, last lang.Sentence) bool {
	word, _ := dangling().Before(last.Tokens, len(last.Tokens))
	return word != "" && !last.Item && before.Tokens[len(before.Tokens)-1].Class == lang.Mark
}
