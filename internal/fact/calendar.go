package fact

import (
	"strconv"
	"strings"
)

var months = NewLexicon(`1: january, jan; 2: february, feb; 3: march, mar; 4: april, apr; 5: may; 6: june, jun; 7: july, jul;
	8: august, aug; 9: september, sep, sept; 10: october, oct; 11: november, nov; 12: december, dec`)

var weekdays = NewLexicon(`1: monday, mondays, 周一, 星期一, 礼拜一; 2: tuesday, tuesdays, 周二, 星期二, 礼拜二;
	3: wednesday, wednesdays, 周三, 星期三, 礼拜三; 4: thursday, thursdays, 周四, 星期四, 礼拜四; 5: friday, fridays, 周五, 星期五, 礼拜五;
	6: saturday, saturdays, 周六, 星期六, 礼拜六; 7: sunday, sundays, 周日, 周天, 星期日, 星期天, 礼拜天`)

var relativeDays = NewLexicon(`-2: day before yesterday, 前天; -1: yesterday, last night, 昨天, 昨日, 昨晚;
	0: today, tonight, this morning, this afternoon, this evening, 今天, 今日, 今晚, 今早;
	1: tomorrow, 明天, 明日, 明早, 明晚; 2: day after tomorrow, 后天; 3: 大后天`)

// numbered are things that follow 号 when it is no day of the month.
const numbered = "柜楼线门口窗厅房车座床店桌机位院馆台仓栋码球包"

func (s scanner) date(i int) (Fact, bool) {
	if s[i].Class == Word || s[i].Class == Han {
		if day, end := weekdays().At(s, i); day != "" {
			return Fact{Kind: Date, Unit: Weekday, Number: float64(atoi(day)), To: end}, true
		}
		if day, end := relativeDays().At(s, i); day != "" {
			n := float64(atoi(day))
			return Fact{Kind: Date, Unit: Relative, Number: n, High: n, To: end}, true
		}
	}
	if f, ok := s.numericDate(i); ok {
		return f, true
	}
	if f, ok := s.englishDate(i); ok {
		return f, true
	}
	return s.chineseDate(i)
}

func atoi(s string) int {
	n, _ := strconv.Atoi(s) // callers treat 0 as no number
	return n
}

// numericDate reads 2024-05-20 and 2024/5/20. It leaves 05/06/2024, whose order depends on the country.
func (s scanner) numericDate(i int) (Fact, bool) {
	mark := s.text(i + 1)
	if s[i].Class != Digits || len(s[i].Text) != 4 || mark != "-" && mark != "/" || !s.joined(i+1, mark) || !s.joined(i+3, mark) {
		return Fact{}, false
	}
	f := Fact{Kind: Date, Year: atoi(s[i].Text), Month: atoi(s.text(i + 2)), Day: atoi(s.text(i + 4)), To: i + 5}
	return f, f.Year >= 1900 && f.Year < 2200 && f.Month >= 1 && f.Month <= 12 && f.Day >= 1 && f.Day <= 31
}

// dayOfMonth reads 5 or 5th.
func (s scanner) dayOfMonth(i int) (day, end int, ordinal bool) {
	if s.class(i) != Digits || s.joined(i+1, ":") {
		return 0, i, false
	}
	day, end = s.whole(i, 1, 31)
	if word := s.text(end); day > 0 && (word == "st" || word == "nd" || word == "rd" || word == "th") {
		return day, end + 1, true
	}
	return day, end, false
}

func (s scanner) englishDate(i int) (Fact, bool) {
	f := Fact{Kind: Date}
	if month := months().Name(s[i].Text); month != "" {
		at := i + 1
		if s.text(at) == "the" {
			at++
		}
		f.Month = atoi(month)
		if f.Day, f.To, _ = s.dayOfMonth(at); f.Day == 0 {
			// May, March and the short forms are other words too.
			if f.To = i + 1; len(s[i].Text) == 3 || f.Month == 3 {
				return f, s.text(i-1) == "in" || s.text(i-1) == "until" || s.text(i-1) == "since"
			}
		}
	} else {
		var ordinal bool
		if f.Day, f.To, ordinal = s.dayOfMonth(i); f.Day == 0 {
			return f, false
		}
		at := f.To
		if s.text(at) == "of" {
			at++
		}
		if f.Month = atoi(months().Name(s.text(at))); f.Month == 0 {
			return f, ordinal && s.text(i-1) == "the" && (s.class(f.To) != Word || notCounted().Has(s.text(f.To)))
		}
		f.To = at + 1
	}
	at := f.To
	if s.text(at) == "," {
		at++
	}
	if year, end := s.whole(at, 1900, 2199); year > 0 {
		f.Year, f.To = year, end
	}
	return f, true
}

func (s scanner) chineseDate(i int) (Fact, bool) {
	f := Fact{Kind: Date, To: i}
	if s[i].Class == Word || s[i].Class == Mark {
		return f, false
	}
	if year, end := s.whole(i, 1900, 2199); year > 0 && s.text(end) == "年" {
		f.Year, f.To = year, end+1
	}
	if month, end := s.whole(f.To, 1, 12); month > 0 && s.text(end) == "月" {
		f.Month, f.To = month, end+1
	}
	if day, end := s.whole(f.To, 1, 31); day > 0 {
		next := s.text(end + 1)
		switch {
		case s.text(end) == "号" && (f.Month > 0 || next == "" || !strings.Contains(numbered, next)),
			s.text(end) == "日" && (f.Month > 0 || s[i].Class == Digits && next != "内" && next != "无" && next != "游"):
			f.Day, f.To = day, end+1
		}
	}
	return f, f.To > i
}

var dayParts = NewLexicon(`am: am, a.m., a.m, in the morning, 上午, 早上, 早晨, 凌晨, 今早, 明早;
	pm: pm, p.m., p.m, in the afternoon, in the evening, 下午, 晚上, 傍晚, 今晚, 明晚, 昨晚, 晚; noon: 中午`)

func (s scanner) clock(i int) (Fact, bool) {
	t := s[i]
	if t.Text == "noon" || t.Text == "midday" {
		return Fact{Kind: Time, Number: 720, To: i + 1}, true
	}
	hour, end := s.whole(i, 0, 24)
	iso := t.Class == Code && len(t.Text) == 3 && t.Text[0] == 't' && s.joined(i+1, ":")
	if iso {
		hour, end = atoi(t.Text[1:]), i+1
	}
	if end == i || hour > 24 {
		return Fact{}, false
	}
	part, _ := dayParts().Before(s, i)
	if s.class(i-1) != Han {
		part = ""
	}
	minute, end, sure := s.minutes(end)
	// 一点 is mostly "a little".
	sure = sure && (t.Text != "一" || end > i+2 || part != "")
	if after, next := dayParts().At(s, end); after != "" && s.class(end) == Word && hour <= 12 {
		part, end, sure = after, next, true
	}
	f := Fact{Kind: Time, To: end}
	switch {
	case part == "pm" && hour < 12, part == "noon" && hour < 3:
		hour += 12
	case part == "am" && hour == 12:
		hour = 0
	case part == "" && hour <= 12 && t.Text[0] != '0' && !iso:
		f.Unit = HalfDay
	}
	f.Number = float64(hour%24*60 + minute)
	return f, sure
}

// minutes reads what follows an hour, and says whether that shows it to be one.
func (s scanner) minutes(i int) (minute, end int, sure bool) {
	switch {
	case s.joined(i, ":") && len(s.text(i+1)) == 2:
		if minute, end = s.whole(i+1, 0, 59); end == i+1 {
			return 0, i, false
		}
		if s.joined(end, ":") && s.class(end+1) == Digits {
			end += 2
		}
		return minute, end, true
	case s.text(i) == "o'clock":
		return 0, i + 1, true
	case s.text(i) != "点":
		return 0, i, false
	case s.text(i+1) == "半":
		return 30, i + 2, true
	case s.text(i+1) == "钟", s.text(i+1) == "整":
		return 0, i + 2, true
	}
	minute, end = s.whole(i+1, 1, 59)
	if s.text(end) == "分" {
		return minute, end + 1, true
	}
	if minute < 10 {
		return 0, i + 1, true
	}
	return minute, end, true
}
