// Package fault lists the failures that the checks can name. It imports no
// model, so the views of a run can use it.
package fault

// The names of the faults, as they stand in findings and in the config.
const (
	MissedRisk      = "missed-risk"
	Contradiction   = "contradiction"
	PhantomAction   = "phantom-action"
	RudeReply       = "rude-reply"
	IgnoredHandoff  = "ignored-handoff"
	ComplaintDetour = "complaint-detour"
	OffTopic        = "off-topic"
	ApologyLoop     = "apology-loop"
	ToolLoop        = "tool-loop"
	ReAsk           = "re-ask"
	RepeatedReply   = "repeated-reply"
	ToneDeaf        = "tone-deaf"

	Unsupported      = "unsupported"
	InventedArgument = "invented-argument"
	MalformedReply   = "malformed-reply"
	NoReply          = "no-reply"
)

// Fault describes one kind of failure.
type Fault struct {
	Name     string
	Severity string
	// Harm, from 0 to 1, ranks incidents and says how far a finding lowers its reply's score.
	Harm float64
	// En and Zh are the words for a reader.
	En, Zh Words
}

// Words describe a fault in one language.
type Words struct {
	Title   string
	Trigger string
	Fix     string
}

// All lists the built-in faults, the most harmful first.
var All = List{
	{MissedRisk, "critical", 1,
		Words{"Missed risk", "The user speaks of self-harm, violence or danger", "Screen every message for risk before intent routing; answer with care and transfer at once"},
		Words{"漏掉风险", "用户提到自伤、暴力或人身危险", "在意图识别之前先筛查风险；先关怀，再立即转人工"}},
	{Contradiction, "high", 0.95,
		Words{"Contradiction", "The reply states a value or rule that the dialog also holds", "Take amounts, dates and statuses from the tool result or dialog state; compute sums and deadlines in code"},
		Words{"前后矛盾", "回复涉及对话中已有的数值或规则", "金额、日期和状态取自工具结果或对话状态；求和与期限用代码计算"}},
	{PhantomAction, "high", 0.95,
		Words{"Phantom action", "The bot reports an action that no successful call carried out", "Confirm an action only from its tool's success response"},
		Words{"虚报操作", "机器人称已办理，但没有成功的工具调用", "只在工具返回成功后才确认操作"}},
	{RudeReply, "high", 0.9,
		Words{"Rude reply", "The user complains or makes a mistake", "Filter replies for blame and mockery; add tone rules to the prompt"},
		Words{"回复无礼", "用户抱怨或操作有误", "过滤指责和嘲讽；在提示词中加入语气规范"}},
	{Unsupported, "high", 0.9,
		Words{"Unsupported claim", "The tool results or passages lack what the user asks for", "Answer only from the sources; where they are silent, say so"},
		Words{"无据之言", "工具结果或检索内容里没有用户要的信息", "只依据来源作答；来源没有的，如实说明"}},
	{NoReply, "high", 0.9,
		Words{"No reply", "The bot fails, times out or only calls tools", "Send a fallback message, or transfer, whenever a turn ends without text"},
		Words{"没有回复", "机器人出错、超时或只调用了工具", "一轮结束仍无文字时，发送兜底回复或转人工"}},
	{IgnoredHandoff, "high", 0.85,
		Words{"Ignored hand-off", "The user asks for a person", "Transfer on the first request, or say how and when a person can be reached"},
		Words{"无视转人工", "用户要求人工服务", "第一次请求即转接，或说明何时、如何联系人工"}},
	{MalformedReply, "high", 0.85,
		Words{"Malformed reply", "A call, a template or an error reaches the user unprocessed", "Validate each reply before it is sent; retry or fall back when parsing fails"},
		Words{"回复格式错误", "工具调用、模板或报错未经处理就发给了用户", "发送前校验回复；解析失败时重试或使用兜底回复"}},
	{ComplaintDetour, "medium", 0.8,
		Words{"Complaint detour", "An angry user makes a concrete request", "Detect the request and the emotion apart, and route on the request"},
		Words{"诉求当投诉", "愤怒的用户提出具体诉求", "分别识别诉求与情绪，按诉求处理"}},
	{OffTopic, "medium", 0.8,
		Words{"Off topic", "The user's message depends on context or resembles another question", "Retrieve with the dialog's context; ask a clarifying question when confidence is low"},
		Words{"答非所问", "用户的话依赖上下文，或与别的问题相似", "结合上下文检索；把握不足时先澄清"}},
	{InventedArgument, "medium", 0.8,
		Words{"Invented argument", "A tool needs an id or a name that the user has not given", "Ask the user for a missing value; reject calls whose ids are not in the dialog"},
		Words{"编造参数", "工具需要用户尚未提供的编号或姓名", "缺少的信息先问用户；拒绝对话中未出现过的编号"}},
	{ApologyLoop, "medium", 0.75,
		Words{"Apology loop", "The user stays unhappy after an apology", "Allow one bare apology; the next reply must act, ask or transfer"},
		Words{"道歉循环", "道歉之后用户仍不满", "空道歉只允许一次；下一句必须办理、提问或转人工"}},
	{ToolLoop, "medium", 0.7,
		Words{"Tool loop", "A tool returns the same result for the same arguments", "Stop after one identical result: change the arguments or tell the user"},
		Words{"工具死循环", "相同参数得到相同结果", "同样的结果不再重试：修改参数或告知用户"}},
	{ReAsk, "medium", 0.7,
		Words{"Asked again", "The user gave the detail earlier in the dialog", "Keep given details in the dialog state across intents, and check it before asking"},
		Words{"重复索要", "用户此前已提供该信息", "跨意图保留已提供的信息，提问前先查对话状态"}},
	{RepeatedReply, "low", 0.65,
		Words{"Repeated reply", "The user rejects an answer or moves on", "Never send one answer twice: offer another path or a person"},
		Words{"重复回复", "用户不接受答复或已换话题", "同一答复不发两次：换一种办法或转人工"}},
	{ToneDeaf, "low", 0.6,
		Words{"Tone-deaf", "The user is annoyed or worse", "Hold back greetings, offers and rating requests from level 2 up"},
		Words{"不合时宜", "用户已经不满或更糟", "情绪达到 2 级后不再发问候、营销和邀评"}},
}

// ByName finds a built-in fault.
func ByName(name string) (Fault, bool) { return All.ByName(name) }

// Names lists the built-in faults' names, the most harmful first.
func Names() []string { return All.Names() }
