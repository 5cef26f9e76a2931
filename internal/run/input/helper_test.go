package input

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dialogeval/internal/config"
)

// collect gives each warning as a record with a warning for its error, where it came.
func collect(tb testing.TB, o Options, files ...string) ([]Record, error) {
	tb.Helper()
	var records []Record
	o.OnWarning = func(file string, number int, reason string) {
		records = append(records, Record{File: file, Number: number, Err: warning(reason)})
	}
	for record, err := range Read(tb.Context(), files, o) {
		if err != nil {
			return records, err
		}
		records = append(records, record)
	}
	return records, nil
}

type warning string

func (w warning) Error() string { return string(w) }

// readText reads a log from standard input under a config's text.
func readText(tb testing.TB, settings, log string) ([]Record, error) {
	tb.Helper()
	c, err := config.Parse([]byte(settings))
	if err != nil {
		tb.Fatal(err)
	}
	return collect(tb, Options{Config: c.Input, Stdin: strings.NewReader(log)}, "-")
}

func write(tb testing.TB, dir, name, content string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// sketch writes each record on a line: its id, the messages that it has and what else is set.
func sketch(records []Record, fatal error) string {
	var lines []string
	for _, r := range records {
		if errors.As(r.Err, new(warning)) {
			lines = append(lines, fmt.Sprintf("warning %d: %v", r.Number, r.Err))
			continue
		} else if r.Err != nil {
			lines = append(lines, fmt.Sprintf("rejected %d: %v", r.Number, r.Err))
			continue
		}
		d := r.Dialog
		line := d.ID
		note := func(set bool, format string, args ...any) {
			if set {
				line += fmt.Sprintf(format, args...)
			}
		}
		note(d.Meta != nil, " %v", d.Meta)
		note(d.Solved != nil, " solved=%v", deref(d.Solved))
		note(d.GaveUp, " gave-up")
		note(r.Extra != nil, " extra=%v", r.Extra)
		note(r.OutcomeUnknown, " outcome-unknown")
		note(d.Incomplete, " incomplete")
		note(d.Tools != nil, " tools=%v", d.Tools)
		for _, m := range d.Messages {
			note(true, " | %s:%s", m.Role, strings.ReplaceAll(m.Text, "\n", `\n`))
			note(m.Media, " (media)")
			note(m.Feedback != "", " feedback=%s", m.Feedback)
			note(m.Context, " (context)")
			note(m.ToolCalls != nil, "%v", m.ToolCalls)
			note(m.ToolCallID != "", " for=%s", m.ToolCallID)
			note(m.TargetLevel != nil, " level=%v", deref(m.TargetLevel))
			note(m.LatencyMS != nil, " ms=%v", deref(m.LatencyMS))
			note(m.Error != "", " error=%s", m.Error)
			note(m.Intent != "", " intent=%s/%v/%s", m.Intent, deref(m.IntentConfidence), m.ExpectedIntent)
		}
		lines = append(lines, line)
	}
	if fatal != nil {
		lines = append(lines, "fatal "+fatal.Error())
	}
	return strings.Join(lines, "\n")
}

func deref[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}
