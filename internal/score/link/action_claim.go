package link

import (
	"cmp"
	"slices"
	"strings"

	"dialogeval/internal/lang"
)

// doneWords name what a reply may say was done, by the kind of action.
var doneWords = lang.Words("links", "done-words")

// processed names the action by its noun, where the verb does not tell.
var processed = lang.Words("links", "processed")

// claimWords stand before a verb. With those of an "own" group, the bot says that it acted itself.
var claimWords = lang.Words("links", "claim-words")

var unreal = lang.Words("links", "unreal")

// A reportedAction is a sentence's statement that an action was carried out.
type reportedAction struct {
	action string
	// own is set when the bot says that it acted, and does not merely report a state.
	own bool
}

func reportedActions(s *statement) (found []reportedAction) {
	if s.Asks() {
		return nil
	}
	sentence := s.Tokens
	doneWords().Each(sentence, func(action string, start, end int) {
		done, own := isDone(sentence, start, end)
		if action == "process" {
			action = nounAction(sentence, start, end)
		}
		before := sentence[max(0, start-longestLead):start]
		reported := unreal().In(sentence[max(0, start-longestLead):min(len(sentence), end+2)], "reported")
		if done && action != "" && !unreal().In(before, "unreal") && (own || !reported) && !lang.Negated(sentence, start) && !lang.Denies(sentence[end:min(len(sentence), end+1)]) {
			found = append(found, reportedAction{action, own})
		}
	})
	return found
}

// longestLead is how many tokens before a verb can make it unreal, or be its subject.
const longestLead = 32

// nounAction finds what was processed or issued: the object of the verb from start to end, or else its subject.
func nounAction(sentence []lang.Token, start, end int) (action string) {
	words := sentence[max(0, start-longestLead):start]
	for i, t := range slices.Backward(words) {
		if lang.Conjunctions().Has(t.Text) {
			words = words[i:]
			break
		}
	}
	if next, _ := afterVerb().At(sentence, end); next == "object" {
		words = sentence[end:min(len(sentence), end+5)]
	}
	processed().Each(words, func(name string, _, _ int) { action = cmp.Or(action, name) })
	if action == "other" {
		return ""
	}
	return action
}

var afterVerb = lang.Words("links", "after-verb")

// isDone says whether the verb from start to end stands in a form that makes it a finished act.
func isDone(sentence []lang.Token, start, end int) (done, own bool) {
	next, after := afterVerb().At(sentence, end)
	if next == "done" || next == "later" {
		// In 预订已成功取消 the first is a noun, and the deed is the second.
		following, _ := doneWords().At(sentence, after)
		return next == "done" && following == "", true
	}
	for at := start; at > 0 && at > start-longestAuxiliary; {
		group, from := claimWords().Before(sentence, at)
		own = own || strings.HasPrefix(group, "own")
		if group == "" || strings.HasSuffix(group, "perfect") {
			return group != "", own
		}
		at = from
	}
	return false, false
}

// longestAuxiliary is how many tokens can stand between "have" and its verb.
const longestAuxiliary = 12
