package trace

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dialogeval/pipeline/dialog"
)

//go:embed cues.yaml
var cuesFile []byte

// patterns gives each list of cues.yaml as one pattern.
var patterns = func() map[string]string {
	var lists map[string][]string
	if err := yaml.Unmarshal(cuesFile, &lists); err != nil {
		panic(err)
	}
	joined := map[string]string{}
	for name, list := range lists {
		joined[name] = "(?i:" + strings.Join(list, "|") + ")"
	}
	return joined
}()

var (
	sureName, likelyName     = regexp.MustCompile(patterns["sure_name"]), regexp.MustCompile(patterns["likely_name"])
	surePrompt, likelyPrompt = regexp.MustCompile(patterns["sure_prompt"]), regexp.MustCompile(patterns["likely_prompt"])
	retrievalName            = regexp.MustCompile(patterns["retrieval_name"])
	// label is an answer for a program, such as ORDER_STATUS.
	label = regexp.MustCompile(`^(?:[A-Za-z]+(?:[_.][A-Za-z0-9]+)+|[A-Z]{4,}|[a-z]{3,}|\d)$`)
)

const (
	// sure is the count of signs that makes a helper even of a call with a trace of its own.
	sure = 2
	// openingBytes is the part of a prompt that says what it is for.
	openingBytes = 200
	// reach is how many turns on either side a turn is compared with.
	reach = 4
	// RecentMessages is how much of a history Helpers needs, beside its prompt.
	RecentMessages = 16
)

func (t Turn) question() string {
	if len(t.History) == 0 {
		return ""
	}
	return strings.TrimSpace(t.History[len(t.History)-1].Text)
}

// prompt is the first system message.
func (t Turn) prompt() string {
	if at := slices.IndexFunc(t.History, func(m dialog.Message) bool { return m.Role == dialog.System }); at >= 0 {
		return t.History[at].Text
	}
	return ""
}

// replyAt is the place of the last row if that is the reply, and else -1.
func (t Turn) replyAt() int {
	if last := len(t.Rows) - 1; last >= t.given && isReply(t.Rows[last]) {
		return last
	}
	return -1
}

func (t Turn) reply() string {
	if at := t.replyAt(); at >= 0 {
		return strings.TrimSpace(t.Rows[at].Text)
	}
	return ""
}

// repeats says whether the history has a reply of another turn, which the customer therefore saw.
func (t Turn) repeats(earlier Turn) bool {
	reply := earlier.reply()
	return reply != "" && slices.ContainsFunc(t.History[max(0, len(t.History)-RecentMessages):], func(m dialog.Message) bool {
		return isReply(m) && strings.TrimSpace(m.Text) == reply
	})
}

// quotes says whether a text is a template around another.
func quotes(text, inner string) bool {
	return len(inner) >= 6 && len(text) >= len(inner)+12 && strings.Contains(text, inner)
}

// cuesOf counts what shows a helper in a span alone. A model call's question counts too, since it may be an instruction.
func cuesOf(n *node, t Turn) int {
	weigh := func(text string, surely, likely *regexp.Regexp) int {
		if text = text[:min(len(text), openingBytes)]; surely.MatchString(text) {
			return sure
		} else if likely.MatchString(text) {
			return 1
		}
		return 0
	}
	prompt := weigh(t.prompt(), surePrompt, likelyPrompt)
	if n.Kind == Model {
		prompt = max(prompt, weigh(t.question(), surePrompt, likelyPrompt))
	}
	cues := weigh(n.Name, sureName, likelyName) + prompt
	if t.Unread || label.MatchString(t.reply()) {
		cues++
	}
	return cues
}

// suspicion adds to each turn's cues what its neighbours show: it quotes one of them, one repeats its reply, or an unsuspected one has its prompt.
func suspicion(turns []Turn) []int {
	points := make([]int, len(turns))
	for i, t := range turns {
		quoting, seen, sameBot := false, false, false
		for j := max(0, i-reach); j < min(len(turns), i+reach+1); j++ {
			if other := turns[j]; j != i {
				quoting = quoting || quotes(t.question(), other.question()) || j < i && other.Cues == 0 && quotes(t.question(), other.reply())
				seen = seen || j > i && other.Cues == 0 && other.repeats(t)
				sameBot = sameBot || other.Cues == 0 && t.prompt() != "" && t.prompt() == other.prompt()
			}
		}
		if points[i] = t.Cues; seen {
			points[i] = 0
		} else if quoting && (i == 0 || t.Cues > 0 || !t.repeats(turns[i-1])) {
			points[i]++
		}
		if sameBot {
			points[i] = min(points[i], 1)
		}
	}
	return points
}

// Helpers says which of a session's turns, in their order, were calls of a router, a classifier or a title's writer.
func Helpers(turns []Turn) []bool {
	points := suspicion(turns)
	least := slices.Min(points)
	helpers := make([]bool, len(turns))
	for i := range turns {
		helpers[i] = points[i] >= least+sure
	}
	return helpers
}

// section matches a label of a template, in the group of its kind: context, question or answer.
var section = func() *regexp.Regexp {
	var kinds []string
	for _, name := range []string{"context_label", "question_label", "answer_label"} {
		words := patterns[name]
		kinds = append(kinds, `(?P<`+name+`>(?m:^)[ \t#*]*`+words+`(?:[ *]*[:：]\**| information is below\.)|<`+words+`>|【`+words+`】)`)
	}
	return regexp.MustCompile(strings.Join(kinds, "|"))
}()

var sectionEnd = regexp.MustCompile(`(?s)\s*</\w+>.*|\n-{5,}\nGiven .*|\s*-{5,}\s*$`)

// untemplate finds the customer's words and the passages in a prompt that has a section for the question and one more.
func untemplate(prompt string) (question, context string) {
	isContext, isQuestion, isAnswer := 2*section.SubexpIndex("context_label"), 2*section.SubexpIndex("question_label"), 2*section.SubexpIndex("answer_label")
	labels := section.FindAllStringSubmatchIndex(prompt, -1)
	find := func(kind, from int) int {
		if at := slices.IndexFunc(labels[from:], func(l []int) bool { return l[kind] >= 0 }); at >= 0 {
			return from + at
		}
		return -1
	}
	between := func(from, to int) string {
		end := len(prompt)
		if to > from {
			end = labels[to][0]
		}
		return strings.Trim(sectionEnd.ReplaceAllString(prompt[labels[from][1]:end], ""), " \t\r\n-")
	}
	passages, asked := find(isContext, 0), find(isQuestion, 0)
	if asked < 0 || passages < 0 && find(isAnswer, asked) < 0 {
		return prompt, ""
	}
	// The passages may have questions and answers of their own.
	end := -1
	if passages < asked {
		for i := asked; i >= 0; i = find(isQuestion, i+1) {
			asked, end = i, i
		}
	} else if labels[len(labels)-1][isAnswer] >= 0 {
		end = len(labels) - 1
	}
	if passages >= 0 {
		context = between(passages, end)
	}
	next := asked + 1
	if next == len(labels) {
		next = -1
	}
	if question = between(asked, next); question == "" {
		return prompt, ""
	}
	return question, context
}
