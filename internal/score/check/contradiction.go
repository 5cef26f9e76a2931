package check

import (
	"dialogeval/internal/fault"
	"dialogeval/pipeline/dialog"
)

var contradiction = &check{fault.Contradiction, func(f *Facts) bool { return f.Judged }, func(f *Facts) (found []dialog.Finding) {
	for _, c := range f.Cases {
		if c.Probability() >= negligible {
			found = append(found, c.Finding(f.Dialog))
		}
	}
	return found
}}
