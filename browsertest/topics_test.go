package browsertest

import (
	"fmt"
	"testing"
)

// telecom has two kinds of request in each language. If broken, the tool behind English roaming requests fails, and once loops.
func telecom(broken bool) (dialogs []object) {
	for n := range 24 {
		place := []string{"Spain", "Japan", "Peru"}[n%3]
		result, calls := `{"roaming": "on"}`, 1
		if broken && n > 1 {
			result, calls = `{"error": "timeout"}`, 1+2*(n/23)
		}
		messages := []object{say("user", "My roaming data does not work in "+place)}
		for i := range calls {
			call := object{"id": fmt.Sprint(i), "type": "function", "function": object{"name": "get_roaming", "arguments": "{}"}}
			messages = append(messages, object{"role": "assistant", "tool_calls": []object{call}}, object{"role": "tool", "tool_call_id": fmt.Sprint(i), "content": result})
		}
		for kind, d := range []object{
			chat(fmt.Sprint("roaming-", n), "web", append(messages, say("assistant", "Please restart your phone."))...),
			chat(fmt.Sprint("invoice-", n), "app", say("user", "Send me a copy of my invoice "+markup), say("assistant", "I have sent it.")),
			chat(fmt.Sprint("address-", n), "web", say("user", "我要修改收货地址"), say("assistant", "好的，请提供新地址。")),
		} {
			d["solved"] = n < 2 || kind > 0 || !broken
			dialogs = append(dialogs, d)
		}
	}
	return dialogs
}

func TestTheFirstScreenSaysWhy(t *testing.T) {
	out := t.TempDir()
	dialogeval(t, "report", scored(t, "tuesday", telecom(true)...), "--baseline", scored(t, "monday", telecom(false)...), "--out", out)
	p := open(t, out)
	p.want(text("#why")+`.replace(/“.*roaming.*”/, "X")`, "Against monday: Solved fell 31 points; 31 come from X (24 of 24 → 2 of 24). Read the 22 that went wrong")
	p.want(text("#topics .panel:last-child tbody tr"), "get_roaming 26 in 24 dialogs was 24 24 was 0 1 was 0 8.3% 2 of 24 · 22 not")
	p.want(text(".trend figcaption"), "Solved 69.4%")
	p.want(text("#breakdowns tr:last-child [data-label=Solved]"), "54.2% 26 of 48 · 22 not")
	p.want(count(".from-log"), 0)
	p.clickEverything(30)
	p.click("#language")
	p.want(text("#why")+`.replace(/“.*roaming.*”/, "X")`, "与 monday 相比：解决率下降 31 个百分点，其中 31 个来自X（24/24 → 2/24）。 查看出问题的 22 段对话")
}
