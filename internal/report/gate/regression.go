package gate

import (
	"cmp"
	"slices"

	"dialogeval/internal/display"
	"dialogeval/internal/report/summary"
)

// RegressionSuite is the suite of the dialogs that expect a fault not to return. It has a check for each, under its name.
const RegressionSuite = "regression"

// nameColumns bounds what a log can put into a check's name.
const nameColumns = 120

func checkRegressions(s *summary.Summary) (checks []Check) {
	for _, r := range s.Regressions {
		fault := display.Clip(r.Fault, nameColumns)
		c := Check{Suite: RegressionSuite, Name: display.Clip(r.Case, nameColumns), Status: Pass, Value: r.Result, Limit: "no " + fault}
		if r.Fault == summary.AnyKind {
			c.Limit = "no fault"
		}
		switch r.Result {
		case summary.Returned:
			c.fail("%s is back, at message %d", fault, *r.Message)
		case summary.Missed:
			c.fail("a reply failed the script's `reached`, as the confirmed reply does if it comes back")
		case summary.Unanswered:
			c.fail("the bot left the script unanswered")
		case summary.Unchecked:
			c.fail("no check for %s looked at the dialog; score it with the default method, and with that check or rule on", fault)
		case summary.Unseen:
			c.Status, c.Reason = Skipped, "the dialog shows no tool calls or sources in which to look for "+fault
		}
		checks = append(checks, c)
	}
	slices.SortStableFunc(checks, func(a, b Check) int { return cmp.Compare(a.Name, b.Name) })
	if len(checks) > 0 && (Verdict{Checks: checks}).Count(Skipped) == len(checks) {
		checks = append(checks, Check{Suite: RegressionSuite, Name: "all", Status: Fail, Reason: "no cases: none could be checked"})
	}
	return checks
}
