// Package reasoning parts what a model wrote to itself from its reply.
package reasoning

import (
	"regexp"
	"strings"
)

const reasoningTags = `(?:\w+:)?(?:think|thinking|thought|reasoning|reflection|scratchpad|inner_monologue|思考)`

var (
	// reasoningMark matches what opens reasoning in its first group, and what closes it in its second.
	reasoningMark = regexp.MustCompile(`(?i)(<` + reasoningTags + `(?:\s[^<>]*)?>|\[think\]|◁think▷|<\|(?:begin_of_thought|start_thinking)\|>|<\|channel\|>analysis)` +
		`|(</` + reasoningTags + `>|\[/think\]|◁/think▷|<\|(?:end_of_thought|end_thinking)\|>|<\|channel\|>final<\|message\|>)`)
	// foldedReasoning is how Open WebUI and Dify store it, a fenced block, and the steps of a ReAct agent.
	foldedReasoning = regexp.MustCompile(`(?is)<details[^<>]*(?:type="reasoning"[^<>]*>|>\s*<summary>\s*(?:thinking|thought|reasoning|思考|已深度思考)).*?</details>` +
		"|\\A\\s*```(?:think|thinking|reasoning)\\n.*?```" + `|\A\s*thought:.*\n\s*final answer:`)
	answerMark = regexp.MustCompile(`(?i)</?(?:answer|final)>|<\|(?:begin_of_solution|end_of_solution|start_response|end_response|return|end)\|>`)
)

// Strip leaves what a model meant for the customer. A chat template may open the reasoning itself, so a
// lone closing mark ends one that began with the text. One that never closes was cut off before the answer.
func Strip(text string) string {
	if !strings.ContainsAny(text, "<[◁`") && !strings.Contains(text, "Final Answer:") {
		return text
	}
	rest := foldedReasoning.ReplaceAllString(text, "")
	var said strings.Builder
	from, depth := 0, 0
	for _, mark := range reasoningMark.FindAllStringSubmatchIndex(rest, -1) {
		switch opens := mark[2] >= 0; {
		case opens && depth == 0 && !beginsLine(rest[:mark[0]]) && !closesAfter(rest[mark[1]:]):
			continue // the reply speaks of the tag
		case opens && depth == 0:
			said.WriteString(rest[from:mark[0]])
			depth = 1
		case !opens && depth == 0:
			said.Reset()
			from = mark[1]
		case !opens:
			from, depth = mark[1], 0
		}
	}
	if depth == 0 {
		said.WriteString(rest[from:])
	}
	if said.Len() == len(text) {
		return text
	}
	return strings.TrimSpace(answerMark.ReplaceAllString(said.String(), ""))
}

func beginsLine(before string) bool {
	before = strings.TrimRight(before, " \t")
	return before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "assistant")
}

// closesAfter says whether the next mark is a closing one.
func closesAfter(text string) bool {
	next := reasoningMark.FindStringSubmatchIndex(text)
	return next != nil && next[2] < 0
}
