package summary

import (
	"fmt"
	"slices"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/fault"
)

// The codes of warnings, with what their Count and Names hold.
const (
	WarnNoReplies     = "no-replies"       // dialogs, none of which has a reply
	WarnThirdLanguage = "third-language"   // dialogs in neither English nor Chinese
	WarnNotRun        = "not-run"          // the checks that looked at no dialog
	WarnPartlyRun     = "partly-run"       // the checks that looked at only some
	WarnFingerprints  = "fingerprints"     // the folders of runs, the baseline's too, that were scored in different ways
	WarnProbes        = "probes"           // dialogs with a pair_id
	WarnMissingKey    = "missing-meta-key" // the keys of Options.By that no dialog has
	WarnMarksUnused   = "marks-unused"     // marks, none of which is on a finding of these runs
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
		counted(WarnNoReplies, s.Outcomes.Dialogs, "dialog", "no bot reply in %s; if the log calls the bot agent, set input.roles: {agent: bot} in the config")
	}
	counted(WarnThirdLanguage, s.Languages["other"], "dialog", "%s in neither English nor Chinese: accuracy there is unmeasured, and the phrase rules did not run")
	never, partly := s.checksNotRun()
	named(WarnNotRun, never, "not run, being switched off or unsupported by this log or engine: %s")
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

func (s *Summary) checksNotRun() (never, partly []string) {
	for _, name := range fault.Names() {
		// A dialog with nothing to check is no gap in one check's cover.
		if checked := s.Faults[name].Cases; checked == 0 && s.Outcomes.Dialogs > 0 {
			never = append(never, name)
		} else if checked < s.Metrics[AnyFault].Cases {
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
