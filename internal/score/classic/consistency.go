// Package classic is the published recipe, kept for comparison.
package classic

import (
	"dialogeval/extract"
	"dialogeval/pipeline/dialog"
)

// Consistency is the published recipe's consistency, with one value for each message:
// max(0, 1 - conflicts / triples), where a triple of a bot message conflicts with
// each earlier triple, of the user or the bot, that has the same subject and
// another verb. Other messages, and those with no triple, get 1.
func Consistency(d dialog.Dialog) []float64 {
	type clause struct{ subject, verb string }
	bySubject, byClause := map[string]int{}, map[clause]int{}
	scores := make([]float64, len(d.Messages))
	for i, m := range d.Messages {
		scores[i] = 1
		if m.Role == dialog.Tool || m.Role == dialog.System {
			continue
		}
		triples := extract.Triples(m.Text)
		conflicts := 0
		for _, t := range triples {
			conflicts += bySubject[t.Subject] - byClause[clause{t.Subject, t.Verb}]
		}
		if m.Role == dialog.Bot && len(triples) > 0 {
			scores[i] = max(0, 1-float64(conflicts)/float64(len(triples)))
		}
		for _, t := range triples {
			bySubject[t.Subject]++
			byClause[clause{t.Subject, t.Verb}]++
		}
	}
	return scores
}
