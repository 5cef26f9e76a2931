package simcheck

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/lang"
	"dialogeval/internal/report/summary"
)

var languageNames = map[string]string{lang.English: "English", lang.Chinese: "Chinese"}

// section is one check of one language, as the terminal shows it.
type section struct {
	Title string
	// Tables have their header as the first row.
	Tables [][][]string
	Notes  []string
}

func (r *Result) sections() (all []section) {
	for _, lang := range slices.Sorted(maps.Keys(r.Languages)) {
		l, name := r.Languages[lang], languageNames[lang]
		if name == "" {
			continue
		}
		if l.Levels == nil {
			all = append(all, section{Title: name + ": levels", Notes: []string{"Not checked: no user message has a target_level."}})
		} else {
			all = append(all, l.Levels.section(name))
		}
		if c := l.Counterfactuals; c != nil {
			all = append(all, section{Title: name + ": counterfactuals, " + display.Count(c.Groups, "group"), Tables: [][][]string{stepTable(c.Steps)}})
		}
		all = append(all, l.realismSection(name))
	}
	return all
}

func (l *Levels) section(language string) section {
	means := [][]string{{"target", "messages", "measured anger (95% interval)"}}
	confusion := [][]string{{"target", "measured as 0", "1", "2", "3", "4", "5", "|", "scorer alone 0", "1", "2", "3", "4", "5"}}
	for level, mean := range l.Means {
		if mean.Cases == 0 {
			continue
		}
		means = append(means, []string{strconv.Itoa(level), display.Number(mean.Cases), spell(&mean, "%.2f", 1)})
		confusion = append(confusion, slices.Concat([]string{strconv.Itoa(level)}, shares(l.Confusion[level]), []string{"|"}, shares(l.ScorerConfusion[level])))
	}
	s := section{Title: language + ": levels", Tables: [][][]string{means, stepTable(l.Steps), confusion}}
	s.Notes = []string{
		fmt.Sprintf("Rank correlation %s: %s.", spell(&l.Correlation.Measure, "%.2f", 1), l.Correlation.Verdict),
		`"Scorer alone" is how it reads held-out text of each level: confusion up to that is its own, not the simulator's.`,
	}
	return s
}

func shares(counts [levelCount]int) []string {
	total := 0
	for _, n := range counts {
		total += n
	}
	cells := slices.Repeat([]string{"-"}, levelCount)
	for i, n := range counts {
		if n > 0 {
			cells[i] = fmt.Sprintf("%.0f%%", 100*float64(n)/float64(total))
		}
	}
	return cells
}

func stepTable(steps []Step) [][]string {
	rows := [][]string{{"levels", "rise (90% interval)", "verdict", ""}}
	for _, s := range steps {
		why := s.Why
		if p := s.Paired; p != nil && s.Rise != nil {
			why += fmt.Sprintf("; higher in %d of %d groups, p = %.2g", p.Rose, p.Groups, p.P)
		}
		rise := summary.Measure{Value: s.Rise, Low: s.Low, High: s.High}
		rows = append(rows, []string{fmt.Sprintf("%d to %d", s.From, s.To), spell(&rise, "%+.2f", 1), string(s.Verdict), why})
	}
	return rows
}

func (l *Language) realismSection(language string) section {
	rows := [][]string{{"rate", "simulated (95% interval)", "real", "differs", "limit"}}
	var notes []string
	for _, t := range l.Realism {
		format, scale, differs, limit := "%.1f%%", 100.0, t.Differs, ""
		if t.Name == "length" {
			format, scale = "%.1f", 1
		}
		if t.Differs != "" {
			notes = append(notes, fmt.Sprintf("For %s, add to the prompt: %s", t.Name, t.Suggestion))
			if !enough(t.Real) {
				differs += " than a rule of thumb"
			}
		}
		if t.Limit != nil {
			limit = string(t.Verdict)
		}
		rows = append(rows, []string{t.Name, spell(&t.Simulated, format, scale), spell(t.Real, format, scale), differs, limit})
	}
	if c := l.Classifier; c != nil {
		split := map[string]string{"runs": "the first real run from the others", "halves": "the two halves of the real run"}[c.RealSplit]
		notes = append(notes, fmt.Sprintf("A style classifier tells simulated from real at AUC %s, and %s at %s. "+
			"Topic alone lifts it, so read the rates first.",
			spell(&summary.Measure{Value: c.AUC}, "%.2f", 1), split, spell(&summary.Measure{Value: c.RealAgainstReal}, "%.2f", 1)))
	}
	return section{Title: language + ": realism, " + display.Count(l.Dialogs, "dialog"), Tables: [][][]string{withoutEmptyColumns(rows)}, Notes: notes}
}

func withoutEmptyColumns(rows [][]string) [][]string {
	for column := len(rows[0]) - 1; column > 1; column-- {
		if slices.ContainsFunc(rows[1:], func(row []string) bool { return row[column] != "" && row[column] != unmeasured }) {
			continue
		}
		for i := range rows {
			rows[i] = slices.Delete(rows[i], column, column+1)
		}
	}
	return rows
}

const unmeasured = "n/a"

func spell(m *summary.Measure, format string, scale float64) string {
	switch {
	case m == nil || m.Value == nil:
		return unmeasured
	case m.Low == nil || m.High == nil:
		return fmt.Sprintf(format, *m.Value*scale)
	}
	return fmt.Sprintf(format+" ("+format+" to "+format+")", *m.Value*scale, *m.Low*scale, *m.High*scale)
}

// Text is the result for a terminal.
func (r *Result) Text() string {
	var out strings.Builder
	for _, s := range r.sections() {
		out.WriteString(s.Title + "\n")
		for _, table := range s.Tables {
			out.WriteString(display.Table("  ", table) + "\n")
		}
		for _, note := range s.Notes {
			out.WriteString("  " + note + "\n")
		}
		if len(s.Notes) > 0 {
			out.WriteString("\n")
		}
	}
	fmt.Fprintf(&out, "verdict: %s\n", r.Verdict)
	for _, reason := range r.Reasons {
		out.WriteString("  " + reason + "\n")
	}
	for _, language := range slices.Sorted(maps.Keys(r.Languages)) {
		var off []string
		for _, t := range r.Languages[language].Realism {
			if t.Differs != "" && t.Limit == nil {
				off = append(off, t.Name)
			}
		}
		if len(off) > 0 {
			fmt.Fprintf(&out, "  %s: unlike real users, and held to no limit: %s\n", language, strings.Join(off, ", "))
		}
	}
	return out.String() + r.spotCheckText()
}
