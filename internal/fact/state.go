package fact

import "strings"

// A name that starts with ! is the denial of that state, and "-" marks a look-alike.
var states = NewLexicon(`
	shipped: shipped, dispatched, despatched, sent out, on its way, in transit, out for delivery, left our warehouse, left the warehouse,
		发货, 发出, 寄出, 出库, 运输中, 运输途中, 派送中, 配送中;
	delivered: delivered, signed for, 签收, 送达, 送到, 妥投;
	received: received, arrived, reached us, 收到;
	cancelled: cancelled, canceled, 取消, 撤销;
	refunded: refunded, 退款, 退回, 退还;
	paid: paid, settled, cleared, 支付, 付款, 缴费, 还清, 结清, 缴清, 到账; !paid: unpaid, overdue, outstanding, 欠费, 待支付, 待付款;
	approved: approved, accepted, passed, 通过, 批准, 获批; !approved: rejected, declined, denied, refused, 驳回, 被拒, 拒绝;
	pending: pending, under review, in review, awaiting, 审核中, 处理中, 待审核, 待处理;
	expired: expired, lapsed, 过期, 失效, 到期;
	active: active, activated, enabled, turned on, switched on, 激活, 开通, 开启, 生效;
	!active: inactive, deactivated, disabled, turned off, switched off, suspended, 关闭, 停用, 停机;
	locked: locked, frozen, blocked, 冻结, 锁定; !locked: unlocked, unblocked, 解冻, 解锁;
	available: available, in stock, 有货, 现货, 有库存, 有票, 有房; !available: unavailable, out of stock, sold out, fully booked,
		缺货, 无货, 没货, 售罄, 售完, 卖完, 断货, 约满, 订满;
	booked: booked, reserved, confirmed, 预约, 预订, 出票;
	submitted: submitted, filed, 提交;
	included: included, covered, 包含; !included: excluded, 不含;
	eligible: eligible, qualify, qualifies, 符合; !eligible: ineligible;
	delayed: delayed, 延误, 晚点, 滞留; !delayed: on time, on schedule, 准点, 正点;
	found: located, found, 找到;
	free: free, no charge, no fee, no cost, no extra cost, no extra charge, no additional cost, nothing to pay, waived, 免费, 包邮, 免运费, 不收费;
	-: feel free, toll free, toll-free`)

// Chinese names an act and its result by one word. These are states even with no 已 or 未.
var plainStates = NewLexicon(`-: 运输中, 运输途中, 派送中, 配送中, 欠费, 待支付, 待付款, 被拒, 审核中, 处理中, 待审核, 待处理, 有货, 现货, 有库存, 有票, 有房,
	缺货, 无货, 没货, 售罄, 售完, 卖完, 断货, 约满, 订满, 包含, 不含, 符合, 延误, 晚点, 滞留, 准点, 正点, 免费, 包邮, 免运费, 不收费`)

var actions = NewLexicon(`
	return: return, returned, send back, 退货, 退, 退换, 退掉; refund: refund, refunded, refunds, 退款, 退还, 退费, 退钱, 退票;
	cancel: cancel, cancelled, canceled, cancellation, 取消, 撤销; exchange: exchange, exchanged, swap, swapped, 换货, 换新, 更换, 换;
	change: change, changed, changes, changing, modify, modified, modification, amend, amended, 修改, 更改, 改, 变更, 改签, 改期;
	upgrade: upgrade, upgraded, 升级; transfer: transfer, transferred, 转让, 转赠; use: use, used, 使用, 用; add: add, added, 添加, 加;
	remove: remove, removed, delete, deleted, 删除; book: book, booked, 预约, 预订; deliver: deliver, delivered, ship, shipped, 配送, 寄;
	pause: pause, paused, freeze, 暂停; close: close, closed, 关闭, 注销; extend: extend, extended, 延期, 延长;
	combine: combine, combined, 叠加; compensate: compensation, compensate, 赔, 赔偿, 赔付; invoice: 开票, 开发票`)

var modals = NewLexicon(`
	yes: can, able to, allowed to, possible to, eligible for, eligible to, entitled to, qualify for, qualifies for, 可以, 可, 能, 能够, 支持, 允许;
	no: cannot, can't, cant, unable to, ineligible for, 无法, 没法, 没办法, 不予, 不得, 禁止;
	-: 可能, 功能, 性能, 智能, 能否, 可否, 能不能, 可不可以`)

var permissionWords = NewLexicon(`refund: refundable; !refund: nonrefundable; return: returnable; !return: final sale;
	transfer: transferable; change: changeable; cancel: cancellable`)

var negators = NewLexicon(`not: not, no, never, non, cannot, can't, isn't, aren't, wasn't, weren't, hasn't, haven't, hadn't, don't, doesn't, didn't,
	won't, wouldn't, couldn't, without, lack, nothing, nothing's, nobody, none, neither, unable, yet to, 不, 没, 未, 无, 非, 没有, 不是, 无法, 不会, 不再; nor: nor;
	-: no problem, no worries, not only, 不过, 不错, 不好意思, 没问题, 没关系, 无理由, 无论, 非常, 未来, 不同, 无条件, 不仅, 不管, 不用担心, 无线`)

var clauseWords = NewLexicon(`-: but, and, so, because, as, since, if, however, although, which, while, 但, 而, 所以, 因为`)

// Negated says whether token i is denied by a word shortly before it in its clause.
func Negated(tokens []Token, i int) bool {
	from := i
	for ; from > 0 && from > i-5; from-- {
		if t := tokens[from-1]; t.Class == Mark && t.Text != "-" || clauseWords().Has(t.Text) {
			break
		}
	}
	negated := false
	negators().Each(tokens[from:i], func(name string, _, _ int) { negated = name == "nor" || negated != (name == "not") })
	return negated
}

func (s scanner) state(i int) (Fact, bool) {
	if s[i].Class != Word && s[i].Class != Han {
		return Fact{}, false
	}
	if f, ok := s.permission(i); ok || f.To > i {
		return f, ok
	}
	name, end := states().At(s, i)
	if name == "" || name == "-" || name == "free" && s.joined(i-1, "-") {
		return Fact{To: end}, false
	}
	negated := Negated(s, i)
	if plain, _ := plainStates().At(s, i); s[i].Class == Han && plain == "" && !s.completed(i, end) {
		return Fact{}, false
	}
	if s.text(end) == "失" && s.text(end+1) == "败" {
		negated = !negated
	}
	if name == "!approved" && negated {
		return Fact{To: end}, false // what was not refused may still be undecided
	}
	name, opposite := strings.CutPrefix(name, "!")
	return Fact{Kind: Status, Name: name, Negated: negated != opposite, To: end}, true
}

// completed says whether the Chinese verb from i to end is said to have happened, or not to have.
func (s scanner) completed(i, end int) bool {
	if next := s.text(end); next == "了" || next == "过" || next == "成" && s.text(end+1) == "功" || next == "失" && s.text(end+1) == "败" {
		return true
	}
	for j := i - 1; j >= i-8 && s.class(j) != Mark; j-- {
		if word := s.text(j); word == "已" || j >= i-3 && (word == "未" || word == "没") {
			return s.text(end) != "后" && s.text(end) != "前"
		}
	}
	return false
}

func (s scanner) permission(i int) (Fact, bool) {
	if name, end := permissionWords().At(s, i); name != "" {
		name, opposite := strings.CutPrefix(name, "!")
		return Fact{Kind: Permission, Name: name, Negated: Negated(s, i) != opposite, To: end}, true
	}
	if name, end := actions().At(s, i); name != "" && s.text(end) == "不" && s.text(end+1) == "了" {
		return Fact{Kind: Permission, Name: name, Negated: true, To: end + 2}, true
	}
	modal, end := modals().At(s, i)
	if modal == "" || modal == "-" {
		return Fact{To: end}, false
	}
	for j := end; j < end+6 && j < len(s) && s[j].Class != Mark && !clauseWords().Has(s[j].Text); j++ {
		if name, to := actions().At(s, j); name != "" && (s[j].Class == Word || to > j+1 || j == end) {
			negated := (modal == "no") != Negated(s, i) != (s.text(end) == "not" || s.text(end) == "no")
			return Fact{Kind: Permission, Name: name, Negated: negated, To: to}, true
		}
	}
	return Fact{}, false
}
