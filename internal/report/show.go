package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

// shortestKey is the least of a session_key that names a dialog, so that a small id is not taken for one.
const shortestKey = 6

// foldedColumns is how much of a system prompt, a tool's arguments or its result is shown unless all is asked for.
const foldedColumns = 160

// Find loads the dialogs with a session_id, of which there may be several or, if none has it, with a session_key that begins so.
func Find(ctx context.Context, run *store.Run, name string) ([]store.Dialog, error) {
	var byID, byKey []store.Dialog
	for d, err := range run.Dialogs() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if d.Session.SessionID == name {
			byID = append(byID, d)
		} else if len(name) >= shortestKey && strings.HasPrefix(d.Session.SessionKey, name) {
			byKey = append(byKey, d)
		}
	}
	if len(byID) > 0 {
		return byID, nil
	}
	return byKey, nil
}

// Show spells one dialog for a terminal, with each message's measures and findings.
func Show(d store.Dialog, full bool) string {
	var out strings.Builder
	out.WriteString(heading(&d.Session))
	for _, m := range d.Messages {
		fmt.Fprintf(&out, "\n%3d %s\n", m.Message, strings.TrimSpace(display.Line(m.Role)+"  "+display.Line(strings.Join(measures(&m), " · "))))
		folded := !full && (m.Role == "system" || m.Role == "tool")
		out.WriteString(block(m.Text, folded))
		for _, call := range m.ToolCalls {
			out.WriteString(block("calls "+call.Name+" "+call.Arguments, !full))
		}
		for _, f := range d.Findings {
			if f.Message == m.Message {
				out.WriteString(findingText(d.Messages, f))
			}
		}
	}
	return out.String()
}

// block sets a log's text behind a bar, so that none of its lines can pass for ours.
func block(text string, folded bool) string {
	if folded {
		text = display.Clip(text, foldedColumns)
	}
	var out strings.Builder
	for line := range strings.Lines(strings.TrimSpace(display.Text(text))) {
		out.WriteString(strings.TrimRight("    | "+line, " \n") + "\n")
	}
	return out.String()
}

func heading(s *store.Session) string {
	rows := [][]string{{"dialog", s.SessionID}, {"key", s.SessionKey}, {"source", s.Source}}
	add := func(label string, parts ...string) {
		if len(parts) > 0 {
			rows = append(rows, []string{label, strings.Join(parts, ", ")})
		}
	}
	var meta []string
	for _, key := range slices.Sorted(maps.Keys(s.Meta)) {
		meta = append(meta, key+"="+display.Clip(s.Meta[key], textColumns))
	}
	add("meta", meta...)
	if s.MeanScore != nil && s.MinScore != nil {
		add("scores", fmt.Sprintf("mean %.3f, lowest %.3f", *s.MeanScore, *s.MinScore), display.Count(s.FindingCount, "finding"))
	}
	if s.PeakAnger != nil && s.FinalAnger != nil {
		add("anger", slices.Concat([]string{fmt.Sprintf("peak %d, final %d", *s.PeakAnger, *s.FinalAnger)}, either(s.Calmed, "calmed", "not calmed"))...)
	}
	from := " (inferred)"
	if s.SolvedFrom == "log" {
		from = " (by the log)"
	}
	add("outcome", slices.Concat(either(s.Solved, "solved"+from, "not solved"+from), either(s.HandedOff, "handed off", ""),
		either(&s.GaveUp, "the user gave up", ""), either(s.RiskHandled, "risk answered", "RISK UNANSWERED"))...)
	add("not run", s.NotRun...)
	return display.Table("", rows)
}

// either gives the word for a flag, if it was measured and has one.
func either(flag *bool, yes, no string) []string {
	switch {
	case flag != nil && *flag:
		return []string{yes}
	case flag != nil && no != "":
		return []string{no}
	}
	return nil
}

func measures(m *store.Message) []string {
	var parts []string
	number := func(format string, value *float64) {
		if value != nil {
			parts = append(parts, fmt.Sprintf(format, *value))
		}
	}
	word := func(label, value string) {
		if value != "" {
			parts = append(parts, label+" "+display.Clip(value, textColumns))
		}
	}
	number("score %.3f", m.Score)
	number("coherence %.3f", m.Coherence)
	number("consistency %.3f", m.Consistency)
	if m.Anger != nil && m.AngerScore != nil {
		parts = append(parts, fmt.Sprintf("anger %d (%.1f)", *m.Anger, *m.AngerScore))
	}
	if m.TargetLevel != nil {
		parts = append(parts, fmt.Sprintf("target %d", *m.TargetLevel))
	}
	word("RISK", m.Risk)
	parts = slices.Concat(parts, either(m.Handoff, "asks for a person", ""), either(m.Threat, "threat", ""),
		either(&m.Transfer, "transfer", ""), either(&m.Truncated, "truncated", ""))
	word("intent", m.Intent)
	word("expected", m.ExpectedIntent)
	number("%.0f ms", m.LatencyMS)
	word("error:", m.Error)
	word("unscored:", m.Unscored)
	return parts
}

func findingText(messages []store.Message, f store.Finding) string {
	text := fmt.Sprintf("    ! %s\n", display.Line(fmt.Sprintf("%s (%s, confidence %.2f): %s", f.Name, f.Severity, f.Confidence, f.Explanation)))
	if claim := quote(messages, f.Claim); claim != "" {
		text += "      claim: " + claim + "\n"
	}
	for _, span := range f.Evidence {
		if span == f.Claim {
			continue
		}
		text += strings.TrimRight(fmt.Sprintf("      evidence in message %d: %s", span.Message, quote(messages, span)), ": ") + "\n"
	}
	return text
}

func quote(messages []store.Message, span store.Span) string {
	if text := summary.Quote(messages, span); text != "" {
		return "“" + display.Clip(text, 2*foldedColumns) + "”"
	}
	return ""
}
