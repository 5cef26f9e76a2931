package toolcheck

import (
	"cmp"
	"slices"

	"dialogeval/internal/fact"
)

// doneWords name what a reply may say was done, by the kind of action.
var doneWords = fact.NewLexicon(`
	cancel: cancelled, canceled, 取消, 撤销, 退订, 注销;
	refund: refunded, reimbursed, 退款, 退回, 退还, 退费;
	book: booked, reserved, rebooked, scheduled, 预订, 预约, 预定, 下单, 出票;
	change: updated, changed, modified, upgraded, downgraded, rescheduled, exchanged, added, removed, reset, activated, deactivated,
		frozen, blocked, unlocked, 修改, 更改, 更新, 变更, 改为, 改成, 改签, 改期, 升级, 添加, 删除, 重置, 开通, 关闭, 冻结, 解锁, 换货;
	send: sent, emailed, resent, 发送, 补发;
	submit: submitted, filed, 提交, 创建;
	process: processed, issued, initiated, completed, made, placed`)

// processed names the action by its noun, where the verb does not tell.
var processed = fact.NewLexicon(`refund: refund, refunds; book: booking, reservation, appointment; cancel: cancellation;
	change: change, changes, upgrade, exchange; send: certificate, voucher, coupon, label; other: payment, request, search, note`)

var claimWords = fact.NewLexicon(`
	perfect: has been, have been, i have, i've, we have, we've, successfully, is now, are now, i, 已;
	filler: now, just, also, already, both, all, successfully, gone ahead and, fully, 经, 为您, 帮您, 给您, 为你, 帮你, 给你, 成功, 全部, 全额, 原路`)

var unreal = fact.NewLexicon(`unreal: if, once, when, after, until, unless, whether, will, would, should, could, may have, might, must, ensure, make sure,
	you said, you mentioned, sorry, apologize, understand, seems, appears, 如果, 若, 一旦, 是否, 假如, 您说, 请确认, 请确保;
	reported: by the, shows, show, according to, i see, i can see, already, since, because, 显示, 查到, 查询, 看到, 被`)

// A claim is a sentence's statement that an action was carried out.
type claim struct {
	action     string
	start, end int // code points
	ids        []string
	// own is set when the bot says that it acted, and does not merely report a state.
	own bool
}

func claims(text string) []claim {
	tokens := fact.Tokens(text)
	var found []claim
	for _, sentence := range fact.Sentences(tokens) {
		if fact.IsQuestion(sentence) {
			continue
		}
		var ids []string
		for _, f := range fact.Scan(sentence) {
			if f.Kind == fact.ID {
				ids = append(ids, f.Name)
			}
		}
		first := len(found)
		doneWords().Each(sentence, func(action string, start, end int) {
			done, own := isDone(sentence, start, end)
			if action == "process" {
				action = nounAction(sentence, start, end)
			}
			before := sentence[max(0, start-longestLead):start]
			reported := unreal().In(sentence[max(0, start-longestLead):min(len(sentence), end+2)], "reported")
			done = done && action != "" && !unreal().In(before, "unreal")
			repeated := slices.ContainsFunc(found[first:], func(c claim) bool { return c.action == action })
			if done && !repeated && (own || !reported) && !fact.Negated(sentence, start) {
				found = append(found, claim{action, sentence[0].Start, sentence[len(sentence)-1].End, ids, own})
			}
		})
	}
	return found
}

// longestLead is how many tokens before a verb can make it unreal, or be its subject.
const longestLead = 32

// nounAction finds what was processed or issued: the object of the verb from start to end, or else its subject.
func nounAction(sentence []fact.Token, start, end int) (action string) {
	words := sentence[max(0, start-longestLead):start]
	for i, t := range slices.Backward(words) {
		if t.Text == "and" {
			words = words[i:]
			break
		}
	}
	if end < len(sentence) && slices.Contains([]string{"a", "an", "the", "your"}, sentence[end].Text) {
		words = sentence[end:min(len(sentence), end+5)]
	}
	processed().Each(words, func(name string, _, _ int) { action = cmp.Or(action, name) })
	if action == "other" {
		return ""
	}
	return action
}

// isDone says whether the verb from start to end stands in a form that makes it a finished act.
func isDone(sentence []fact.Token, start, end int) (done, own bool) {
	if end+1 < len(sentence) && sentence[end].Text == "成" && sentence[end+1].Text == "功" {
		return end+2 == len(sentence) || sentence[end+2].Text != "后", true
	}
	for at := start; at > 0 && at > start-8; {
		group, from := claimWords().Before(sentence, at)
		switch word := sentence[from].Text; word {
		case "i", "i've", "we", "we've", "successfully", "为", "帮", "给", "成":
			own = own || group != ""
		}
		if group == "" {
			break
		}
		if group == "perfect" || sentence[from].Text == "successfully" {
			later := end < len(sentence) && (sentence[end].Text == "的" || sentence[end].Text == "后")
			return !later, own
		}
		at = from
	}
	return false, false
}
