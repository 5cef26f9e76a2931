package fact

import (
	"strconv"
	"strings"

	"dialogeval/internal/lang"
)

var months = lang.Words("values", "months")

var shortWeekdays = lang.Words("values", "short-weekdays")

var relativeDays = lang.Words("values", "relative-days")

// numbered are things that follow 号 when it is no day of the month.
const numbered = "柜楼线门口窗厅房车座床店桌机位院馆台仓栋码球包"

// streets stand before the number of a house.
const streets = "街路巷弄"

func (s scanner) date(i int) (Fact, bool) {
	if s[i].Class == lang.Word || s[i].Class == lang.Han {
		if day, end := s.weekday(i); day != "" {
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

// weekday takes a short form, such as "sun", only where it stands alone, in a range or before a figure.
func (s scanner) weekday(i int) (day string, end int) {
	isDay := func(i int) bool { return shortWeekdays().Has(s.text(i)) }
	if isDay(i) && (len(s) == 1 || s.text(i+1) == "-" && isDay(i+2) || s.text(i-1) == "-" && isDay(i-2) || s[i].Capital && !s[i].Capitals && s.class(i+1) == lang.Digits) {
		return shortWeekdays().Name(s[i].Text), i + 1
	}
	return lang.Weekdays().At(s, i)
}

func atoi(s string) int {
	n, _ := strconv.Atoi(s) // callers treat 0 as no number
	return n
}

// numericDate reads 2024-05-20 and 2024/5/20. It leaves 05/06/2024, whose order depends on the country.
func (s scanner) numericDate(i int) (Fact, bool) {
	mark := s.text(i + 1)
	if s[i].Class != lang.Digits || len(s[i].Text) != 4 || mark != "-" && mark != "/" || !s.joined(i+1, mark) || !s.joined(i+3, mark) {
		return Fact{}, false
	}
	f := Fact{Kind: Date, Year: atoi(s[i].Text), Month: atoi(s.text(i + 2)), Day: atoi(s.text(i + 4)), To: i + 5}
	return f, f.Year >= 1900 && f.Year < 2200 && f.Month >= 1 && f.Month <= 12 && f.Day >= 1 && f.Day <= 31
}

// dayOfMonth reads 5 or 5th.
func (s scanner) dayOfMonth(i int) (day, end int, ordinal bool) {
	if s.class(i) != lang.Digits || s.joined(i+1, ":") {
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
			return f, ordinal && s.text(i-1) == "the" && (s.class(f.To) != lang.Word || notCounted().Has(s.text(f.To)))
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
	if s[i].Class == lang.Word || s[i].Class == lang.Mark {
		return f, false
	}
	if year, end := s.whole(i, 1900, 2199); year > 0 && s.text(end) == "年" {
		f.Year, f.To = year, end+1
	}
	if month, end := s.whole(f.To, 1, 12); month > 0 && s.text(end) == "月" {
		f.Month, f.To = month, end+1
	}
	if day, end := s.whole(f.To, 1, 31); day > 0 {
		// Of a range such as 5月27-28日 it reads the first day.
		if last, after := s.whole(end+1, day, 31); f.Month > 0 && s.text(end) == "-" && last > 0 {
			end = after
		}
		next, onStreet := s.text(end+1), s.class(i-1) == lang.Han && strings.Contains(streets, s.text(i-1))
		switch {
		case s.text(end) == "号" && (f.Month > 0 || !onStreet && (next == "" || !strings.Contains(numbered, next))),
			s.text(end) == "日" && (f.Month > 0 || s[i].Class == lang.Digits && next != "内" && next != "无" && next != "游"):
			f.Day, f.To = day, end+1
		}
	}
	return f, f.To > i
}

var namedHours = lang.Words("values", "named-hours")

var dayParts = lang.Words("values", "day-parts")

func (s scanner) clock(i int) (Fact, bool) {
	t := s[i]
	if hour := namedHours().Name(t.Text); hour != "" {
		return Fact{Kind: Time, Number: float64(60 * atoi(hour)), To: i + 1}, true
	}
	hour, end := s.whole(i, 0, 24)
	iso := t.Class == lang.Code && len(t.Text) == 3 && t.Text[0] == 't' && s.joined(i+1, ":")
	if iso {
		hour, end = atoi(t.Text[1:]), i+1
	}
	if end == i || hour > 24 {
		return Fact{}, false
	}
	part, _ := dayParts().Before(s, i)
	if s.class(i-1) != lang.Han {
		part = ""
	}
	minute, end, sure := s.minutes(end)
	// 一点 is mostly "a little".
	sure = sure && (t.Text != "一" || end > i+2 || part != "")
	if after, next := dayParts().At(s, end); after != "" && s.class(end) == lang.Word && hour <= 12 {
		part, end, sure = after, next, true
	} else if shared := s.partOfRange(hour, end); shared != "" && t.Class == lang.Digits {
		part, sure = shared, true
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

// partOfRange gives the half of the day to the first hour of "2-4 pm" or "between 11 and 1 pm". The hour ends at i.
func (s scanner) partOfRange(hour, i int) string {
	if word := s.text(i); hour == 0 || hour > 12 || s.text(i-2) == "for" && word == "to" || word != "-" && word != "to" && (word != "and" || s.text(i-2) != "between") {
		return ""
	}
	last, end := s.whole(i+1, 1, 12)
	_, end, _ = s.minutes(end)
	switch part, _ := dayParts().At(s, end); {
	case last == 0 || part != "am" && part != "pm" || s.class(end) != lang.Word:
		return ""
	case hour%12 <= last%12:
		return part
	case part == "pm":
		return "am"
	}
	return "pm"
}

// minutes reads what follows an hour, and says whether that shows it to be one.
func (s scanner) minutes(i int) (minute, end int, sure bool) {
	switch {
	// Some systems drop the padding of a range, as in 9:0-17:0.
	case s.joined(i, ":") && (len(s.text(i+1)) == 2 || s.text(i+1) == "0" && (s.joined(i+2, "-") && s.joined(i+4, ":") || s.joined(i-2, "-") && s.joined(i-4, ":"))):
		if minute, end = s.whole(i+1, 0, 59); end == i+1 {
			return 0, i, false
		}
		if s.joined(end, ":") && s.class(end+1) == lang.Digits {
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
