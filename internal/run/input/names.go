package input

import (
	"maps"
	"slices"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

// fields are the usual names of each value, or the config's.
type fields struct {
	session, id, messages, role, text, time, order field
	history, question, response                    field
	latency, outcome                               field
	intent, intentConfidence, expectedIntent       field
}

func newFields(c config.Fields) fields {
	or := func(mapped, usual string) field {
		if mapped != "" {
			return names(mapped)
		}
		return strings.Fields(usual)
	}
	// Messages inside a standard shape keep their usual names whatever the config maps.
	before := func(mapped, usual string) field {
		return slices.Compact(append(or(mapped, ""), or("", usual)...))
	}
	const session = "sessionid conversationid dialogid dialogueid chatid threadid convid ticketid 会话id 会话编号 会话号 对话id 对话编号"
	return fields{
		session:  or(c.ID, session+" session conversation 会话"),
		id:       or(c.ID, session+" id senderid"),
		messages: before(c.Messages, "messages traj conversations conversation turns dialog dialogue transcript chat utterances contents messagesdisplay 对话 对话内容 聊天记录"),
		role:     before(c.Role, "role from sendertype senderrole authortype authorrole sender speaker author type 角色 发送方 发送者 发送人 说话人 发言人"),
		text:     before(c.Text, "content text message value parts utterance body messagetext msg 内容 消息内容 消息 文本"),
		time:     or(c.Time, "timestamp time createdat sentat datetime createtime created ts date 时间 发送时间 消息时间 创建时间"),
		order:    or(c.Order, "seq sequence messageindex turnindex turnidx turn 序号 轮次"),
		history:  or(c.History, "history chathistory 历史 历史对话 对话历史"),
		question: or(c.Question, "input question query usermessage userinput usertext prompt request 用户问题 用户输入 问题 提问"),
		response: or(c.Response, "response output answer reply botresponse botmessage botreply bottext completion actualoutput 机器人回复 机器人回答 客服回复 回复 回答"),
		latency:  or(c.Latency, "latencyms responsetimems"),
		outcome:  or(c.Outcome, "solved resolved issolved isresolved outcome reward rewardinfo.reward 是否解决"),

		intent:           or(c.Intent, "intent.name intent predictedintent parsedata.intent.name 意图"),
		intentConfidence: or(c.IntentConfidence, "intentconfidence intent.confidence parsedata.intent.confidence 意图置信度"),
		expectedIntent:   or(c.ExpectedIntent, "expectedintent 期望意图"),
	}
}

// carried are the top-level fields that go into a dialog's meta without being asked for.
var carried = []string{"pair_id", "expect", "scenario", "channel", "bot_version", "concurrency", "end_reason"}

// roleIgnored marks what a log holds beside the dialog, such as internal notes.
const roleIgnored dialog.Role = "ignore"

var usualRoles = byWord(map[string]string{
	"user":   "user human customer client visitor caller guest buyer enduser usr 用户 客户 顾客 访客 买家",
	"bot":    "assistant bot gpt ai model chatbot robot aiagent virtualagent functioncall 客服 机器人 助手 智能客服 智能助手 机器人客服 ai客服",
	"agent":  "agent humanagent liveagent operator staff 人工 人工客服 坐席 座席 人工坐席",
	"tool":   "tool function observation toolresult toolresponse functioncalloutput 工具",
	"system": "system developer 系统",
	"ignore": "reasoning",
})

var usualOutcomes = byWord(map[string]string{
	"solved":   "true t yes y solved resolved success successful succeeded completed complete done pass passed 是 已解决 解决 成功 已完成",
	"unsolved": "false f no n unsolved unresolved notsolved notresolved fail failed failure escalated handoff handedoff transferred 否 未解决 失败 转人工",
	"gave_up":  "gaveup abandoned abandon 放弃 用户放弃",
})

func byWord(lists map[string]string) map[string]string {
	meaning := map[string]string{}
	for value, words := range lists {
		for word := range strings.FieldsSeq(words) {
			meaning[word] = value
		}
	}
	return meaning
}

// withMapped lays the config's words over the usual ones.
func withMapped(usual, mapped map[string]string) map[string]string {
	if len(mapped) == 0 {
		return usual
	}
	all := maps.Clone(usual)
	for _, word := range slices.Sorted(maps.Keys(mapped)) {
		all[foldWord(word)] = mapped[word]
	}
	return all
}

// foldWord folds a value as fold does a name, but keeps -1 apart from 1.
func foldWord(word string) string {
	if n, ok := asNumber(strings.TrimSpace(word)); ok {
		return asText(n)
	}
	return fold(word)
}
