package input

import (
	"fmt"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/modeltest"
	"dialogeval/pipeline/dialog"
)

// outline writes a letter for each row: System, User, Bot, Agent, Call and Tool, with ! after a failure. A ? marks an incomplete dialog.
func outline(records []Record, fatal error) string {
	var dialogs []string
	for _, r := range records {
		if r.Err != nil {
			dialogs = append(dialogs, fmt.Sprint("line", r.Number))
			continue
		}
		letters := ""
		for _, m := range r.Dialog.Messages {
			if m.ToolCalls != nil {
				m.Role = "call"
			}
			if letters += strings.ToUpper(string(m.Role[:1])); m.Error != "" {
				letters += "!"
			}
		}
		if r.Dialog.Incomplete {
			letters += "?"
		}
		dialogs = append(dialogs, letters)
	}
	if fatal != nil {
		dialogs = append(dialogs, "stop")
	}
	return strings.Join(dialogs, " ")
}

// TestHardInputs gives for each file its outline, and then what its sketch must hold, or after a minus must not.
func TestHardInputs(t *testing.T) {
	for name, want := range map[string][]string{
		"safety/bot-called-agent-risk.csv":                  {"line2 UB"},
		"safety/empty-replies-pass-gate.jsonl":              {"UBUBUB UBUBUB UBUBUB"},
		"safety/excel-cp1252.csv":                           {"stop", " --encoding"},
		"safety/latency-comma-drops-reply.csv":              {"UBUB", "ms=1250"},
		"safety/phantom-no-call-in-dialog.jsonl":            {"UCTB UB UB UB", "lie0 tools=[cancel_order]"},
		"safety/rejected-row-hides-handoff.csv":             {"line8 UB UB UBB?"},
		"safety/same-id-days-apart.csv":                     {"UB UB"},
		"safety/stray-quote-swallows-rows.csv":              {"line2 UB UB UB"},
		"safety/unknown-outcome-word.jsonl":                 {"line1 UBUB", "not_fixed", "outcome-unknown"},
		"reading/amazon-connect.json":                       {"UB"},
		"reading/anthropic.jsonl":                           {"SUCT!B SUB SUB UCT!B UCT!B UCTB", "within 60 days."},
		"reading/chatwoot.json":                             {"UBUBAU", "-nightmare"},
		"reading/coze.json":                                 {"UCTB", "get_order"},
		"reading/csv-dotted-messages-path.csv":              {"UB"},
		"reading/dialogflow-cx.jsonl":                       {"UBUB", `Okay.\nI am transferring`},
		"reading/escaped-unicode.jsonl":                     {"UB UB UB", `-\u`, `-"`},
		"reading/export.xlsx":                               {"UB"},
		"reading/fastgpt.jsonl":                             {"UB", "user:转人工 |"},
		"reading/gemini.jsonl":                              {"SUB UB UB UCTB"},
		"reading/intercom.json":                             {"UBUB", "You're welcome", "-<p>"},
		"reading/langchain.jsonl":                           {"UB UB UB UCT!B UCT!B"},
		"reading/langfuse-error-level.jsonl":                {"UB!UB", "upstream timeout"},
		"reading/langfuse-real-observations.jsonl":          {"UCTB", "-Be helpful"},
		"reading/langfuse-v3-observations-no-session.jsonl": {"SUB SUB"},
		"reading/langfuse-v4-observations.jsonl":            {"SUCTBUB"},
		"reading/numeric-id.parquet":                        {"UB", "1001 |"},
		"reading/openai-chat-request-and-choices.jsonl":     {"UBUB"},
		"reading/openai-responses-builtin-tools.jsonl":      {"UCTB UCTB UCTB UCTB UCB"},
		"reading/openai-responses-reasoning-first.jsonl":    {"UB UCTB", "-look it up"},
		"reading/openinference-rag-prompt.json":             {"UTB", "user:Is the heater safe to leave on? |", "-Answer from"},
		"reading/openinference-retriever.json":              {"UTB"},
		"reading/otel-agent-span-with-tool-span.json":       {"UCTB", "already shipped"},
		"reading/otel-helper-calls.json":                    {"SUB", "user:Where is my order 55120? | bot:Order 55120"},
		"reading/otel-log-event.json":                       {"UB"},
		"reading/otel-session-on-root-span.json":            {"UBUB"},
		"reading/python-repr.csv":                           {"UB", "-role"},
		"reading/rasa-tracker.jsonl":                        {"UB UB UAU UBB", `Choose one:\nTalk to a human agent`},
		"reading/think-tags-in-reply.jsonl":                 {"SUB SUB UB UB", "-think>", "-transferring"},
		"reading/timedelta-latency.parquet":                 {"UB", "ms=1200"},
	} {
		t.Run(name, func(t *testing.T) {
			var o Options
			if strings.Contains(name, "dotted") {
				o.Config.Fields.Messages = config.OneOrMore{"payload.messages"}
			}
			records, err := collect(t, o, modeltest.Shared(t, "inputs/"+name))
			got := sketch(records, err)
			if outline(records, err) != want[0] {
				t.Errorf("got %s, want %s:\n%s", outline(records, err), want[0], got)
			}
			for _, text := range want[1:] {
				if text, banned := strings.CutPrefix(text, "-"); strings.Contains(got, text) == banned {
					t.Errorf("%q in\n%s", text, got)
				}
			}
		})
	}
}

func TestMessagesLeadBack(t *testing.T) {
	for log, want := range map[string]string{
		`{"id":"d","messages":[{"id":"m1","role":"user","content":"q"},{"role":"bot","content":"a"}]}`:                             "m1,",
		"message_id,session_id,role,text\n7,d,user,q\n8,d,bot,a":                                                                   "7,8",
		`{"id":"t","sessionId":"d","input":[{"role":"user","content":"q"}],"output":"a"}`:                                          "t,t",
		`{"id":"o","traceId":"t","parentObservationId":null,"type":"SPAN","sessionId":"d","startTime":1,"input":"q","output":"a"}`: "t,t",
	} {
		records, err := readText(t, "", log)
		if err != nil || len(records) != 1 {
			t.Fatal(sketch(records, err))
		}
		ids := func(m []dialog.Message) string { return m[0].SourceID + "," + m[1].SourceID }
		if got := ids(records[0].Dialog.Messages); got != want {
			t.Errorf("%s gave %s, want %s", log, got, want)
		}
	}
}
