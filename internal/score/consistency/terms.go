package consistency

import (
	"slices"
	"strings"

	"dialogeval/internal/fact"
)

// concepts give one term to the words, in either language, for one thing. A name
// with a leading @ is an attribute: a value has only one, so two that differ part two values.
var concepts = fact.NewLexicon(`
	@price: price, prices, priced, pricing, cost, costs, fare, fares, rate, rent, premium, 价, 价格, 价钱, 售价, 票价, 单价, 租金, 月租;
	@fee: fee, fees, charge, charges, surcharge, penalty, 费, 费用, 收费, 收取, 违约金;
	@total: total, totals, altogether, in all, comes to, come to, add up to, adds up to, 加起来, subtotal, sum, 共, 一共, 总共, 合计, 共计, 总计, 总价, 总额, 总;
	@refund: refund, refunds, refunded, refundable, money back, reimbursed, 退款, 退还, 退回, 退您, 可退, 退费, 已退;
	@balance: balance, 余额;
	@left: left, remaining, remain, remains, 剩, 剩余, 还剩, 还有;
	@used: used, usage, consumed, 已用, 用了, 用量, 使用了;
	@owed: owe, owed, owes, outstanding, payable, arrears, balance due, amount due, past due, 欠, 欠费, 欠款, 应还, 应付, 应缴;
	@limit: limit, limits, limited, cap, capped, maximum, max, allowance, 上限, 限额, 额度, 限;
	@minimum: minimum, min spend, threshold, 门槛, 起送, 最低;
	@deposit: deposit, 押金, 定金, 订金;
	@discount: discount, discounted, off, coupon, voucher, 优惠, 折扣, 券;
	@difference: difference, diff, 差价, 差额;
	@compensation: compensation, compensate, payout, 赔, 赔偿, 赔付, 补偿, 理赔;
	@interest: interest, apr, 利息, 利率;
	@tax: tax, taxes, duty, vat, 税, 税款;
	@excess: excess, deductible, 免赔额;
	@start: start, starts, starting, begins, begin, opens, opening, depart, departs, departure, departing, dep, leaves, 开始, 出发, 起飞, 发车, 开门;
	@end: end, ends, ending, until, till, closes, closing, expires, expiry, expire, expiration, valid, deadline, 截止, 结束, 到期, 有效期, 关门, 至;
	@arrival: arrive, arrives, arrival, arriving, arr, eta, deliver, delivery, delivered, 送达, 送到, 到达, 到货, 派送, 配送;
	@renewal: renew, renews, renewal, renewed, 续费, 续期;
	@delay: delay, delayed, late, 延误, 晚点;
	@warranty: warranty, guarantee, 保修, 质保, 保修期, 质保期;
	pay: pay, pays, paid, payment, payments, paying, charged, billed, 付, 支付, 付款, 实付, 扣, 扣款, 扣费, 扣除, 缴, 缴纳;
	ship: shipping, postage, 运费, 邮费, 包邮; return: return, returns, returned, 退货, 无理由;
	cancel: cancel, cancelled, canceled, cancellation, cancelling, 取消; change: change, changes, 改签, 改期;
	exchange: exchange, exchanges, swap, swapped, replacement, 换货, 换新; stock: stock, 库存; point: points, 积分; data: data, 流量;
	bag: bag, bags, baggage, baggages, luggage, 行李; book: book, booked, booking, reserved, reservation, appointment, 预约, 预订;
	month: monthly, 每月; year: annual, annually, yearly, 每年; day: daily, 每天`)

var stopWords = fact.NewLexicon(`-: a, an, the, this, that, these, those, it, it's, its, i, i'm, i've, i'll, i'd, you, your, yours, you're, you'll, you've, you'd,
	we, we'll, we've, we're, our, us, my, me, he, she, his, her, him, they, them, their, they're, there, there's, that's, here, is, are, was, were, be, been, being, am,
	has, have, had, do, does, did, will, would, can, could, should, shall, may, might, must, to, of, for, in, on, at, by, with, from, as, into, up, out,
	and, or, but, so, if, then, than, which, who, what, when, how, not, no, yes, ok, okay, please, thanks, thank, sorry, just, only, also, still, now, all, any,
	each, per, about, within, get, got, like, one, sure, great, good, right, unfortunately, afraid, see, currently, very, some, well, need, needs,
	的, 了, 是, 在, 您, 你, 我, 们, 这, 那, 有, 和, 与, 为, 就, 都, 也, 还, 吗, 呢, 吧, 啊, 哦, 呀, 哈, 啦, 亲, 请, 已, 把, 给, 会, 个, 好, 不, 没, 未, 无, 要, 需, 可, 以, 能, 只, 其, 该, 每`)

// terms are the words that say what a value is about, in a form that can be compared.
type terms []string

// mostTerms keeps the comparison of two lists of terms cheap.
const mostTerms = 32

// termsOf gives concepts, English stems and pairs of Chinese characters, and leaves out the tokens that skip names.
func termsOf(tokens []fact.Token, skip func(i int) bool) terms {
	var found terms
	add := func(term string) {
		if !found.has(term) {
			found = append(found, term)
		}
	}
	content := func(i int) bool { return (skip == nil || !skip(i)) && !stopWords().Has(tokens[i].Text) }
	for i := 0; i < len(tokens) && len(found) < mostTerms; i++ {
		if skip != nil && skip(i) {
			continue
		}
		if concept, end := concepts().At(tokens, i); concept != "" {
			add(concept)
			i = end - 1
		} else if tokens[i].Class == fact.Word && content(i) {
			add(stem(tokens[i].Text))
		}
		if tokens[i].Class == fact.Han && i+1 < len(tokens) && tokens[i+1].Class == fact.Han && content(i) && content(i+1) {
			add(tokens[i].Text + tokens[i+1].Text)
		}
	}
	return found
}

func stem(word string) string {
	word = fact.Singular(strings.TrimSuffix(word, "'s"))
	for _, ending := range []string{"ing", "ed", "e"} {
		if base, ok := strings.CutSuffix(word, ending); ok && len(base) >= 3 {
			return base
		}
	}
	return word
}

func (t terms) has(term string) bool { return slices.Contains(t, term) }

func (t terms) hasAny(others ...string) bool { return slices.ContainsFunc(others, t.has) }

// shared counts the terms that both lists hold.
func (t terms) shared(other terms) int {
	n := 0
	for _, term := range t {
		if other.has(term) {
			n++
		}
	}
	return n
}

func (t terms) attributes() terms {
	var found terms
	for _, term := range t {
		if term[0] == '@' {
			found = append(found, term)
		}
	}
	return found
}
