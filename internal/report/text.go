package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/report/summary"
)

const (
	indent = "  "
	// textColumns is how much of a message a terminal shows, and idColumns how much of an id or a meta value.
	textColumns = 96
	idColumns   = 40
)

// Closing is the summary that ends `score`.
func Closing(s *summary.Summary) string {
	return paragraphs(readText(s), scoresText(s), worstText(s), metricsText(s), faultsText(s), incidentsText(s, 3))
}

// Text is the longer summary of `report`, with the breakdowns by level, by concurrency and by the meta keys in by.
func Text(s *summary.Summary, by []string) string {
	return paragraphs(readText(s), whyText(s), driversText(s), scoresText(s), worstText(s), metricsText(s), faultsText(s),
		topicsText(s), toolsText(s), levelsText(s), breakdownsText(s, by), runsText(s), incidentsText(s, 10))
}

func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func readText(s *summary.Summary) string {
	c := s.Counts
	text := fmt.Sprintf("Read %s%s: %s, %s rejected", display.Count(c.Dialogs, "dialog"), tallied(s.Languages), display.Count(c.Messages, "message"), display.Count(c.Rejected, "record"))
	if c.Duplicates > 0 {
		text += ", " + display.Count(c.Duplicates, "exact copy") + " left out"
	}
	text += fmt.Sprintf("\nScored %s; %s unscored%s\n", display.Count(c.Replies, "reply"), display.Count(c.Unscored, "message"), tallied(s.UnscoredReasons))
	if unanswered := s.Outcomes.RiskUnanswered; unanswered > 0 {
		text += "ACT NOW: in " + display.Count(unanswered, "dialog") + ", a risk message got neither care nor a transfer\n"
	}
	gaps := s.Gaps()
	if gaps.Unanswered.Exact() > 0 {
		text += "Unanswered: in " + gaps.Unanswered.Basis() + " dialogs, a request got no reply\n"
	}
	if gaps.Unchecked.Exact() > 0 {
		text += "Unchecked: most checks did not run on " + gaps.Unchecked.Basis() + " dialogs\n"
	}
	return text
}

// tallied spells the commonest few of some counts, in brackets.
func tallied(counts map[string]int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	if len(names) == 0 {
		return ""
	}
	for i, name := range names {
		names[i] = display.Clip(name, idColumns) + ": " + display.Number(counts[name])
	}
	if len(names) > 4 {
		names = append(names[:4], "…")
	}
	return " (" + strings.Join(names, ", ") + ")"
}

func scoresText(s *summary.Summary) string {
	d, tail := s.Scores, s.Tail
	if d.Replies == 0 {
		return "No reply has a score.\n"
	}
	text := fmt.Sprintf("Scores\n%s%g |%s| 1\n", indent, d.Bins[0].From, sparkline(d.Bins))
	text += fmt.Sprintf("%smin %.3f   p5 %.3f   p25 %.3f   median %.3f   p75 %.3f   max %.3f   mean %.3f\n", indent, *d.Min, *d.P5, *d.P25, *d.Median, *d.P75, *d.Max, *d.Mean)
	text += fmt.Sprintf("%sThe worst %s: %s, up to a score of %.4f", indent, percent(tail.Share), display.Count(tail.Count, "reply"), *tail.Cut)
	if tail.Ties > 1 {
		text += fmt.Sprintf("; %s tie at that cut, and the tail holds %s of them", display.Number(tail.Ties), display.Number(tail.TiesKept))
	}
	return text + "\n"
}

func sparkline(bins []summary.Bin) string {
	steps := []rune(" ▁▂▃▄▅▆▇█")
	tallest := slices.MaxFunc(bins, func(a, b summary.Bin) int { return a.Count - b.Count }).Count
	var line []rune
	for _, b := range bins {
		line = append(line, steps[(b.Count*(len(steps)-1)+tallest-1)/tallest])
	}
	return string(line)
}

func worstText(s *summary.Summary) string {
	if len(s.Tail.Worst) == 0 {
		return ""
	}
	text := "Worst replies\n"
	for _, in := range s.Tail.Worst {
		text += fmt.Sprintf("%s%.3f  %s", indent, *in.Score, place(s, in))
		if in.Fault != "" {
			text += "  " + display.Line(in.Fault)
		}
		text += "\n" + quoted("user", in.UserText) + quoted("bot", in.BotText)
	}
	return text
}

func incidentsText(s *summary.Summary, limit int) string {
	text, shown := "", 0
	for _, in := range s.Incidents {
		if in.Kind == summary.KindLowScore || shown == limit {
			break
		}
		shown++
		text += fmt.Sprintf("%s%2d. %s (%s)  %s", indent, shown, display.Line(cmp.Or(in.Fault, in.Kind)), display.Line(in.Severity), place(s, in))
		if len(in.Findings) > 1 {
			text += ", " + display.Count(len(in.Findings), "finding")
		}
		text += "\n" + quoted("user", in.UserText) + quoted("bot", in.BotText) + fmt.Sprintf("%9swhy:  %s\n", "", display.Clip(in.Explanation, 3*textColumns))
	}
	if shown == 0 {
		return ""
	}
	return "Most harmful incidents\n" + text + indent + "To read the first: " + display.Line(showCommand(s, s.Incidents[0].Ref)) + "\n"
}

func place(s *summary.Summary, in summary.Incident) string {
	text := fmt.Sprintf("dialog %s, message %d", display.Clip(in.SessionID, idColumns), in.Message)
	if len(s.Runs) > 1 {
		text = display.Line(s.Runs[in.Run].Dir) + ", " + text
	}
	return text
}

func quoted(label, text string) string {
	if text == "" {
		return ""
	}
	return fmt.Sprintf("%9s%-5s %s\n", "", label+":", display.Clip(text, textColumns))
}

// alwaysShown is how many of summary.Metrics are shown even without cases.
const alwaysShown = 3

func metricsText(s *summary.Summary) string {
	o := s.Outcomes
	if o.Dialogs == 0 {
		return ""
	}
	rows := [][]string{withBaseline(s, "Metric", "value", "cases", "95% interval")}
	for i, metric := range summary.Metrics {
		if m := s.Metrics[metric.Name]; m.Value != nil {
			rows = append(rows, measureRow(s, metric.Name, metric, m))
		} else if metric.Name == summary.RiskDetection && o.RiskDismissed > 0 {
			rows = append(rows, []string{metric.Name, "no cases, once the review's false alarms are left out"})
		} else if i < alwaysShown || metric.Name == summary.RiskDetection {
			rows = append(rows, []string{metric.Name, "no cases: " + metric.NoCases})
		}
	}
	text := fmt.Sprintf("Outcomes of %s: %s angry, %s of them calmed; %s solved, %s handed off", display.Count(o.Dialogs, "dialog"),
		display.Number(o.Angry), display.Number(o.Calmed), display.Number(o.Solved), display.Number(o.HandedOff))
	if o.Inferred > 0 {
		text += "; the outcome of " + display.Number(o.Inferred) + " is inferred"
	}
	if o.Unknown > 0 {
		text += "; the outcome of " + display.Number(o.Unknown) + " is unknown"
	}
	return text + "\n" + display.Table(indent, rows)
}

func faultsText(s *summary.Summary) string {
	if s.Outcomes.Dialogs == 0 {
		return ""
	}
	header := append(withBaseline(s, "Fault", "rate", "dialogs", "95% interval"), "incidents")
	if s.Review != nil {
		header = append(header, "precision by review")
	}
	rows := [][]string{header}
	for _, name := range s.Kinds().Names() {
		f := s.Faults[name]
		if f.Value == nil {
			rows = append(rows, []string{name, "not run"})
			continue
		}
		row := append(measureRow(s, name, summary.FaultMetric(name), f.Measure), display.Number(f.Incidents))
		if s.Review != nil && s.Review.Precision[name].Value != nil {
			precision := s.Review.Precision[name]
			row = append(row, summary.Share.Value(precision)+" ("+precision.Basis()+")")
		}
		rows = append(rows, row)
	}
	title := "Faults"
	if s.Review != nil {
		title += ", without " + display.Count(s.Review.Dismissed, "finding") + " that the review dismissed"
	}
	return title + "\n" + display.Table(indent, rows)
}

func withBaseline(s *summary.Summary, header ...string) []string {
	if s.Baseline != nil {
		return append(header, "baseline")
	}
	return header
}

func measureRow(s *summary.Summary, label string, metric summary.Metric, m summary.Measure) []string {
	row := []string{label, metric.Unit.Value(m), m.Basis(), metric.Unit.Interval(m)}
	if s.Baseline == nil {
		return row
	}
	before := metric.Unit.Value(s.Baseline.Measure(metric.Name))
	for _, change := range s.Changes {
		if change.Metric == metric.Name && change.Verdict != summary.WithinNoise {
			before += ", now " + strings.ToUpper(change.Verdict)
		}
	}
	return append(row, before)
}
