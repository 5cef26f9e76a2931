package tool

import (
	"slices"
	"strings"
	"testing"

	"dialogeval/pipeline/dialog"
)

func TestCallsPairByReusedID(t *testing.T) {
	calls := Calls(dialog.Dialog{Messages: []dialog.Message{
		{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{{ID: "a"}, {ID: "b"}}},
		{Role: dialog.Tool, ToolCallID: "b", Text: "Error"},
		{Role: dialog.Tool, ToolCallID: "a"},
		{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{{ID: "a"}, {ID: "c"}}},
		{Role: dialog.Tool, ToolCallID: "a"},
	}})
	var got []int
	for _, call := range calls {
		got = append(got, call.Result)
	}
	if !slices.Equal(got, []int{2, 1, 4, -1}) || calls[0].Failed || !calls[1].Failed {
		t.Errorf("got %+v", calls)
	}
}

func TestIsError(t *testing.T) {
	for want, results := range map[bool][]string{
		true: {
			"Error: user not found", "ValueError: bad id", "Request timed out", "查询失败，请稍后重试", `{"error":{"code":7}}`, `{"ok": false}`,
			`{"status":"failed"}`, `{"code":503}`, `{"errcode":40001}`, `{"结果":"退款失败"}`, `{'error': 'no such order'}`,
		},
		false: {
			"", "[]", "305.0", "Transfer successful", "No errors found", "检测无异常", `{"error":null,"total":4}`, `{"errcode":0}`, `{"code":200}`,
			`{"status":"delivered","note":"first attempt failed"}`, `[{"status":"failed"}]`, `{"code":"4012"}`,
		},
	} {
		for _, result := range results {
			if IsError(result) != want {
				t.Errorf("IsError(%q) = %t", result, !want)
			}
		}
	}
}

func TestIsTransfer(t *testing.T) {
	for want, names := range map[bool]string{
		true:  "transfer_to_human_agents escalateTicket handoff connect_live_agent transfer_to_agent human_handoff 转人工 转接客服",
		false: "transfer_money transfer transfer_to_billing_agent handoff_to_triage get_human_availability update_person 转账",
	} {
		for name := range strings.FieldsSeq(names) {
			if IsTransfer(dialog.ToolCall{Name: name}) != want {
				t.Errorf("IsTransfer(%q) = %t", name, !want)
			}
		}
	}
}
