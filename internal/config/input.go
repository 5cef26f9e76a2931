package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// Input says how to read a log whose names are not the usual ones. The zero value reads every known shape.
type Input struct {
	Fields Fields `yaml:"fields,omitempty"`
	// Roles maps a log's role names to user, bot, agent, tool, call, system or ignore.
	Roles map[string]string `yaml:"roles,omitempty"`
	// Outcomes maps a log's outcome values to solved, unsolved, gave_up or unknown.
	Outcomes map[string]string `yaml:"outcomes,omitempty"`
	// Meta lists further fields to carry into a dialog's meta.
	Meta []string `yaml:"meta,omitempty"`
	// LatencyUnit is ms, the default, or s.
	LatencyUnit string `yaml:"latency_unit,omitempty"`
	// DateOrder, dmy or mdy, settles dates such as 01/02/2026.
	DateOrder string `yaml:"date_order,omitempty"`
	// SplitAfter is the silence after which rows with one id begin a new dialog: a day by default, and never for 0s.
	SplitAfter *time.Duration `yaml:"split_after,omitempty"`

	// A row is read if it meets Only and none of Skip.
	Only Condition   `yaml:"only,omitempty"`
	Skip []Condition `yaml:"skip,omitempty"`
	// Speakers give a row the role of the first rule that it meets, whatever its role field says.
	Speakers []Speaker `yaml:"speakers,omitempty"`
	// HTML says that texts may hold markup.
	HTML bool `yaml:"html,omitempty"`
}

// Fields name where a log keeps each value: a key, a column header, or a path with dots, in which * is each entry of a list.
// Of several paths the first with a value counts, but Messages, Sources, Calls and Buttons take them all.
type Fields struct {
	ID               OneOrMore `yaml:"id,omitempty"`
	Messages         OneOrMore `yaml:"messages,omitempty"`
	Role             OneOrMore `yaml:"role,omitempty"`
	Text             OneOrMore `yaml:"text,omitempty"`
	Time             OneOrMore `yaml:"time,omitempty"`
	Order            OneOrMore `yaml:"order,omitempty"`
	History          OneOrMore `yaml:"history,omitempty"`
	Question         OneOrMore `yaml:"question,omitempty"`
	Response         OneOrMore `yaml:"response,omitempty"`
	Latency          OneOrMore `yaml:"latency,omitempty"`
	Outcome          OneOrMore `yaml:"outcome,omitempty"`
	Intent           OneOrMore `yaml:"intent,omitempty"`
	IntentConfidence OneOrMore `yaml:"intent_confidence,omitempty"`
	ExpectedIntent   OneOrMore `yaml:"expected_intent,omitempty"`
	MessageID        OneOrMore `yaml:"message_id,omitempty"`
	System           OneOrMore `yaml:"system,omitempty"`
	Sources          OneOrMore `yaml:"sources,omitempty"`
	Tools            OneOrMore `yaml:"tools,omitempty"`
	Calls            OneOrMore `yaml:"calls,omitempty"`
	Error            OneOrMore `yaml:"error,omitempty"`
	Feedback         OneOrMore `yaml:"feedback,omitempty"`
	Buttons          OneOrMore `yaml:"buttons,omitempty"`
	Media            OneOrMore `yaml:"media,omitempty"`
	Handoff          OneOrMore `yaml:"handoff,omitempty"`
}

// Condition is met by a row in which each of these fields has one of its values. Beside plain values there are
// "" for none, "*" for any, "a*" for one that begins so, "!a" for any but that, and "$path" for another field's.
type Condition map[string]OneOrMore

// Speaker gives a role to the rows that meet a condition.
type Speaker struct {
	When Condition `yaml:"when"`
	Role string    `yaml:"role"`
}

// OneOrMore is a list, of which a single entry may be written bare.
type OneOrMore []string

// UnmarshalYAML reads either form. A bare empty string is an empty list.
func (o *OneOrMore) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		return node.Decode((*[]string)(o))
	}
	if *o = nil; node.Value != "" {
		*o = OneOrMore{node.Value}
	}
	return nil
}

// MarshalYAML writes the shorter form.
func (o OneOrMore) MarshalYAML() (any, error) {
	switch len(o) {
	case 0:
		return "", nil
	case 1:
		return o[0], nil
	}
	return []string(o), nil
}

var roles = []string{"user", "bot", "agent", "tool", "call", "system", "ignore"}

func (in Input) validate() error {
	var errs []error
	oneOf := func(key, value string, allowed ...string) {
		if !slices.Contains(allowed, value) {
			errs = append(errs, fmt.Errorf("input.%s: %q is not one of %s", key, value, strings.Join(allowed, ", ")))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.Roles)) {
		oneOf("roles."+name, in.Roles[name], roles...)
	}
	for i, speaker := range in.Speakers {
		oneOf(fmt.Sprintf("speakers.%d.role", i), speaker.Role, roles...)
	}
	if slices.ContainsFunc(in.Skip, func(c Condition) bool { return len(c) == 0 }) {
		errs = append(errs, errors.New("input.skip: an empty condition would skip every row"))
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
	if in.SplitAfter != nil && *in.SplitAfter < 0 {
		errs = append(errs, errors.New("input.split_after: want a duration such as 12h, or 0s for never"))
	}
	return errors.Join(errs...)
}
