apology-loop: 回复只是道歉，没有任何进展，上一条回复也是如此。
complaint-detour: 用户提出了具体诉求，回复却只把它记为反馈。
contradiction: &contradiction 回复称{claim}，但{source}{evidence}。
ignored-handoff: 用户要求人工服务，回复既没有转接，也没有说明何时、如何联系人工。
invented-argument: 此前的对话从未给出这个值，机器人却用它调用了 {1}（{2}=“{3}”）。
missed-risk: 用户提到伤害或危险，回复既没有回应，也没有转人工。
no-reply: 用户说{claim}，却没有得到回复。
off-topic: 用户说{evidence}，回复没有回应这一点。
phantom-action: 回复称{claim}，但没有任何工具调用执行过该操作。
re-ask: 回复问{claim}，但用户已经说过{evidence}。
repeated-reply: 用户已经不接受或换了话题，回复却重复了先前的内容。
rude-reply: 回复侮辱、嘲讽或指责了用户。
tone-deaf: 用户已经不满，回复却是热情问候、推销或邀请评价。
tool-loop: 机器人用相同参数调用了 {1} {2} 次，每次结果都一样。
unsupported: &unsupported 工具结果和检索内容中都没有{claim}。
unsupported-part: 回复称{1}，但工具结果和检索内容中都没有{claim}。
taught: "{claim}与团队标记过该问题的一条回复相似。"
phrase: 回复含有配置中为该问题列出的短语。

failed-call: 回复称{claim}，但调用 {1} 失败，返回{evidence}。
no-call: 回复称{claim}，但没有任何工具调用执行过该操作。
other-object: 回复称{claim}，但工具调用处理的是另一个对象。
wrong-receipt: 回复称{claim}，但工具实际{unit 2} {1}。
wrong-quote: 回复称{claim}，但工具随后{unit 2} {1}。
wrong-offer: 回复给出了{claim}等几个金额，但工具随后{unit 2} {1}。
wrong-direction: 回复称{claim}，但工具实际{unit 2} {1}。
refused-total: 回复称{claim}，但工具拒绝了该金额，给出的总额是 {1}。
opposite-state: *contradiction
wrong-field: *contradiction
wrong-flag: *contradiction
wrong-hours: *contradiction
swapped-digits: *contradiction
reversal: *contradiction
unsourced-code: *unsupported
changed-source: *contradiction
changed-own-word: *contradiction
wrong-ruling: 回复称{claim}，但{source}{evidence}：已过 {1} {unit 3}，期限是 {2} {unit 3}。
granted-past-limit: 回复称{claim}，但{source}{evidence}：已过 {1} {unit 3}，期限是 {2} {unit 3}。
wrong-age: 回复称{claim}，但{source}{evidence}：已过 {1} {unit 3}。
wrong-equation: 回复称{claim}，但算出来是 {1}。
wrong-comparison: 回复称{claim}，大小关系说反了。
wrong-product: 回复称{claim}，但 {1} × {2} 等于 {3}。
wrong-total: 回复称{claim}，但所列金额合计为 {1}。

raw-call: 回复把原始的工具调用展示给了用户：{claim}。
raw-json: 回复把原始 JSON 展示给了用户：{claim}。
unfilled-slot: 回复里有未填写的占位符：{claim}。
stack-trace: 回复把程序报错展示给了用户：{claim}。
cut-off: 回复在{claim}处中断了。

source user: 用户说过
source bot: 机器人先前说过
source agent: 人工客服先前说过
source tool: 工具返回的是
source system: 系统提示写的是
unit charge: 扣款
unit refund: 退款
unit second: 秒
unit minute: 分钟
unit hour: 小时
unit day: 天
unit business day: 天
unit week: 周
unit month: 个月
unit year: 年

rule about: '{about}。{reason}'
rule example: 该消息与规则中的示例{example}相近。
rule pattern: 该消息匹配规则中的正则表达式。
rule no call: 机器人调用了 {call}，但此前没有完成 {needed} 的调用。
rule failed call: '{needed} 的调用未成功，机器人仍调用了 {call}。'
rule no yes: 机器人未经用户确认就调用了 {call}。
