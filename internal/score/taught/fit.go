package taught

import (
	"cmp"
	"maps"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
)

const (
	// LeastFindings is the number of marked findings below which only wordings and missed faults are learnt.
	LeastFindings = 20
	// maxExamples bounds a lesson: fitting takes time in the cube of its examples, and each suspicion is compared with all.
	maxExamples = 300
	folds       = 5
	// lossAllowed is the share of the confirmed findings that the corrections may lose on held-out dialogs.
	// The margin that achieves it is added to every correction, within these bounds.
	lossAllowed             = 0.08
	leastMargin, mostMargin = -1, 3
)

// Mark says whether a message has a fault.
type Mark struct {
	Dialog *Dialog
	// Group is the same for dialogs that must not be split between training and testing.
	Group   string
	Message int
	Fault   string
	Real    bool
	// OnFinding says that a run reported the fault there, whatever the present threshold.
	OnFinding bool
	ByModel   bool
}

// example is a marked suspicion.
type example struct {
	Suspicion
	encoder, group          string
	real, reported, byModel bool
	// surest is false for a further suspicion of one mark.
	surest bool
}

func (e example) label() float64 {
	if e.real {
		return 1
	}
	return 0
}

// rank puts findings before fainter suspicions, and a person's marks before a model's.
func (e example) rank() int {
	switch {
	case !e.reported:
		return 2
	case e.byModel:
		return 1
	}
	return 0
}

// Teacher fits lessons.
type Teacher struct {
	// Settings give the thresholds, and the lessons to build on.
	Settings config.Scoring
	Measured Measured
}

// Outcome is what the marks on one family of faults taught.
type Outcome struct {
	Family string
	// FalseAlarms and Real count the marked findings; Gone and Lost, those that lessons from other dialogs would drop.
	FalseAlarms, Gone, Real, Lost int
	// Missed counts the marked faults with no finding.
	Missed int
}

// Fit gives the lessons, and says whether they include new corrections. Those must drop more false alarms
// than real findings on held-out dialogs, beyond what the wordings alone do.
func (t Teacher) Fit(marks []Mark) (lessons []config.Lesson, outcomes []Outcome, corrected bool) {
	examples := t.examples(marks)
	trials, margin := t.holdOut(examples, false), 0.0
	if len(trials) >= LeastFindings {
		with := t.holdOut(examples, true)
		if margin = safeMargin(with); gain(with, margin) > gain(trials, 0) {
			trials, corrected = with, true
		}
	}
	byKind, byFamily := map[kind]*config.Lesson{}, map[string]*Outcome{}
	for _, l := range t.Settings.Taught {
		byKind[kind{l.Fault, l.Rule}] = &l
	}
	lessonOf := func(k kind) *config.Lesson {
		byKind[k] = cmp.Or(byKind[k], &config.Lesson{Fault: k.family, Rule: k.rule})
		return byKind[k]
	}
	for k, own := range examples {
		t.learn(lessonOf(k), own, corrected, margin)
	}
	for _, m := range marks {
		if family := fault.Family(m.Fault); byFamily[family] == nil {
			byFamily[family] = &Outcome{Family: family, Missed: learnMissed(lessonOf(kind{family: family}), marks, t.reports)}
		}
	}
	for _, trial := range trials {
		byFamily[trial.kind().family].add(trial, margin)
	}
	for _, k := range slices.SortedFunc(maps.Keys(byKind), func(a, b kind) int { return cmp.Or(cmp.Compare(a.family, b.family), cmp.Compare(a.rule, b.rule)) }) {
		if l := byKind[k]; len(l.Cleared)+len(l.Examples)+len(l.Missed) > 0 || l.Bias != 0 {
			lessons = append(lessons, *l)
		}
	}
	for _, family := range slices.Sorted(maps.Keys(byFamily)) {
		if o := byFamily[family]; o.FalseAlarms+o.Real+o.Missed > 0 {
			outcomes = append(outcomes, *o)
		}
	}
	return lessons, outcomes, corrected
}

func (t Teacher) reports(s Suspicion) bool {
	return tensor.Round(s.Confidence) >= t.Settings.Threshold(s.Fault)
}

// examples pairs the marks with their suspicions. A false alarm is one of every suspicion that would be reported in its place.
func (t Teacher) examples(marks []Mark) map[kind][]example {
	byKind := map[kind][]example{}
	for _, m := range marks {
		for i, s := range m.Dialog.suspected(m.Message, fault.Family(m.Fault)) {
			reported := t.reports(s) || i == 0 && m.OnFinding
			if reported || i == 0 && s.Confidence >= faint {
				byKind[s.kind()] = append(byKind[s.kind()], example{s, m.Dialog.Encoder, m.Group, m.Real, reported, m.ByModel, i == 0})
			}
		}
	}
	return byKind
}

// learn never corrects a missed risk: one that is lost costs too much. Nor is there anything to correct without a false alarm.
func (t Teacher) learn(stored *config.Lesson, examples []example, correct bool, margin float64) {
	learnWordings(stored, examples)
	if !correct || stored.Fault == fault.MissedRisk || !slices.ContainsFunc(examples, func(e example) bool { return e.reported && !e.real }) {
		return
	}
	examples = slices.SortedStableFunc(slices.Values(examples), func(a, b example) int { return cmp.Or(a.rank()-b.rank(), cmp.Compare(a.group, b.group)) })
	examples = examples[:min(len(examples), maxExamples)]
	stored.Correction = fitCorrection(examples, t.Measured)
	stored.Bias = tensor.Round(stored.Bias + ownMargin(margin, isGeneral(examples)))
}
