package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/score/toolcheck"
	"dialogeval/pipeline/dialog"
)

// Without tool calls in the log, a claim that something was done cannot be verified.
var phantomAction = &check{
	fault.PhantomAction,
	func(f *Facts) bool { return knownLanguage(f) && hasToolCalls(f) },
	func(f *Facts) []dialog.Finding { return toolcheck.PhantomActions(f.Dialog) },
}
