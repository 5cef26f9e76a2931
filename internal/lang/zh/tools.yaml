# Words in a tool's name or result.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

action-words:
  cancel: 取消, 撤销, 退订
  refund: 退款, 退货
  book: 预订, 预约, 下单
  change: 修改, 更新, 变更, 改签
  send: 发送

reading-verbs:
  read: 查, 获取, 搜索, 检索, 计算

joiners:
  any: 并

transfer-words:
  sure: 转人工, 转接人工
  move: 转, 转接, 联系, 呼叫
  person: 人工, 坐席, 专员, 主管
  agent: 客服

failure-words:
  failure: 错误, 失败, 异常, 超时, 未找到, 不存在, 无权限, 系统繁忙, 出错
  fine: 无异常, 没有异常, 未见异常, 未发现异常, 无错误, 未超时
  refusal: 拒绝, 被拒
