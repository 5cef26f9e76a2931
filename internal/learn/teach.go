package learn

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/taught"
	"dialogeval/pipeline/dialog"
)

// observing is a Score that also keeps, from its latest call, what the checks made of each dialog.
func observing(score Score, seen *[]taught.Dialog) Score {
	return func(ctx context.Context, settings config.Scoring, dialogs []dialog.Dialog) ([]dialog.Result, error) {
		*seen, dialogs = make([]taught.Dialog, len(dialogs)), slices.Clone(dialogs)
		for i := range dialogs {
			dialogs[i].ID = strconv.Itoa(i)
		}
		return score(taught.WithObserver(ctx, func(d taught.Dialog) {
			i, _ := strconv.Atoi(d.ID) // as written above
			(*seen)[i] = d
		}), settings, dialogs)
	}
}

// teachable says that lessons can tell one suspicion of the fault on the message from another.
func (j judged) teachable(name string) bool {
	return j.seen != nil && slices.ContainsFunc(j.seen.Suspicions, func(s taught.Suspicion) bool {
		return s.Message == j.message && s.Fault == name && s.Vector != nil
	})
}

// lessonMarks gives a mark for each family of faults that the labels judge. A reply that is marked as fine has none of them.
func (j judged) lessonMarks(names []string) []taught.Mark {
	byFamily, unknown := map[string]taught.Mark{}, map[string]bool{}
	for _, name := range names {
		family := fault.Family(name)
		has, labelled := j.Faults[name]
		known := labelled || j.reviewed && len(j.Faults) == 0 && j.Faulty != nil && !*j.Faulty
		if whole := map[string]*bool{fault.Contradiction: j.Contradiction, fault.Unsupported: j.Unsupported}[name]; !known && whole != nil {
			has, known = *whole, true
		}
		// A labelled set that leaves out one kind of false statement is unsure of it.
		unknown[family] = unknown[family] || !known && !j.reviewed && len(j.Faults) > 0
		if known && !slices.Contains(j.notRun, name) && !byFamily[family].Real {
			byFamily[family] = taught.Mark{Dialog: j.seen, Group: fmt.Sprintf("%x", j.group), Message: j.message, Fault: name, Real: has,
				OnFinding: j.reviewed && labelled, ByModel: slices.Contains(j.ByModel, name) || !labelled && slices.Contains(j.ByModel, "")}
		}
	}
	maps.DeleteFunc(byFamily, func(family string, m taught.Mark) bool { return !m.Real && unknown[family] })
	return slices.SortedFunc(maps.Values(byFamily), func(a, b taught.Mark) int { return strings.Compare(a.Fault, b.Fault) })
}

// teach covers the built-in checks. A team's own rule learns from its examples, and from marks only its threshold.
func (c *Calibration) teach(messages []judged) {
	var marks []taught.Mark
	for _, m := range messages {
		if m.seen != nil {
			marks = append(marks, m.lessonMarks(fault.Names())...)
		}
	}
	teacher := taught.Teacher{Settings: c.Settings, Measured: check.Measured}
	c.Settings.Taught, c.Taught, c.Generalised = teacher.Fit(marks)
}
