package learn

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"dialogeval/internal/fault"
	"dialogeval/internal/score/taught"
)

func table(out *strings.Builder, rows [][]string) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(w, strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	_ = w.Flush() // a Builder does not fail
}

// Text is the agreement as a table.
func (a Agreement) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %d labelled dialogs\n", a.Name, a.Dialogs)
	rows := [][]string{{"label", "statistic", "value", "count", "95% interval"}}
	for _, f := range a.Figures {
		value, interval := "-", "-"
		if f.Value != nil {
			value = fmt.Sprintf("%.3f", *f.Value)
		}
		if f.Interval != nil {
			interval = fmt.Sprintf("%.2f to %.2f", f.Interval[0], f.Interval[1])
		}
		rows = append(rows, []string{f.Label, f.Statistic, value, fmt.Sprint(f.Count), interval})
	}
	table(&out, rows)
	for _, note := range a.Notes {
		fmt.Fprintln(&out, "note:", note)
	}
	return out.String()
}

// Text says what became of each setting, and what to do next.
func (c Calibration) Text() string {
	var out strings.Builder
	rows := [][]string{{"setting", "labels", "error now", "error fitted", "gain", "result"}}
	counts := map[Decision]int{}
	for _, f := range c.Fits {
		counts[f.Decision]++
		row := []string{f.Key, fmt.Sprint(f.Labels), "-", "-", "-", string(f.Decision)}
		if f.Decision != TooFew {
			row[2], row[3], row[4] = fmt.Sprintf("%.3f", f.Before), fmt.Sprintf("%.3f", f.After), fmt.Sprintf("%+.3f", f.Before-f.After)
		}
		if f.Decision == Changed {
			row[5] += " from " + spell(f.From) + " to " + spell(f.To)
		}
		rows = append(rows, row)
	}
	if len(c.Fits) > 0 {
		table(&out, rows)
		out.WriteString("\n")
	}
	c.writeTaught(&out)
	if c.Labels < MinLabels {
		fmt.Fprintf(&out, "Too few labels: %d messages have one, and fitting needs %d. No weight or threshold was changed.\n", c.Labels, MinLabels)
		return out.String()
	}
	fmt.Fprintf(&out, "%d labelled messages; %d of %d settings changed. Errors and gains are for each label, cross-validated by dialog.\n", c.Labels, counts[Changed], len(c.Fits))
	if len(c.Fits)+len(c.Taught) == 0 {
		out.WriteString("None of these labels bears on a setting; `anger` has no fixed scale, so give `level` instead.\n")
	} else if counts[TooFew] > 0 {
		fmt.Fprintf(&out, "A setting needs %d labels that bear on it: true cases, or suspected ones.\n", minPerSetting)
	}
	return out.String()
}

func (c Calibration) writeTaught(out *strings.Builder) {
	if len(c.Taught) == 0 {
		return
	}
	rows := [][]string{{"fault", "false alarms that go", "real findings that stay", "missed faults"}}
	for _, o := range c.Taught {
		name := o.Family
		if name == fault.Contradiction {
			name = "false statements"
		}
		rows = append(rows, []string{name, fmt.Sprintf("%d of %d", o.Gone, o.FalseAlarms), fmt.Sprintf("%d of %d", o.Real-o.Lost, o.Real), fmt.Sprint(o.Missed)})
	}
	table(out, rows)
	learnt := fmt.Sprintf("Learnt the cleared wordings and the missed faults only; more needs %d marked findings, and a gain on them", taught.LeastFindings)
	if c.Generalised {
		learnt = "Learnt the cleared wordings, the missed faults, and what false alarms look like"
	}
	fmt.Fprintf(out, "%s.\nEach finding above is judged by the marks on other dialogs.\n\n", learnt)
}

func spell(values []float64) string {
	if len(values) == 1 {
		return fmt.Sprint(values[0])
	}
	return fmt.Sprint(values)
}
