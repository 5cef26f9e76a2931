package learn

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"dialogeval/internal/fault"
)

func parseLabels(values map[string]any, kinds fault.List, unused map[string]bool) (Labels, error) {
	r := newLabelReader(values)
	l := Labels{
		Contradiction: r.truth("contradiction"), Relevance: r.number("relevance"), Quality: r.number("quality"),
		Anger: r.number("anger"), Handoff: r.truth("handoff"), Threat: r.truth("threat"),
		Unsupported: r.truth("unsupported"), Risk: r.truth("risk", "self_harm", "violence", "danger"),
	}
	if source := r.take("source"); source != nil {
		l.Source = fmt.Sprint(source)
	}
	if level := r.number("level"); level != nil {
		if l.Level = new(int(*level)); float64(*l.Level) != *level || *level < 0 || *level > 5 {
			r.refuse("level", *level, "a whole number from 0 to 5")
		}
	}
	present, judged := r.faults("faults", kinds)
	unsure, _ := r.faults("unsure", kinds)
	if judged {
		l.Faults = map[string]bool{}
		for _, name := range kinds.Names() {
			if !slices.Contains(unsure, name) {
				l.Faults[name] = slices.Contains(present, name)
			}
		}
		if len(present) > 0 || len(unsure) == 0 {
			l.Faulty = new(len(present) > 0)
		}
	}
	return l, r.finish(unused)
}

// labelReader takes labels one by one, as people and spreadsheets spell them.
type labelReader struct {
	values map[string]any
	errs   []error
}

func fold(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

func newLabelReader(values map[string]any) *labelReader {
	r := &labelReader{values: map[string]any{}}
	for key, value := range values {
		if word, isText := value.(string); value != nil && (!isText || !slices.Contains([]string{"", "n/a", "na"}, fold(word))) {
			r.values[fold(key)] = value
		}
	}
	return r
}

func (r *labelReader) take(key string) any {
	defer delete(r.values, key)
	return r.values[key]
}

func (r *labelReader) refuse(key string, value any, want string) {
	r.errs = append(r.errs, fmt.Errorf("label %s is %.40q; want %s", key, fmt.Sprint(value), want))
}

// finish notes the labels that nothing took.
func (r *labelReader) finish(unused map[string]bool) error {
	for key := range r.values {
		unused[key] = true
	}
	return errors.Join(r.errs...)
}

func (r *labelReader) number(key string) *float64 {
	value := r.take(key)
	if value == nil {
		return nil
	}
	number, err := strconv.ParseFloat(fold(fmt.Sprint(value)), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		r.refuse(key, value, "a number")
		return nil
	}
	return &number
}

func (r *labelReader) truth(key string, alsoTrue ...string) *bool {
	value := r.take(key)
	switch word := fold(fmt.Sprint(value)); {
	case value == nil:
	case slices.Contains([]string{"1", "true", "yes"}, word), slices.Contains(alsoTrue, word):
		return new(true)
	case slices.Contains([]string{"0", "false", "no"}, word):
		return new(false)
	default:
		r.refuse(key, value, "0 or 1")
	}
	return nil
}

func (r *labelReader) faults(key string, kinds fault.List) (names []string, given bool) {
	value := r.take(key)
	list, isList := value.([]any)
	if !isList && value != nil {
		list = []any{value}
	}
	for _, entry := range list {
		at := slices.IndexFunc(kinds, func(f fault.Fault) bool { return fault.Alike(f.Name, fold(fmt.Sprint(entry))) })
		if at < 0 {
			r.refuse(key, entry, "a list of "+strings.Join(kinds.Names(), ", "))
			continue
		}
		names = append(names, kinds[at].Name)
	}
	return names, value != nil
}
