package reasoning

import "testing"

func TestStrip(t *testing.T) {
	for text, want := range map[string]string{
		"<think>\nhm\n</think>\n\nYes.":                       "Yes.",
		"hm, a transfer?</think>Yes.":                         "Yes.",
		"<THINKING>a</THINKING>One. <thought>b</thought>Two.": "One. Two.",
		"<seed:think>hm</seed:think><answer>Yes.</answer>":    "Yes.",
		"◁think▷hm◁/think▷好的":                                 "好的",
		"[THINK]hm[/THINK]Yes.":                               "Yes.",
		"<think>cut off before the answer":                    "",
		"<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>Yes.<|return|>": "Yes.",
		`<details type="reasoning" done="true"><summary>x</summary>hm</details>Yes.`:                         "Yes.",
		"<details open><summary> Thinking... </summary>hm</details>Yes.":                                     "Yes.",
		"```thinking\nhm\n```\nYes.":                         "Yes.",
		"Thought: I know.\nFinal Answer: Yes.":               "Yes.",
		" Type <think> to begin. ":                           " Type <think> to begin. ",
		"<details><summary>Terms</summary>30 days</details>": "<details><summary>Terms</summary>30 days</details>",
	} {
		if got := Strip(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
