package fact

import "strings"

var currencySigns = NewLexicon(`USD: $, usd, us $; GBP: £, gbp; EUR: €, eur; CNY: ¥, rmb, cny, 人民币; INR: ₹, inr, rs`)

// A unit's name in capitals is a currency; one that Minutes knows is a length of time.
var units = NewLexicon(`
	USD: dollar, dollars, bucks, usd, 美元, 美金; GBP: pound, pounds, quid, gbp, 英镑; EUR: euro, euros, eur, €, 欧元;
	CNY: yuan, rmb, cny, 元, 块, 块钱; INR: rupees, inr; JPY: yen, 日元; HKD: 港币, 港元;
	second: seconds, secs, 秒; minute: minute, minutes, min, mins, 分钟; hour: hour, hours, hr, hrs, h, 小时, 个小时, 个钟头;
	day: day, days, calendar days, 天, 日, 个自然日; week: week, weeks, 周, 星期, 个星期, 个礼拜;
	business day: business day, business days, working day, working days, 工作日, 个工作日;
	month: month, months, 个月; year: year, years, yr, yrs, 年; age: 岁, 周岁;
	%: %, percent, per cent; 折: 折; gb: gb, gigs, 个g; mb: mb; tb: tb; mbps: mbps, 兆; g: g, grams, 克;
	kg: kg, kgs, kilo, kilos, 公斤, 千克; lb: lb, lbs; km: km, 公里, 千米; m: m, metres, meters, 米; cm: cm, 厘米; mm: mm;
	ml: ml, 毫升; mg: mg, 毫克; kwh: kwh; mile: mile, miles; point: points, 积分, 个积分; night: night, nights, 晚; time: times, 次;
	person: people, persons, 人, 位, 名, 个人; 件: 件; 个: 个; 张: 张; 份: 份; 台: 台; 间: 间; 瓶: 瓶; 盒: 盒; 箱: 箱; 笔: 笔;
	条: 条; 双: 双; 套: 套; 本: 本; 包: 包; 袋: 袋; 杯: 杯; 节: 节; 期: 期; 倍: 倍; 斤: 斤; 吨: 吨; 度: 度; 楼: 楼, 层; 分: 分`)

var boundsBefore = NewLexicon(`
	at most: within, within the last, within the past, in the last, in the past, up to, under, less than, fewer than, at most, no more than, not more than, maximum of, max, below,
		limited to, capped at, 最多, 最高, 最长, 不超过, 未超过, 不足, 不到, 不满, 未满, 低于, 少于, 上限, 上限是, 上限为, 最高可, 最多可, 最迟, 最晚;
	at least: over, more than, at least, above, minimum of, exceeds, exceed, starting at, starts at, start at, starting from,
		超过, 超出, 至少, 最少, 最低, 满, 高于, 大于, 不少于, 不低于, 最快;
	about: about, around, roughly, approximately, nearly, almost, ~, 约, 大约, 大概, 将近, 差不多`)

var boundsAfter = NewLexicon(`at most: or less, or fewer, 内, 以内, 之内, 以下; at least: or more, +, 以上, 起, 多; about: or so, 左右`)

var ratesAfter = NewLexicon(`per: per, a, an, /, for each, every, 每, 一; each: each, apiece`)

// notCounted are words after a number that are not the thing counted.
var notCounted = NewLexicon(`-: a, an, the, of, to, and, or, for, in, on, at, is, are, was, were, with, from, by, as, if, so, but, that, which,
	you, i, we, it, has, have, had, will, would, can, left, each, per, please, now, then, x, st, nd, rd, th, moment, way, stop`)

var modifiers = NewLexicon(`-: free, extra, more, additional, checked, total, new, other, full, remaining, unused, available, separate`)

func (s scanner) quantity(i int) (Fact, bool) {
	currency, from := currencySigns().At(s, i)
	n, end := s.number(from)
	if end == from {
		return s.wordyDuration(i)
	}
	f := Fact{Kind: Count, Number: n, Unit: currency}
	if word := s.text(end); word == "-" || word == "~" || word == "to" || word == "到" || word == "至" {
		_, next := currencySigns().At(s, end+1)
		// "from $10 to $20" is more often a change than a range.
		if high, after := s.number(next); after > next && high > n && (word != "to" || currency == "") {
			f.High, end = high, after
		}
	}
	if s.text(end) == "多" {
		f.Bound, end = AtLeast, end+1
	}
	f.To = end
	if currency == "" {
		s.unit(&f)
	}
	if f.Unit == "" && s[from].Class != Digits || s.class(i-1) == Mask || s.text(i-1) == "第" {
		return f, false
	}
	// 一块 also means together, and 十分 very.
	if s[i].Class == Han && f.To == i+2 && (f.Unit == "分" || f.Unit == "CNY" && n == 1) {
		return f, false
	}
	if s.text(f.To) == "半" && f.Unit != "" && f.High == 0 && s.text(f.To+1) != "价" {
		f.Number, f.To = f.Number+0.5, f.To+1
	}
	switch {
	case Minutes(f.Unit) > 0:
		f.Kind = Duration
		s.finishDuration(&f)
	case len(f.Unit) == 3 && f.Unit[0] >= 'A' && f.Unit[0] <= 'Z':
		f.Kind = Amount
		if tenths, ok := chineseDigits[s.text(f.To)]; ok && s.text(f.To-1) == "块" && !units().Has(s.text(f.To+1)) && s.text(f.To) != "一" {
			f.Number, f.To = f.Number+tenths/10, f.To+1
		}
	}
	s.qualify(&f, i)
	return f, true
}

// unit reads what follows a number: a unit, or else the noun that it counts.
func (s scanner) unit(f *Fact) {
	at := f.To
	if s.joined(at, "-") {
		at++
	}
	if s.text(at) == "个" && s.text(at+1) == "半" {
		if unit, end := units().At(s, at+2); unit == "hour" || s.text(at+2) == "月" {
			if unit == "" {
				unit, end = "month", at+3
			}
			f.Number, f.Unit, f.To = f.Number+0.5, unit, end
			return
		}
	}
	for skipped := 0; skipped < 3; skipped, at = skipped+1, at+1 {
		if unit, end := units().At(s, at); unit != "" {
			f.Unit, f.To = unit, end
			return
		}
		if !modifiers().Has(s.text(at)) {
			break
		}
	}
	if s.class(at) == Word && !notCounted().Has(s[at].Text) && len(s[at].Text) > 2 {
		f.Unit, f.To = Singular(s[at].Text), at+1
	}
}

var wordyDurations = NewLexicon(`hour: half an hour, 半小时, 半个小时; month: 半个月; year: 半年; day: 半天`)

// wordyDuration reads a length of time that has no numeral.
func (s scanner) wordyDuration(i int) (Fact, bool) {
	f := Fact{Kind: Duration, Number: 0.5}
	if f.Unit, f.To = wordyDurations().At(s, i); f.Unit == "" {
		if word := s.text(i); word != "a" && word != "an" {
			return Fact{}, false
		}
		f.Number = 1
		f.Unit, f.To = units().At(s, i+1)
		bound, _ := boundsBefore().Before(s, i)
		if Minutes(f.Unit) == 0 || bound == "" && s.text(i-1) != "in" && s.text(i-1) != "for" && s.text(f.To) != "ago" {
			return Fact{}, false
		}
	}
	s.finishDuration(&f)
	s.qualify(&f, i)
	return f, true
}

func (s scanner) finishDuration(f *Fact) {
	if f.Unit == "hour" {
		at := f.To
		if s.text(at) == "and" {
			at++
		}
		if minutes, end := s.whole(at, 1, 59); end > at {
			if unit, after := units().At(s, end); unit == "minute" || unit == "分" {
				f.Number, f.High, f.Unit, f.To = f.Number*60+float64(minutes), 0, "minute", after
			}
		}
	}
	at := f.To
	if s.joined(at, "-") {
		at++
	}
	switch s.text(at) {
	case "ago", "前":
		f.Ago, f.To = true, at+1
	case "old":
		if f.Unit == "year" {
			f.Kind, f.Unit, f.To = Count, "age", at+1
		}
	}
}

// qualify reads the words around a quantity that starts at i: its bound, and what it is a rate of.
func (s scanner) qualify(f *Fact, i int) {
	if bound, _ := boundsBefore().Before(s, i); bound != "" && s.text(i-2)+s.text(i-1) != "预约" {
		f.Bound = Bound(bound)
	} else if bound, _ := boundsAfter().At(s, f.To); bound != "" && (s.text(f.To) != "+" || s.class(f.To+1) == Word) {
		f.Bound = Bound(bound)
	}
	switch rate, at := ratesAfter().At(s, f.To); {
	case rate == "each":
		f.Per = rate
	case rate != "":
		f.Per = s.rateUnit(at, s.text(f.To) != "a" && s.text(f.To) != "an" && s.text(f.To) != "一")
	}
	for j := i - 2; j >= i-5 && f.Per == "" && s.class(j) == Han && s.class(j+1) == Han; j-- {
		if s[j].Text == "每" {
			f.Per = s.rateUnit(j+1, true)
		}
	}
}

func (s scanner) rateUnit(i int, anyNoun bool) string {
	if s.text(i) == "月" || s.text(i) == "mo" {
		return "month"
	}
	if unit, _ := units().At(s, i); unit != "" {
		return unit
	}
	if anyNoun && (s.class(i) == Word || s.class(i) == Han) {
		return Singular(s[i].Text)
	}
	return ""
}

// Singular strips the ending of a regular English plural.
func Singular(word string) string {
	switch {
	case len(word) < 4, strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"):
		return word
	case strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case strings.HasSuffix(word, "xes"), strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "ches"):
		return word[:len(word)-2]
	}
	return strings.TrimSuffix(word, "s")
}
