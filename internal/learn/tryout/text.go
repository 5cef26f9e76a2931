package tryout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
)

const (
	keyPrefix    = 12
	textColumns  = 240
	toolsColumns = 1000
)

// Text lists up to shown matches of each kind for each rule.
func (t *Trial) Text(shown int) string {
	parts := []string{fmt.Sprintf("Tried on %s of the run's %s. Each row has the confidence, the dialog, the message and the text.\n",
		display.Number(t.dialogs), display.Count(t.total, "dialog"))}
	for _, o := range t.rules {
		parts = append(parts, o.headline(t.dialogs)+"\n"+t.unknownTools(o)+o.lists(shown))
	}
	if slices.ContainsFunc(t.rules, func(o *outcome) bool { return o.byExample }) {
		parts = append(parts, "Copy a wrong match into the rule's unlike, and a true near miss into its like.\n")
	}
	return strings.Join(parts, "\n")
}

func (o *outcome) headline(dialogs int) string {
	if !o.enabled {
		return o.Name + ": switched off"
	}
	text := o.Name + ": not run"
	if o.checked > 0 {
		text = fmt.Sprintf("%s: %s in %s of %s (%s)", o.Name, display.Count(o.findings, "finding"), display.Number(o.hit),
			display.Count(o.checked, "dialog"), summary.Share.Spell(float64(o.hit)/float64(o.checked)))
	}
	why := "the engine does not read their language"
	switch {
	case o.checked == dialogs:
		return text
	case o.Subject == fault.Calls:
		why = "they call no such tool, lost a row, or are in a third language"
	case o.NoEnglish:
		why = "English dialogs need an English example under like"
	}
	return fmt.Sprintf("%s; %s not checked: %s", text, display.Count(dialogs-o.checked, "dialog"), why)
}

// unknownTools points out a misspelt tool, with which a rule finds nothing, or every call.
func (t *Trial) unknownTools(o *outcome) (text string) {
	called := slices.Sorted(maps.Keys(t.tools))
	for _, pattern := range []string{o.Call, o.NeedsCall} {
		if pattern != "" && o.enabled && len(called) > 0 && !slices.ContainsFunc(called, fault.ToolsNamed(pattern)) {
			text += fmt.Sprintf("  No tool that these dialogs call is named %s. They call: %s\n", display.Line(pattern), display.Clip(strings.Join(called, ", "), toolsColumns))
		}
	}
	return text
}

func (o *outcome) lists(shown int) string {
	all := slices.SortedFunc(maps.Values(o.matches), func(a, b *match) int {
		return cmp.Or(cmp.Compare(b.confidence, a.confidence), b.times-a.times, cmp.Compare(a.text, b.text))
	})
	found := slices.IndexFunc(all, func(m *match) bool { return m.confidence < o.threshold })
	if found < 0 {
		found = len(all)
	}
	surest := min(shown, found)
	if !o.byExample {
		return list("Commonest", all[:surest])
	}
	return list("Surest", all[:surest]) + list("Most doubtful", all[max(surest, found-shown):found]) +
		list(fmt.Sprintf("Near misses, below the threshold of %v", o.threshold), all[found:min(len(all), found+shown)])
}

func list(title string, matches []*match) string {
	if len(matches) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("  " + title + "\n")
	for _, m := range matches {
		fmt.Fprintf(&text, "    %.2f  %.*s %3d  %s", m.confidence, keyPrefix, m.sessionKey, m.message, display.Clip(m.text, textColumns))
		if m.times > 1 {
			fmt.Fprintf(&text, "  (%d times)", m.times)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
