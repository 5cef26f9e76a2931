// Package judge asks an NLI model, tuned on service dialogs, whether a reply
// contradicts one earlier message.
package judge

import (
	"cmp"
	"slices"
	"strings"

	"dialogeval/internal/reader"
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
	said, claim := reader.Readable(messages[earlier]), reader.Readable(messages[reply])
	said = Closest(said, claim, statementBytes)
	claim = Closest(claim, said, statementBytes)
	premise := speakers[messages[earlier].Role] + said
	for i := reply - 1; i > earlier; i-- {
		if messages[i].Role == dialog.User {
			premise += " " + speakers[dialog.User] + Closest(reader.Readable(messages[i]), claim, questionBytes)
			break
		}
	}
	return [2]string{premise, claim}
}

// Closest shortens s to about the given size, by keeping the sentences that share most with other.
func Closest(s, other string, bytes int) string {
	if len(s) <= bytes {
		return s
	}
	var kept []text.Piece
	for _, sentence := range ByOverlap(s, other) {
		if len(kept) > 0 && len(sentence.Text) > bytes {
			break
		}
		kept, bytes = append(kept, sentence), bytes-len(sentence.Text)
	}
	slices.SortFunc(kept, func(a, b text.Piece) int { return a.Start - b.Start })
	parts := make([]string, len(kept))
	for i, sentence := range kept {
		parts[i] = sentence.Text
	}
	return strings.Join(parts, " ")
}

// ByOverlap gives the sentences of s, first those that share the most words with other.
func ByOverlap(s, other string) []text.Piece {
	wanted, _ := text.TermsOf(other)
	sentences := text.Sentences(s)
	shared := map[int]int{}
	for _, sentence := range sentences {
		words, numbers := text.TermsOf(sentence.Text)
		shared[sentence.Start] = 2*words.Shared(wanted) + min(len(numbers), 1)
	}
	slices.SortStableFunc(sentences, func(a, b text.Piece) int { return cmp.Compare(shared[b.Start], shared[a.Start]) })
	return sentences
}
