package summary

import (
	"fmt"
	"slices"
	"strings"

	"dialogeval/internal/display"
)

// The codes of warnings, with what their Count and Names hold.
const (
	WarnNoReplies     = "no-replies"         // dialogs, none of which has a reply
	WarnThirdLanguage = "third-language"     // dialogs in neither English nor Chinese
	WarnNotRun        = "not-run"            // the checks that looked at no dialog
	WarnPartlyRun     = "partly-run"         // the checks that looked at only some
	WarnFingerprints  = "fingerprints"       // the folders of runs, the baseline's too, that were scored in different ways
	WarnProbes        = "probes"             // dialogs with a pair_id
	WarnMissingKey    = "missing-meta-key"   // the keys of Options.By that no dialog has
	WarnMarksUnused   = "marks-unused"       // marks, none of which is on a finding of these runs
	WarnNoEnglish     = "no-english-example" // the rules whose examples English dialogs could not be compared with
	WarnUncalled      = "uncalled-tool"      // a rule, and the pattern in it that names no tool of the log
	WarnSkipped       = "skipped-files"      // files that may hold dialogs and were not read, and the first of them
	WarnReading       = "reading"            // places where the reader left out or assumed what Text says
)

func (s *Summary) warnings() []Warning {
	warnings := []Warning{}
	counted := func(code string, count int, noun, format string) {
		if count > 0 {
			warnings = append(warnings, Warning{Code: code, Count: count, Text: fmt.Sprintf(format, display.Count(count, noun))})
		}
	}
	named := func(code string, names []string, format string) {
		if len(names) > 0 {
			warnings = append(warnings, Warning{Code: code, Names: names, Text: fmt.Sprintf(format, strings.Join(names, ", "))})
		}
	}
	if s.Scores.Replies == 0 && s.Counts.Unscored == 0 {
		counted(WarnNoReplies, s.Outcomes.Dialogs, "dialog", "no bot reply in %s; `score --dry-run` shows how the roles were read, and input.roles maps them")
	}
	if len(s.SkippedFiles) > 0 {
		warnings = append(warnings, Warning{Code: WarnSkipped, Count: len(s.SkippedFiles), Names: s.SkippedFiles[:1], Text: s.Skipped()})
	}
	warnings = append(warnings, s.readingWarnings()...)
	counted(WarnThirdLanguage, s.Languages["other"], "dialog", "%s in neither English nor Chinese: accuracy there is unmeasured, and the phrase rules did not run")
	named(WarnNoEnglish, s.rulesWithoutEnglish(), "English dialogs are compared only with English examples, so add one under like to: %s")
	warnings = append(warnings, s.uncalledTools()...)
	never, partly := s.checksNotRun()
	named(WarnNotRun, never, "not run, being switched off, newer than the run, or unsupported by this log or engine: %s")
	named(WarnPartlyRun, partly, "not run on every dialog, so the rates cover only those checked: %s")
	named(WarnFingerprints, s.scoredDifferently(), "scored with different configs, models or engines, so their figures may differ for that reason alone: %s")
	counted(WarnProbes, s.Probes, "probe", "%s (dialogs with a pair_id) left out of every metric, fault rate and incident")
	named(WarnMissingKey, slices.DeleteFunc(slices.Clone(s.options.By), func(key string) bool {
		return slices.ContainsFunc(s.Breakdowns, func(b Breakdown) bool { return b.Key == key })
	}), "no dialog has the meta key %s; input.meta in the config carries a log's field into meta")
	if s.Review != nil && s.Review.Matched == 0 {
		counted(WarnMarksUnused, s.Review.Marked, "marked finding", "the review has %s, and these runs have none of them")
	}
	return warnings
}

// readingWarnings adds up those of the runs by their reason.
func (s *Summary) readingWarnings() (warnings []Warning) {
	for _, run := range s.runs {
		for _, w := range run.Manifest.Warnings {
			if at := slices.IndexFunc(warnings, func(known Warning) bool { return known.Text == w.Reason }); at >= 0 {
				warnings[at].Count += w.Count
			} else if len(warnings) < maxReasons {
				warnings = append(warnings, Warning{Code: WarnReading, Count: w.Count, Text: w.Reason})
			}
		}
	}
	for i, w := range warnings {
		warnings[i].Text = fmt.Sprintf("in reading the log: %s (%s)", w.Text, display.Count(w.Count, "time"))
	}
	return warnings
}

func (s *Summary) checksNotRun() (never, partly []string) {
	for _, name := range s.Kinds().Names() {
		if s.Faults[name].Cases == 0 && s.Outcomes.Dialogs > 0 {
			never = append(never, name)
		} else if len(s.Coverage[FaultMetric(name).Name].Unchecked) > 0 {
			partly = append(partly, name)
		}
	}
	return never, partly
}

// scoredDifferently names one run for each fingerprint, if there are several.
func (s *Summary) scoredDifferently() []string {
	runs := s.Runs
	if s.Baseline != nil {
		runs = slices.Concat(runs, s.Baseline.Runs)
	}
	var fingerprints, dirs []string
	for _, run := range runs {
		if !slices.Contains(fingerprints, run.Fingerprint) {
			fingerprints, dirs = append(fingerprints, run.Fingerprint), append(dirs, run.Dir)
		}
	}
	if len(dirs) < 2 {
		return nil
	}
	return dirs
}
