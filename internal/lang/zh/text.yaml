# Words that shape sentences and terms.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

negators:
  not: 不, 没, 未, 无, 非, 没有, 不是, 无法, 不会, 不再
  '-': >-
    不过, 不错, 不好意思, 没问题, 没关系, 无理由, 无论, 非常, 未来, 不同, 无条件, 不仅, 不管, 不用担心, 无线,
    不客气, 不便, 对不起, 不锈钢, 无锡, 非洲, 除非, 差不多, 不少, 不断, 不妨, 无糖, 无忧, 是不是, 有没有, 能不能,
    可不可以, 要不要, 会不会, 对不对, 行不行

conjunctions:
  any: 但, 而, 所以, 因为

request-openers:
  any: 请问, 麻烦, 请您, 请提供, 请告诉, 请确认, 辛苦, 您看, 需要我, 要不要, 是否需要, 您是否, 您需要, 您想, 另外, 如果, 如需

question-ends:
  any: 吗, 嘛, 不, 么

stop-words:
  any: >-
    的, 了, 是, 在, 您, 你, 我, 们, 这, 那, 有, 和, 与, 为, 就, 都, 也, 还, 吗, 呢, 吧, 啊, 哦, 呀,
    哈, 啦, 亲, 请, 已, 把, 给, 会, 个, 好, 不, 没, 未, 无, 要, 需, 可, 以, 能, 只, 其, 该, 每, 嗯,
    哟, 嘛, 么, 它, 帮, 请问, 麻烦, 一下, 这边, 已经, 什么, 怎么, 谢谢, 抱歉, 目前, 现在, 如果, 或者, 但是,
    因为, 所以, 辛苦, 告诉, 知道, 多少, 哪, 想

glossary:
  either payer/customer: 由买家承担, 由您承担, 由客户承担, 由用户承担, 买家承担, 自行承担, 自理
  either payer/company: 由我们承担, 由商家承担, 由卖家承担, 由平台承担, 我们承担, 商家承担, 卖家承担
  either door/open: 营业, 开放
  either door/closed: 歇业, 闭店
  either party/buyer: 买家, 买方
  either party/seller: 卖家, 商家, 卖方
  price: 价格, 价钱, 售价, 票价, 单价, 多少钱, 价位, 消费
  fee: 费用, 收费, 收取, 违约金, 手续费
  total: 一共, 总共, 合计, 共计, 总计, 总价, 总额, 共
  amount: 金额
  refund: 退款, 退还, 退回, 退您, 退费, 退钱
  balance: 余额
  remain: 剩余, 还剩, 剩下
  use: 已用, 用量, 使用
  owe: 欠费, 欠款, 应还, 应付, 应缴
  limit: 上限, 限额, 额度, 最多
  minimum: 门槛, 起送, 最低
  deposit: 押金, 定金, 订金
  discount: 优惠, 折扣
  coupon: 优惠券
  difference: 差价, 差额
  compensation: 赔偿, 赔付, 补偿
  interest: 利息, 利率
  tax: 税
  start: 开始
  depart: 出发, 起飞, 发车
  origin: 出发地
  destination: 目的地
  end: 结束
  expire: 截止, 到期, 过期, 有效期
  arrive: 到达, 抵达, 到货
  deliver: 送达, 送到, 派送, 配送, 签收, 送货
  renew: 续费, 续期
  delay: 延误, 晚点
  warranty: 保修, 质保
  pay: 支付, 付款, 实付, 扣款, 扣费, 缴纳, 缴费
  method: 方式
  ship: 发货, 寄出, 出库
  postage: 运费, 邮费
  return: 退货
  cancel: 取消, 撤销
  change: 修改, 更改, 变更, 更新, 改签, 改期, 改成, 改为
  exchange: 换货, 换新, 更换, 换成
  stock: 库存
  available: 有货, 可用, 可选
  point: 积分
  data: 流量
  bag: 行李
  book: 预约, 预订, 预定
  appointment: 门诊
  order: 订单, 单号
  item: 商品, 产品
  id: 编号, 号码, 号
  account: 账户, 账号
  user: 用户, 客户
  name: 姓名, 名字, 名称
  email: 邮箱, 邮件
  phone: 电话, 手机号, 手机
  address: 地址
  postcode: 邮编
  city: 城市
  date: 日期
  time: 时间, 几点
  status: 状态
  quantity: 数量
  reason: 原因, 理由
  card: 卡
  insurance: 保险
  member: 会员
  flight: 航班
  passenger: 乘客, 旅客
  seat: 座位
  cabin: 舱位
  ticket: 票, 门票
  room: 房间
  hotel: 酒店, 宾馆, 旅馆
  restaurant: 餐厅, 餐馆, 饭店
  train: 火车, 列车
  taxi: 出租车
  people: 人数
  invoice: 发票
  bill: 账单
  plan: 套餐
  tracking: 物流, 运单
  colour: 颜色
  size: 尺码, 尺寸
  material: 材质
  capacity: 容量
  weight: 重量
  rating: 评分, 评级
  duration: 时长, 片长
  password: 密码
  birth: 出生, 生日
  roaming: 漫游
  network: 网络
  parking: 停车
  breakfast: 早餐
  wifi: 无线
  pet: 宠物
  store: 门店
  upgrade: 升级
  send: 发送
  confirm: 确认
  add: 添加
  remove: 删除, 移除
  repair: 维修
  install: 安装
  pickup: 取件, 自提
  buy: 购买
  request: 申请
  pending: 待处理
  process: 处理
  pay by/credit card: 信用卡
  pay by/debit card: 借记卡, 储蓄卡
  pay by/gift card: 礼品卡
  pay by/cash: 现金
  pay by/certificate: 代金券
  pay by/alipay: 支付宝
  pay by/wechat: 微信
  pay by/transfer: 银行转账
  card/mastercard: 万事达
  card/amex: 运通
  class/basic: 基础经济舱, 基本经济舱
  class/economy: 经济舱
  class/business: 商务舱, 公务舱
  class/first: 头等舱
  trip/one way: 单程
  trip/round: 往返
  colour/black: 黑色
  colour/white: 白色
  colour/red: 红色
  colour/blue: 蓝色
  colour/green: 绿色
  colour/yellow: 黄色
  colour/grey: 灰色
  colour/silver: 银色, 银卡
  colour/gold: 金色, 金卡
  colour/purple: 紫色
  colour/pink: 粉色
  colour/brown: 棕色
  size/small: 小号, 小杯
  size/medium: 中号, 中杯
  size/large: 大号, 大杯
  side/north: 北部, 北区
  side/south: 南部, 南区
  side/east: 东部, 东区
  side/west: 西部, 西区
  side/centre: 市中心
  day part/morning: 上午, 早上
  day part/afternoon: 下午
  day part/evening: 晚上
  cost/cheap: 便宜
  cost/moderate: 适中, 中等
  cost/expensive: 昂贵
  trend/up: 更高, 上涨
  trend/down: 更低, 下降
  speed/now: 立即, 即时

currency-signs:
  CNY: 人民币

units:
  USD: 美元, 美金
  GBP: 英镑
  EUR: 欧元
  CNY: 元, 块, 块钱
  JPY: 日元
  HKD: 港币, 港元
  second: 秒
  minute: 分钟
  hour: 小时, 个小时, 个钟头
  day: 天, 日, 个自然日
  week: 周, 星期, 个星期, 个礼拜
  business day: 工作日, 个工作日
  month: 个月
  year: 年
  age: 岁, 周岁
  折: 折
  gb: 个g
  mbps: 兆
  g: 克
  kg: 公斤, 千克
  km: 公里, 千米
  m: 米
  cm: 厘米
  ml: 毫升
  mg: 毫克
  point: 积分, 个积分
  night: 晚
  time: 次
  person: 人, 位, 名, 个人
  件: 件
  个: 个
  张: 张
  份: 份
  台: 台
  间: 间
  瓶: 瓶
  盒: 盒
  箱: 箱
  笔: 笔
  条: 条
  双: 双
  套: 套
  本: 本
  包: 包
  袋: 袋
  杯: 杯
  节: 节
  期: 期
  倍: 倍
  斤: 斤
  吨: 吨
  度: 度
  楼: 楼, 层
  分: 分
