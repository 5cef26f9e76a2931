package judge

import (
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// greatestUnease keeps it below any finding, so that it only orders the replies that have none.
const greatestUnease = 0.2

// Unease is the chance of a contradiction that no case found. Those hide where the bot returns to the subject
// of an earlier reply in other words, above all when only one of the two has a negation.
func Unease(d dialog.Dialog, read tagger.Dialog, index int) float64 {
	reply := read.Messages[index]
	var closest, opposed, clash float64
	for _, link := range reply.Links {
		clash = max(clash, link.Ties[tagger.Clash])
		if earlier := read.Messages[link.Message]; d.Messages[link.Message].Role == dialog.Bot && earlier.Text != reply.Text {
			closest = max(closest, link.Similarity)
			if earlier.Denies != reply.Denies {
				opposed = max(opposed, link.Similarity)
			}
		}
	}
	if closest == 0 {
		return 0
	}
	odds := 3*closest + 3*opposed + 0.15*tensor.Logit(clash) - 3
	if reply.Denies {
		odds += 0.7
	}
	return greatestUnease * tensor.Sigmoid(odds) * (1 - reply.Tags[tagger.Update])
}
