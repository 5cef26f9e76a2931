package check

import (
	"dialogeval/internal/fault"
	"dialogeval/pipeline/dialog"
)

var inventedArgument = &check{name: fault.InventedArgument, supports: func(f *Facts) bool { return hasCalls(f) && !f.Dialog.Incomplete }, find: func(f *Facts) (found []suspicion) {
	for _, invented := range f.Linked.Inventions() {
		s := suspicion{name: fault.InventedArgument, confidence: 1, claim: f.whole(invented.Message), working: []string{invented.Name, invented.Key, invented.Value}, proven: true}
		if invented.Failed {
			s.evidence = []dialog.Span{f.whole(invented.Result)}
		}
		found = append(found, s)
	}
	return found
}}
