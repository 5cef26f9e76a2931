package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/score/toolcheck"
	"dialogeval/pipeline/dialog"
)

var toolLoop = &check{fault.ToolLoop, hasToolCalls, func(f *Facts) []dialog.Finding { return toolcheck.ToolLoops(f.Dialog) }}
