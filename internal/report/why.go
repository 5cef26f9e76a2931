package report

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"dialogeval/internal/display"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

// rowsShown is how many drivers, topics and tools a terminal shows.
const rowsShown = 8

var metricWords = map[string]string{summary.SolvedRate: "Solved", summary.AnyFault: "Dialogs with a fault", summary.EmotionConvergence: "Calmed"}

func writeTopics(ctx context.Context, w io.Writer, s *summary.Summary) error {
	writer := store.NewWriter[summary.TopicRow](w)
	err := s.EachTopicRow(ctx, func(row summary.TopicRow) error {
		_, err := writer.Write([]summary.TopicRow{row})
		return err
	})
	return errors.Join(err, writer.Close())
}

// whyText says in a sentence how the run differs from its baseline, and why.
func whyText(s *summary.Summary) string {
	w := s.Why
	if w == nil {
		return ""
	}
	text := "Against " + display.Line(w.Baseline)
	if w.BaselineRuns > 1 {
		text += " and " + display.Count(w.BaselineRuns-1, "other run")
	}
	text += ": " + whySentence(s) + ".\n"
	if len(w.Ungrouped) > 0 {
		text += "Topics were not compared: " + display.Line(w.Ungrouped[0]) + " has no request vectors. Score its logs again with the default method.\n"
	}
	return text
}

func whySentence(s *summary.Summary) string {
	w := s.Why
	if w.Metric == "" {
		return "nothing changed beyond noise"
	}
	metric, _ := summary.MetricByName(w.Metric, s.Kinds())
	from, to := metric.Unit.Value(s.Baseline.Measure(w.Metric)), metric.Unit.Value(s.Measure(w.Metric))
	if !w.Explained {
		return fmt.Sprintf("%s went from %s to %s", w.Metric, from, to)
	}
	moved := fmt.Sprintf("%s %s %s points", metricWords[w.Metric], map[bool]string{true: "rose", false: "fell"}[w.Change > 0], points(w.Change))
	if len(w.Drivers) == 0 {
		return moved + "; no topic, tool or meta value stands out"
	}
	if !w.AddsUp {
		moved = fmt.Sprintf("%s went from %s to %s", metricWords[w.Metric], from, to)
	}
	for i, at := range w.Drivers {
		switch d := s.Drivers[at]; {
		case !w.AddsUp:
			moved += fmt.Sprintf("; %s points from %s", signedPoints(d.Effect), cause(d))
		case i == 0:
			moved += fmt.Sprintf("; %s come from %s", points(d.Effect), cause(d))
		default:
			moved += fmt.Sprintf("; %s from %s", points(d.Effect), cause(d))
		}
	}
	return moved
}

func points(change float64) string {
	if size := 100 * math.Abs(change); size < 9.95 {
		return fmt.Sprintf("%.1f", size)
	}
	return fmt.Sprintf("%.0f", 100*math.Abs(change))
}

func signedPoints(change float64) string { return fmt.Sprintf("%+.1f", 100*change) }

func cause(d summary.Driver) string {
	if way, ok := map[string]string{summary.MoreTraffic: "more", summary.LessTraffic: "less"}[d.Cause]; ok {
		return fmt.Sprintf("%s traffic in %s (%s → %s of the dialogs)", way, driverName(d), summary.Share.Value(d.TrafficBefore), summary.Share.Value(d.TrafficNow))
	}
	return fmt.Sprintf("%s (%s → %s)", driverName(d), d.Before.Basis(), d.Now.Basis())
}

func driverName(d summary.Driver) string {
	name := display.Clip(d.Name, idColumns)
	switch d.By {
	case summary.ByTopic:
		return "“" + name + "”"
	case summary.ByTool:
		return "tool " + name
	}
	return display.Clip(d.By, idColumns) + " = " + name
}

// shortTable shows the first rows of a list.
func shortTable[T any](title string, list []T, header []string, cells func(T) []string) string {
	if len(list) == 0 {
		return ""
	}
	if len(list) > rowsShown {
		title += fmt.Sprintf(": the first %d of %d; summary.json has all", rowsShown, len(list))
	}
	rows := [][]string{header}
	for _, item := range list[:min(len(list), rowsShown)] {
		rows = append(rows, cells(item))
	}
	return title + "\n" + display.Table(indent, rows)
}

func driversText(s *summary.Summary) string {
	header := []string{"", "metric", "baseline", "now", "points", "by its rate", "by its traffic"}
	return shortTable("Drivers", s.Drivers, header, func(d summary.Driver) []string {
		return []string{driverName(d), d.Metric, brief(summary.Share, d.Before), brief(summary.Share, d.Now), signedPoints(d.Effect), signedPoints(d.FromRate), signedPoints(d.FromTraffic)}
	})
}

func topicsText(s *summary.Summary) string {
	return shortTable("Topics", s.Topics, []string{"", "dialogs", "any fault", "angry", "solved"}, func(t summary.Topic) []string {
		return []string{display.Clip(t.Name, idColumns), display.Number(t.Dialogs), brief(summary.Share, t.AnyFault), brief(summary.Share, t.Angry), brief(summary.Share, t.Solved)}
	})
}

func toolsText(s *summary.Summary) string {
	return shortTable("Tools", s.Tools, []string{"", "calls", "failures", "loops"}, func(t summary.Tool) []string {
		return []string{display.Clip(t.Name, idColumns), display.Number(t.Calls), display.Number(t.Failures), display.Number(t.Loops)}
	})
}
