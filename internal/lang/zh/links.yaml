# Words that say what a sentence commits to, asks for or reports.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

done-words:
  cancel: 取消, 撤销, 退订, 注销
  refund: 退款, 退回, 退还, 退费
  book: 预订, 预约, 预定, 下单, 出票, 订好, 购买
  change: 修改, 更改, 更新, 变更, 改为, 改成, 改签, 改期, 升级, 添加, 删除, 重置, 开通, 关闭, 冻结, 解锁, 换货, 换成, 开启, 加上, 延长
  send: 发送, 补发, 发放, 发到
  submit: 提交, 创建

claim-words:
  perfect: 已
  filler: 经, 全部, 全额, 原路, 了
  own filler: 为您, 帮您, 给您, 为你, 帮你, 给你, 成功, 办理, 完成, 操作, 发起, 申请

unreal:
  unreal: 如果, 若, 一旦, 是否, 假如, 您说, 请确认, 并确认, 确保, 将变为, 会变为
  reported: 显示, 查到, 查询, 看到, 被

after-verb:
  done: 成功, 完成, 好了, 已成功, 已完成, 已办理, 已办好, 已处理
  later: 的, 后, 成功后, 完成后, 好了之后

operators:
  scale: 折, 万

comparisons:
  below: 低于, 少于, 不足, 不到
  above: 超过, 超出, 高于, 大于
  links: 已, 经, 未, 没, 有, 不, 并, 还

adjustments:
  any: 优惠, 折, 税, 含, 运费, 差价

stances:
  'yes': 是的, 对, 可以, 没问题, 当然, 能, 有的, 支持
  'no': 不, 没有, 不是, 算了
  ok: 好, 嗯, 恩, 哦, 噢, 行, 知道了
  '-': 对不起

turns-off:
  any: 关闭, 关, 解除, 失败, 取消, 过期, 售罄, 满, 停, 另, 免, 过保, 待, 结清, 还清, 缴清, 付清, 解决

time-words:
  elapsed: 已过, 过去, 已经, 已签收, 距今
  window: 期限, 时限, 保修, 质保, 价保, 无理由, 犹豫期, 试用
  right: 退货, 退换, 换货, 换新, 可退, 取消, 可以退
  promise: 到账, 发货, 送达, 回复, 联系, 处理, 审核, 预计
  now: 当前时间, 当前日期, 今天, 现在

event-words:
  purchase: 下单, 购买, 买, 创建, 预订
  delivery: 收到, 到货, 签收, 收货

perfective:
  any: 了

rulings:
  plainly inside: 期内, 期限内, 期限里, 时限内, 有效期内, 保内, 来得及
  outside: 超期, 过期, 过保, 超过, 超出, 已过, 过了
  granted: 符合
  other grounds: 质量, 损坏, 破损, 故障, 发错, 但, 不过
  past: 是
  rule: 必须, 只

identifying:
  id: 号, 邮箱, 电话
  name: 姓名

zeros:
  any: 零

due-words:
  refund: 退款, 退还, 退回, 退您
  charge: 补, 扣, 支付, 实付, 加收
  either: 差价
  total: 共, 合计, 总价, 总额
  other: 余额, 预算, 原

receipt-words:
  charged: 扣款, 扣除, 扣费
  refunded: 退款, 退回, 退还
  waived: 免除

declining:
  'no': 不, 算了, 太贵

asking-words:
  confirms: 确定, 确认, 核对, 对吗, 是吗, 对吧, 是不是
  anew: 重新, 再, 另, 其他, 别的, 新, 完整, 具体, 正确
  open: 什么, 哪, 几, 多少, 多久, 多大, 谁, 啥, 何时
  reason: 为什么, 怎么
  choice: 还是, 或
  offers: 是否, 需要我, 要不要
  seeks: 提供, 告诉, 告知, 发, 输入, 报, 留, 说
  frames: 先, 方便, 下

slot-kinds:
  date: 日期, 哪天, 几号, 哪一天, 什么时候, 周几, 星期几
  time: 几点, 时间
  count: 几, 多少, 人数, 数量
  duration: 多久, 几天, 几晚
  amount: 金额, 预算, 多少钱
  id: 号, 码, 邮编, 邮箱, 电话, 联系方式
  name: 姓名, 名字, 哪, 地址, 城市, 贵姓, 称呼

choice-sets:
  colour: 颜色
  size: 尺码, 杯型
  class: 舱
  trip: 行程类型
  side: 区域, 地区
  cost: 价位, 价格
  pay by: 支付, 付款

purpose-words:
  any: 以便

payment-keys:
  moved: 实付, 扣款, 差价
  refund: 退款
  sum: 金额
  creates: 下单, 预订, 创建, 支付

cue-words:
  supposes: 如果, 若, 如, 的话, 否则, 一旦, 假如, 除非, 只要, 要是
  corrects: 更正, 纠正, 说错, 看错, 算错, 弄错, 搞错, 有误, 刚才, 刚刚, 最新, 重新核, 推迟, 提前到, 延长, 顺延
  another: 另, 其他, 其它, 别的, 换, 再, 还有, 第二, 推荐, 周边, 附近, 那个, 顺便
  adjusts: 现在, 新, 额外, 加, 少, 省, 后, 其余, 剩, 补, 降, 涨, 超出
  hedges: 一般, 通常, 例如, 比如, 可能, 也许, 应该
  refuses: 抱歉, 遗憾, 无法, 不能, 没有, 不支持
  excepts: 破例, 特殊, 特批, 例外, 减免, 免除, 虽然
  recalls: 原, 之前, 此前, 原来, 当前
  requests: 请, 建议, 麻烦, 我要, 我想, 帮我, 辛苦, 提供, 告诉我, 告知, 需要您, 方便, 发一下, 发下, 给我, 说一下, 说下, 报一下
  completes: 已, 成功, 好了
  foresees: 会, 将, 可以, 即可, 才能, 预计, 需要
  rules: 必须, 只能, 规定, 政策, 仅, 所有, 一律, 自动, 不得
  totals: 共, 合计, 总价, 总额, 总计

alone:
  any: 一个人, 就我, 我自己, 单人, 一位

plainly-off:
  any: 关闭, 过期, 过保, 售罄, 停用

contrasts:
  any: 但, 不过, 可是, 而

week-words:
  '1234567': 每天, 每日, 全周
  '12345': 工作日
  '67': 周末
  open: 营业, 开放, 开门
  through: 到, 至
  except: 除, 休息

deed-words:
  finished: 已, 好了, 成功
  looked: 查到, 查询, 查看, 核实, 找到, 收到, 了解, 看到, 验证, 确认

card-endings:
  any: 尾号, 尾号为, 尾号是
