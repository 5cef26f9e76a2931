package report

import (
	"slices"
	"strconv"

	"dialogeval/internal/display"
	"dialogeval/internal/report/summary"
)

// column shows one metric for each group of a breakdown.
type column struct{ title, metric string }

var (
	dialogColumns = []column{
		{"any fault", summary.AnyFault}, {"calmed", summary.EmotionConvergence}, {"completed", summary.TaskCompletion},
		{"placebo", summary.Placebo}, {"solved", summary.SolvedRate},
	}
	messageColumns = []column{
		{"score", summary.MeanScore}, {"intent right", summary.IntentAccuracy}, {"confidence", summary.IntentConfidence},
		{"fallback", summary.FallbackRate}, {"P50", summary.LatencyP50}, {"P95", summary.LatencyP95}, {"errors", summary.ErrorRate},
	}
)

// measured leaves out the columns for which the log has nothing.
func measured(s *summary.Summary, columns []column) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return s.Metrics[c.metric].Value == nil })
}

func titles(header []string, columns []column) []string {
	for _, c := range columns {
		header = append(header, c.title)
	}
	return header
}

func cells(row []string, columns []column, metrics map[string]summary.Measure) []string {
	for _, c := range columns {
		metric, _ := summary.MetricByName(c.metric, nil)
		row = append(row, brief(metric.Unit, metrics[c.metric]))
	}
	return row
}

// brief spells a value and, for a rate, its counts.
func brief(unit summary.Unit, m summary.Measure) string {
	if m.Count == nil {
		return unit.Value(m)
	}
	return unit.Value(m) + " (" + strconv.Itoa(*m.Count) + "/" + strconv.Itoa(m.Cases) + ")"
}

func levelsText(s *summary.Summary) string {
	columns := measured(s, messageColumns)
	rows := [][]string{append(titles([]string{"Level", "messages", "faulty answers"}, columns), "commonest fault")}
	for _, l := range s.Levels {
		if l.UserMessages > 0 {
			row := []string{strconv.Itoa(l.Level), display.Number(l.UserMessages), brief(summary.Share, l.Faulty)}
			rows = append(rows, append(cells(row, columns, l.Metrics), commonestFault(s, l)))
		}
	}
	if len(rows) == 1 {
		return ""
	}
	return "By the anger of the user's message\n" + display.Table(indent, rows)
}

func commonestFault(s *summary.Summary, l summary.Level) string {
	commonest, most := "-", 0
	for _, name := range s.Kinds().Names() {
		if count := l.Faults[name].Count; count != nil && *count > most {
			commonest, most = name, *count
		}
	}
	return commonest
}

func groupsText(s *summary.Summary, key string, groups []summary.Group) string {
	columns := measured(s, slices.Concat(dialogColumns, messageColumns))
	rows := [][]string{titles([]string{"", "dialogs"}, columns)}
	for _, g := range groups {
		rows = append(rows, cells([]string{display.Clip(g.Value, idColumns), display.Number(g.Outcomes.Dialogs)}, columns, g.Metrics))
	}
	return "By " + display.Line(key) + "\n" + display.Table(indent, rows)
}

func breakdownsText(s *summary.Summary, by []string) string {
	var parts []string
	for _, b := range s.Breakdowns {
		if slices.Contains(by, b.Key) || b.Key == "concurrency" && len(b.Groups) > 1 {
			parts = append(parts, groupsText(s, b.Key, b.Groups))
		}
	}
	return paragraphs(parts...)
}

func runsText(s *summary.Summary) string {
	if len(s.Runs) < 2 {
		return ""
	}
	var groups []summary.Group
	for _, run := range s.Runs {
		groups = append(groups, summary.Group{Value: run.Dir, Figures: run.Figures})
	}
	return groupsText(s, "run", groups)
}
