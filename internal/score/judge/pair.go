// Package judge asks an NLI model, tuned on service dialogs, whether a reply
// contradicts one earlier message.
package judge

import (
	"dialogeval/internal/score/tagger"
	"dialogeval/internal/text"
	"dialogeval/pipeline/dialog"
)

const (
	// PairTokens is the longest sequence that the judge reads.
	PairTokens = 160
	// Of a longer message the judge reads the sentences that are closest to the other side.
	statementBytes, questionBytes = 240, 100
)

var speakers = map[dialog.Role]string{dialog.User: "User: ", dialog.Bot: "Bot: ", dialog.Agent: "Bot: ", dialog.Tool: "Record: ", dialog.System: "Rule: "}

// Pair is the premise and the hypothesis for a reply and one earlier message. The premise
// ends with the user's latest words, without which "yes, you can" says nothing.
func Pair(messages []dialog.Message, earlier, reply int) [2]string {
	said, claim := tagger.Readable(messages[earlier]), tagger.Readable(messages[reply])
	said = text.Closest(said, claim, statementBytes)
	claim = text.Closest(claim, said, statementBytes)
	premise := speakers[messages[earlier].Role] + said
	for i := reply - 1; i > earlier; i-- {
		if messages[i].Role == dialog.User {
			premise += " " + speakers[dialog.User] + text.Closest(tagger.Readable(messages[i]), claim, questionBytes)
			break
		}
	}
	return [2]string{premise, claim}
}
