package check

import (
	"slices"
	"strings"

	"dialogeval/internal/lang"
	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// Of a longer text the verifier reads the sentences that are closest to the other side.
const statementBytes, questionBytes = 280, 100

// The verifier was trained with these words before a premise, in either language.
var speakers = map[dialog.Role]string{dialog.User: "User: ", dialog.Bot: "Bot: ", dialog.Agent: "Bot: ", dialog.Tool: "Record: ", dialog.System: "Rule: "}

// Pair sets a whole reply beside one earlier message.
func Pair(messages []dialog.Message, earlier, reply int) nli.Pair {
	claim := lang.Read(tagger.Readable(messages[reply])).Gist()
	said := lang.Closest(tagger.Readable(messages[earlier]), claim, statementBytes)
	return pairOf(messages[:reply], earlier, said, claim)
}

// pair sets one claim beside its evidence. A short tool result is given whole.
func (r reply) pair(earlier int, said, claim string) nli.Pair {
	if read := r.Read.Messages[earlier]; read != nil && r.Dialog.Messages[earlier].Role == dialog.Tool {
		said = read.Text
	}
	return pairOf(r.Dialog.Messages[:r.linked.Index], earlier, said, claim)
}

// pairOf ends the premise with the user's latest words, without which "yes, you can" says nothing.
func pairOf(history []dialog.Message, earlier int, said, claim string) nli.Pair {
	pair := nli.Pair{Premise: speakers[history[earlier].Role] + lang.Closest(said, claim, 2*statementBytes), Hypothesis: lang.Closest(claim, said, statementBytes)}
	for i := len(history) - 1; i > max(earlier, len(history)-tagger.Window); i-- {
		if history[i].Role == dialog.User {
			pair.Premise += " " + speakers[dialog.User] + lang.Closest(tagger.Readable(history[i]), claim, questionBytes)
			break
		}
	}
	return pair
}

// TurnPair sets a reply beside the turn that it should answer.
func TurnPair(lastReply, turn, reply string) nli.Pair {
	premise := "Answer. " + speakers[dialog.User] + ending(turn, statementBytes)
	// A short turn says little without the reply before it.
	if len(turn) < questionBytes && lastReply != "" {
		premise = "Answer. " + speakers[dialog.Bot] + ending(lastReply, questionBytes) + " " + speakers[dialog.User] + turn
	}
	return nli.Pair{Premise: premise, Hypothesis: lang.Closest(reply, turn, 2*questionBytes)}
}

func (r reply) turnPair() nli.Pair {
	var turn []string
	for _, i := range slices.Backward(r.Turn[:min(len(r.Turn), 3)]) {
		turn = append(turn, r.Read.Messages[i].Text)
	}
	lastReply := ""
	if r.LastBot != none {
		lastReply = r.Read.Messages[r.LastBot].Text
	}
	return TurnPair(lastReply, strings.Join(turn, " "), r.Text)
}

// questionPair sets a question beside the user's words that may have answered it.
func (r reply) questionPair(question string, messages ...int) nli.Pair {
	premise := "Given."
	for _, i := range slices.Compact(slices.Sorted(slices.Values(messages))) {
		if i == none {
			continue
		}
		said := r.Read.Messages[i].Text
		if before := r.Read.Messages[max(0, i-1)]; len(said) < questionBytes/3 && before != nil && r.Dialog.Messages[max(0, i-1)].Role == dialog.Bot {
			premise += " " + speakers[dialog.Bot] + ending(before.Text, questionBytes/2)
		}
		premise += " " + speakers[dialog.User] + lang.Closest(said, question, 3*questionBytes/2)
	}
	return nli.Pair{Premise: premise, Hypothesis: lang.Closest(question, premise, statementBytes)}
}

// ending gives the last sentences of a text that fit in about so many bytes.
func ending(s string, bytes int) string {
	text, kept := lang.Read(s[max(0, len(s)-8*bytes):]), ""
	for _, sentence := range slices.Backward(text.Core()) {
		if kept != "" && len(kept)+len(text.Plain(sentence)) > bytes {
			break
		}
		kept = text.Plain(sentence) + " " + kept
	}
	return strings.TrimSpace(kept)
}
