package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
)

// quotedColumns is how much of a user's message the fix list quotes.
const quotedColumns = 120

// scenariosNamed is how many of its scenarios a row names.
const scenariosNamed = 5

// keyPrefix is as much of a session_key as `show` needs to tell dialogs apart.
const keyPrefix = 12

type fixWords struct {
	title, intro, empty     string
	header                  []string
	allDialogs, noScenario  string
	scope, reproduce, fault string
	pattern, toolPattern    string
	of                      func(fault.Fault) fault.Words
}

var (
	englishFixes = fixWords{
		"Fix list", "Priority is 100 × reach × reproduction rate × business risk.", "No check found a fault.",
		[]string{"scenario", "fault", "trigger", "scope", "how to reproduce", "suggested fix", "priority"},
		"all dialogs", "no scenario",
		"%s of %s dialogs (%s); reach %s; risk %v", "Replay dialog %s up to “%s”; the fault is at message %d. Run: %s", "%s (%s)",
		". In %s of %s incidents the bot says the like of “%s”", ". The tool is %s",
		func(f fault.Fault) fault.Words { return f.En },
	}
	chineseFixes = fixWords{
		"修复清单", "优先级 = 100 × 覆盖面 × 复现率 × 业务风险。", "各项检查均未发现问题。",
		[]string{"场景", "问题", "触发条件", "影响范围", "复现方法", "修复建议", "优先级"},
		"全部对话", "未标场景",
		"%[2]s 段对话中的 %[1]s 段（%[3]s）；覆盖面 %[4]s；风险 %[5]v", "重放对话 %s，直到“%s”；问题在第 %d 条消息。运行：%s", "%s（%s）",
		"。%[2]s 起事件中有 %[1]s 起的回复类似“%[3]s”", "。涉及工具 %s",
		func(f fault.Fault) fault.Words { return f.Zh },
	}
)

func fixWordsIn(lang string) fixWords {
	if lang == "zh" {
		return chineseFixes
	}
	return englishFixes
}

// FixTable is the fix list as plain text, under a header row.
func FixTable(s *summary.Summary, lang string) [][]string {
	words := fixWordsIn(lang)
	rows, kinds := [][]string{words.header}, s.Kinds()
	for _, fix := range s.Fixes {
		f, _ := kinds.ByName(fix.Fault)
		about, rate, example := words.of(f), fix.Reproduction, fix.Example
		rows = append(rows, []string{
			words.scenarios(fix), words.named(f), about.Trigger + words.patternOf(fix),
			fmt.Sprintf(words.scope, display.Number(*rate.Count), display.Number(rate.Cases), summary.Share.Value(rate), summary.Share.Spell(fix.Reach), fix.Risk),
			fmt.Sprintf(words.reproduce, example.SessionID, display.Clip(example.UserText, quotedColumns), example.Message, showCommand(s, example.Ref)),
			about.Fix, strconv.FormatFloat(fix.Priority, 'f', 2, 64),
		})
	}
	return rows
}

// named gives a fault's title and name, which are the same for a team's rule.
func (w fixWords) named(f fault.Fault) string {
	if title := w.of(f).Title; title != f.Name {
		return fmt.Sprintf(w.fault, title, f.Name)
	}
	return f.Name
}

func (w fixWords) scenarios(fix summary.Fix) string {
	if fix.Scenario == "" && len(fix.Scenarios) == 1 && fix.Reach == 1 {
		return w.allDialogs
	}
	var names []string
	for _, name := range fix.Scenarios[:min(len(fix.Scenarios), scenariosNamed)] {
		names = append(names, cmp.Or(name, w.noScenario))
	}
	if more := len(fix.Scenarios) - len(names); more > 0 {
		names = append(names, "+"+strconv.Itoa(more))
	}
	return strings.Join(names, ", ")
}

func (w fixWords) patternOf(fix summary.Fix) string {
	if p := fix.Pattern; p != nil {
		return fmt.Sprintf(w.pattern, display.Number(p.Incidents), display.Number(fix.Incidents), display.Clip(p.Text, quotedColumns))
	} else if fix.Tool != "" {
		return fmt.Sprintf(w.toolPattern, display.Clip(fix.Tool, idColumns))
	}
	return ""
}

var plainPath = regexp.MustCompile(`^[\pL\pN_./:-]+$`)

// showCommand names the dialog by its key: an id comes from the log, and has no place in a shell's command.
func showCommand(s *summary.Summary, ref summary.Ref) string {
	dir := s.Runs[ref.Run].Dir
	if !plainPath.MatchString(dir) {
		dir = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	return "dialogeval show " + dir + " " + ref.SessionKey[:min(keyPrefix, len(ref.SessionKey))]
}

func writeFixesMarkdown(w io.Writer, s *summary.Summary, lang string) error {
	words := fixWordsIn(lang)
	body := words.empty + "\n"
	if len(s.Fixes) > 0 {
		body = words.intro + "\n\n" + display.MarkdownTable(FixTable(s, lang))
	}
	_, err := fmt.Fprintf(w, "# %s\n\n%s", words.title, body)
	return err
}

func writeFixesCSV(w io.Writer, s *summary.Summary, lang string) error {
	rows := FixTable(s, lang)
	for _, row := range rows[1:] {
		for i, cell := range row {
			row[i] = display.Cell(cell)
		}
	}
	// Without a byte-order mark, Excel reads Chinese in the system's legacy encoding.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(rows)
}
