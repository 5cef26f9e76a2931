# Words that make amounts, dates and statuses, and that tell what a JSON key holds.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

key-kinds:
  amount: 金额, 价, 费, 款, 余额, 押金, 实付, 应还, 已还
  cents: 分
  id: 号, 码, 订单, 运单
  count: 数量, 库存, 次数
  minute: 分钟
  hour: 小时
  day: 天, 天数
  month: 月数
  year: 年限
  point: 积分
  '-': 评分, 部分, 分类, 分期

truths:
  'yes': 是, 有
  'no': 否, 无

clause-breaks:
  any: 、, 但, 或, 所以

weekdays:
  '1': 周一, 星期一, 礼拜一
  '2': 周二, 星期二, 礼拜二
  '3': 周三, 星期三, 礼拜三
  '4': 周四, 星期四, 礼拜四
  '5': 周五, 星期五, 礼拜五
  '6': 周六, 星期六, 礼拜六
  '7': 周日, 周天, 星期日, 星期天, 礼拜天

relative-days:
  '-2': 前天
  '-1': 昨天, 昨日, 昨晚
  '0': 今天, 今日, 今晚, 今早
  '1': 明天, 明日, 明早, 明晚
  '2': 后天
  '3': 大后天

day-parts:
  am: 上午, 早上, 早晨, 凌晨, 今早, 明早
  pm: 下午, 晚上, 傍晚, 今晚, 明晚, 昨晚, 晚
  noon: 中午

id-cues:
  id: 号, 单号, 订单, 尾号, 码, 编号, 工单, 运单

bounds-before:
  at most: 最多, 最高, 最长, 不超过, 未超过, 不足, 不到, 不满, 未满, 低于, 少于, 上限, 上限是, 上限为, 最高可, 最多可, 最迟, 最晚
  at least: 超过, 超出, 至少, 最少, 最低, 满, 高于, 大于, 不少于, 不低于, 最快
  about: 约, 大约, 大概, 将近, 差不多

bounds-after:
  at most: 内, 以内, 之内, 以下
  at least: 以上, 起, 多
  about: 左右

rates-after:
  per: 每, 一

wordy-durations:
  hour: 半小时, 半个小时
  month: 半个月
  year: 半年
  day: 半天

states:
  shipped: 发货, 发出, 寄出, 出库, 运输中, 运输途中, 派送中, 配送中
  delivered: 签收, 送达, 送到, 妥投
  received: 收到
  cancelled: 取消, 撤销
  refunded: 退款, 退回, 退还
  paid: 支付, 付款, 缴费, 还清, 结清, 缴清, 到账
  '!paid': 欠费, 待支付, 待付款
  approved: 通过, 批准, 获批
  '!approved': 驳回, 被拒, 拒绝
  pending: 待发货, 审核中, 处理中, 待审核, 待处理
  expired: 过期, 失效, 到期
  active: 激活, 开通, 开启, 生效
  '!active': 关闭, 停用, 停机
  locked: 冻结, 锁定
  '!locked': 解冻, 解锁
  available: 有货, 现货, 有库存, 有票, 有房
  '!available': 缺货, 无货, 没货, 售罄, 售完, 卖完, 断货, 约满, 订满
  booked: 预约, 预订, 出票
  submitted: 提交
  included: 包含
  '!included': 不含
  eligible: 符合
  delayed: 延误, 晚点, 滞留
  '!delayed': 准点, 正点
  found: 找到
  free: 免费, 包邮, 免运费, 不收费

plain-states:
  '-': >-
    待发货, 运输中, 运输途中, 派送中, 配送中, 欠费, 待支付, 待付款, 被拒, 审核中, 处理中, 待审核, 待处理, 有货, 现货, 有库存,
    有票, 有房, 缺货, 无货, 没货, 售罄, 售完, 卖完, 断货, 约满, 订满, 包含, 不含, 符合, 延误, 晚点, 滞留, 准点,
    正点, 免费, 包邮, 免运费, 不收费

actions:
  return: 退货, 退, 退换, 退掉
  refund: 退款, 退还, 退费, 退钱, 退票
  cancel: 取消, 撤销
  exchange: 换货, 换新, 更换, 换
  change: 修改, 更改, 改, 变更, 改签, 改期
  upgrade: 升级
  transfer: 转让, 转赠
  use: 使用, 用
  add: 添加, 加
  remove: 删除
  book: 预约, 预订
  deliver: 配送, 寄
  pause: 暂停
  close: 关闭, 注销
  extend: 延期, 延长
  combine: 叠加
  compensate: 赔, 赔偿, 赔付
  invoice: 开票, 开发票

modals:
  'yes': 可以, 可, 能, 能够, 支持, 允许
  'no': 无法, 没法, 没办法, 不予, 不得, 禁止
  '-': 可能, 功能, 性能, 智能, 能否, 可否, 能不能, 可不可以
