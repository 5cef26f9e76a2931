package fact

import (
	"dialogeval/internal/lang"
)

var boundsBefore = lang.Words("values", "bounds-before")

var boundsAfter = lang.Words("values", "bounds-after")

var ratesAfter = lang.Words("values", "rates-after")

// notCounted are words after a number that are not the thing counted.
var notCounted = lang.Words("values", "not-counted")

var modifiers = lang.Words("values", "modifiers")

func (s scanner) quantity(i int) (Fact, bool) {
	currency, from := lang.CurrencySigns().At(s, i)
	n, end := s.number(from)
	if end == from {
		return s.wordyDuration(i)
	}
	f := Fact{Kind: Count, Number: n, Unit: currency}
	if word := s.text(end); word == "-" || word == "~" || word == "to" || word == "到" || word == "至" {
		_, next := lang.CurrencySigns().At(s, end+1)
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
	if f.Unit == "" && s[from].Class != lang.Digits || s.class(i-1) == lang.Mask || s.text(i-1) == "第" {
		return f, false
	}
	// 一块 also means together, and 十分 very.
	if s[i].Class == lang.Han && f.To == i+2 && (f.Unit == "分" || f.Unit == "CNY" && n == 1) {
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
		if tenths, ok := chineseDigits[s.text(f.To)]; ok && s.text(f.To-1) == "块" && !lang.Units().Has(s.text(f.To+1)) && s.text(f.To) != "一" {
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
		if unit, end := lang.Units().At(s, at+2); unit == "hour" || s.text(at+2) == "月" {
			if unit == "" {
				unit, end = "month", at+3
			}
			f.Number, f.Unit, f.To = f.Number+0.5, unit, end
			return
		}
	}
	for skipped := 0; skipped < 3; skipped, at = skipped+1, at+1 {
		if unit, end := lang.Units().At(s, at); unit != "" {
			f.Unit, f.To = unit, end
			return
		}
		if !modifiers().Has(s.text(at)) {
			break
		}
	}
	if s.class(at) == lang.Word && !notCounted().Has(s[at].Text) && len(s[at].Text) > 2 {
		f.Unit, f.To = lang.Stem(s[at].Text), at+1
	}
}

var wordyDurations = lang.Words("values", "wordy-durations")

// wordyDuration reads a length of time that has no numeral.
func (s scanner) wordyDuration(i int) (Fact, bool) {
	f := Fact{Kind: Duration, Number: 0.5}
	if f.Unit, f.To = wordyDurations().At(s, i); f.Unit == "" {
		if word := s.text(i); word != "a" && word != "an" {
			return Fact{}, false
		}
		f.Number = 1
		f.Unit, f.To = lang.Units().At(s, i+1)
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
			if unit, after := lang.Units().At(s, end); unit == "minute" || unit == "分" || s.text(end) == "m" {
				f.Number, f.High, f.Unit, f.To = f.Number*60+float64(minutes), 0, "minute", max(after, end+1)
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
	} else if bound, _ := boundsAfter().At(s, f.To); bound != "" && (s.text(f.To) != "+" || s.class(f.To+1) == lang.Word) {
		f.Bound = Bound(bound)
	}
	switch rate, at := ratesAfter().At(s, f.To); {
	case rate == "each":
		f.Per = rate
	case rate != "":
		f.Per = s.rateUnit(at, s.text(f.To) != "a" && s.text(f.To) != "an" && s.text(f.To) != "一")
	}
	for j := i - 2; j >= i-5 && f.Per == "" && s.class(j) == lang.Han && s.class(j+1) == lang.Han; j-- {
		if s[j].Text == "每" {
			f.Per = s.rateUnit(j+1, true)
		}
	}
}

func (s scanner) rateUnit(i int, anyNoun bool) string {
	if s.text(i) == "月" || s.text(i) == "mo" {
		return "month"
	}
	if unit, _ := lang.Units().At(s, i); unit != "" {
		return unit
	}
	if anyNoun && (s.class(i) == lang.Word || s.class(i) == lang.Han) {
		return lang.Stem(s[i].Text)
	}
	return ""
}
