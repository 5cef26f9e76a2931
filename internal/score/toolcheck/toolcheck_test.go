package toolcheck

import (
	"slices"
	"strings"
	"testing"

	"dialogeval/pipeline/dialog"
)

// parse reads lines that start with U, B or T, or with C for a call. A leading ! marks a message that must be found.
func parse(script string) (d dialog.Dialog, want []int) {
	for line := range strings.SplitSeq(script, "\n") {
		line, marked := strings.CutPrefix(strings.TrimSpace(line), "!")
		if marked {
			want = append(want, len(d.Messages))
		}
		head, text, _ := strings.Cut(line, " ")
		m := dialog.Message{Role: map[string]dialog.Role{"U": dialog.User, "B": dialog.Bot, "T": dialog.Tool, "A": dialog.Agent}[head], Text: text}
		if head == "C" {
			name, arguments, _ := strings.Cut(text, " ")
			m = dialog.Message{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{{Name: name, Arguments: arguments}}}
		}
		d.Messages = append(d.Messages, m)
	}
	return d, want
}

func check(t *testing.T, find func(dialog.Dialog) []dialog.Finding, scripts map[string]string) {
	t.Helper()
	for name, script := range scripts {
		d, want := parse(script)
		var got []int
		for _, f := range find(d) {
			got = append(got, f.Message)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: found messages %v, want %v", name, got, want)
		}
	}
}

func TestPhantomActions(t *testing.T) {
	const lookUp = "U hello\nC get_order {}\nT {\"status\":\"open\"}\n"
	check(t, PhantomActions, map[string]string{
		"no call":              lookUp + "!B I've cancelled your order.",
		"no call, passive":     lookUp + "!B Your refund has been processed.",
		"no call, Chinese":     lookUp + "!B 已为您取消订单。",
		"a date and a promise": lookUp + "!B Your visit on May 17 has been cancelled, and a refund will follow.",
		"named by its noun":    lookUp + "!B I've issued a $50 voucher.\n!B The booking has been successfully completed.",
		"another action":       lookUp + "C update_address {}\nT ok\n!B Your order has been cancelled.",
		"failed":               "C refund_order {}\nT Error: gateway down\n!B I have refunded the $20.",
		"failed, Chinese":      "C 申请退款 {}\nT {\"success\":false}\n!B 退款成功，请查收。",
		"failed for this one":  "C cancel {\"id\":\"A100\"}\nT ok\nC cancel {\"id\":\"B200\"}\nT Error: shipped\nB Order A100 has been cancelled.\n!B Order B200 has been cancelled.",
		"done":                 "C cancelOrder {}\nT {\"ok\":true}\nB It has been cancelled and I've refunded you.",
		"done on a retry":      "C cancel_order {}\nT Error: busy\nC cancel_order {}\nT {}\nB 已为您取消。",
		"done by any tool":     "C order_api {}\nT {}\nB I've cancelled it.",
		"announced first":      lookUp + "B I've cancelled it.\nC cancel_order {}\nT ok",
		"results alone":        "U cancel it\nT {\"status\":\"open\"}\nB I've cancelled it.",
		"a state looked up":    "C get_order {}\nT {\"status\":\"cancelled\"}\nB Your order has been cancelled.\nB 订单已取消。",
		"after a person":       lookUp + "A Done.\nB Your order has been cancelled.",
		"no claim": lookUp + `B It has not been cancelled.
			B Once it has been cancelled, we refund you.
			B Has it been cancelled?
			B I can have it cancelled.
			B 订单尚未取消。
			B 退款成功后会短信通知。
			B 已取消的订单无法恢复。`,
	})
}

func TestToolLoops(t *testing.T) {
	const try = "C pay {\"a\":1,\"b\":2}\nT Error: declined\n"
	check(t, ToolLoops, map[string]string{
		"third and fourth":  try + try + "!C pay {\"b\": 2, \"a\": 1}\nT Error: declined\n!" + try,
		"Chinese, stamped":  "C 查询 {}\nT {\"错误\":\"超时\",\"request_id\":1}\nC 查询 {}\nT {\"错误\":\"超时\",\"request_id\":2}\n!C 查询 {}\nT {\"错误\":\"超时\",\"request_id\":3}",
		"other arguments":   try + try + "C pay {\"a\":2,\"b\":2}\nT Error: declined",
		"another error":     try + try + "C pay {\"a\":1,\"b\":2}\nT Error: expired",
		"a success between": try + try + "C pay {\"a\":1,\"b\":2}\nT ok\n" + try,
		"polling":           strings.Repeat("C status {}\nT pending\n", 4),
	})
}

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
