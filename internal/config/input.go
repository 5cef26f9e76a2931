package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Input says how to read a log whose names are not the usual ones. The zero value reads every known shape.
type Input struct {
	Fields Fields `yaml:"fields,omitempty"`
	// Roles maps a log's role names to user, bot, agent, tool, system or ignore.
	Roles map[string]string `yaml:"roles,omitempty"`
	// Outcomes maps a log's outcome values to solved, unsolved, gave_up or unknown.
	Outcomes map[string]string `yaml:"outcomes,omitempty"`
	// Meta lists further fields to carry into a dialog's meta.
	Meta []string `yaml:"meta,omitempty"`
	// LatencyUnit is ms, the default, or s.
	LatencyUnit string `yaml:"latency_unit,omitempty"`
	// DateOrder, dmy or mdy, settles dates such as 01/02/2026.
	DateOrder string `yaml:"date_order,omitempty"`
	// SplitAfter is the silence after which rows with one id begin a new dialog. 0 means never.
	SplitAfter time.Duration `yaml:"split_after,omitempty"`
}

// Fields name where a log keeps each value: a key, a column header, or a path with dots.
type Fields struct {
	ID               string `yaml:"id,omitempty"`
	Messages         string `yaml:"messages,omitempty"`
	Role             string `yaml:"role,omitempty"`
	Text             string `yaml:"text,omitempty"`
	Time             string `yaml:"time,omitempty"`
	Order            string `yaml:"order,omitempty"`
	History          string `yaml:"history,omitempty"`
	Question         string `yaml:"question,omitempty"`
	Response         string `yaml:"response,omitempty"`
	Latency          string `yaml:"latency,omitempty"`
	Outcome          string `yaml:"outcome,omitempty"`
	Intent           string `yaml:"intent,omitempty"`
	IntentConfidence string `yaml:"intent_confidence,omitempty"`
	ExpectedIntent   string `yaml:"expected_intent,omitempty"`
}

func (in Input) validate() error {
	var errs []error
	oneOf := func(key, value string, allowed ...string) {
		if !slices.Contains(allowed, value) {
			errs = append(errs, fmt.Errorf("input.%s: %q is not one of %s", key, value, strings.Join(allowed, ", ")))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.Roles)) {
		oneOf("roles."+name, in.Roles[name], "user", "bot", "agent", "tool", "system", "ignore")
	}
	for _, name := range slices.Sorted(maps.Keys(in.Outcomes)) {
		oneOf("outcomes."+name, in.Outcomes[name], "solved", "unsolved", "gave_up", "unknown")
	}
	if in.LatencyUnit != "" {
		oneOf("latency_unit", in.LatencyUnit, "ms", "s")
	}
	if in.DateOrder != "" {
		oneOf("date_order", in.DateOrder, "dmy", "mdy")
	}
	if in.SplitAfter < 0 {
		errs = append(errs, errors.New("input.split_after: want a duration above 0, such as 12h"))
	}
	return errors.Join(errs...)
}
