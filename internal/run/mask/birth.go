package mask

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	monthForm = `(?:<months>)[a-z]{0,6}\.?`
	dayForm   = `\d\d?(?:st|nd|rd|th)?`
	yearForm  = `(?:19|20)\d\d`
)

var (
	anyDate = pattern(`(?i)\b(?:` + yearForm + `[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ]\d\d?[-/. ](?:` + yearForm + `|\d\d\b)|` + yearForm + `[01]\d[0-3]\d\b|` +
		monthForm + ` (?:the )?` + dayForm + `\b(?:,? ` + yearForm + `)?|` + dayForm + `[ -]?(?:of )?` + monthForm + `(?:,?[ -]?` + yearForm + `|[ '-]+[3-9]\d\b)?)|` +
		`(?:\d{2,4} ?年 ?)?\d\d? ?月 ?\d\d? ?[日号號]?|\d{4}年\d\d?月|[一二][〇零一二三四五六七八九]{3}年[一二三四五六七八九十]{1,2}月[一二三四五六七八九十]{1,3}[日号號]`)
	datePart = regexp.MustCompile(`\d+|[A-Za-z]{3}`)
)

// day is a date whose month and day are in order of size, since 04/05 can be read either way.
type day struct{ year, lesser, greater int }

func dayOf(date string) (d day) {
	if len(date) == 8 && allDigits(date) {
		date = date[:4] + "-" + date[4:6] + "-" + date[6:]
	}
	var rest []int
	for _, part := range datePart.FindAllString(date, -1) {
		n, err := strconv.Atoi(part)
		if err != nil {
			n = slices.Index(months.all(), strings.ToLower(part)) + 1
		}
		if n > 31 {
			d.year = n
		} else if n > 0 {
			rest = append(rest, n)
		}
	}
	if len(rest) >= 2 {
		d.lesser, d.greater = min(rest[0], rest[1]), max(rest[0], rest[1])
	}
	return d
}

// birthDate gives the date after a cue or, as in 1990年4月5日出生, right before it.
func (p *passage) birthDate(c cue) span {
	if date := p.birthDateIn(p.reach(c), false); date.end > 0 {
		return date
	}
	if date := p.birthDateIn(p.reach(c), true); date.end > 0 && date.start-c.value <= len("on ") && c.bond >= adjacent {
		return date
	}
	if date := p.birthDateIn(span{c.start - len(behind(p.text, c.start, 32)), c.start}, false); date.end > 0 && (date.end == c.start || p.cueAfter(date.end) == birthCue) {
		return date
	}
	return span{}
}

// birthDateIn gives the first date in s. Unless any will do, it must be older than a delivery's or a booking's.
func (p *passage) birthDateIn(s span, anyWillDo bool) span {
	const recentYear = 2020
	if !strings.ContainsAny(p.slice(s), "0123456789年") {
		return span{}
	}
	for _, found := range matches(anyDate(), p.slice(s)) {
		date := span{s.start + found.start, s.start + found.end}
		if year := dayOf(p.slice(date)).year; (anyWillDo || year > 0 && year < recentYear) && !p.isPublic(date.start) {
			return date
		}
	}
	return span{}
}

// datesOf finds the known days in any spelling.
func (p *passage) datesOf(known map[day]bool, years map[string]bool) (found []span) {
	if len(known) == 0 {
		return nil
	}
	isYear := func(text string, i int) bool {
		return (text[i] == '1' || text[i] == '2') && i+4 <= len(text) && years[text[i:i+4]] && (i == 0 || !isDigit(text[i-1]))
	}
	for i := range len(p.text) {
		if !isYear(p.text, i) {
			continue
		}
		start := i - len(behind(p.text, i, 24))
		for _, date := range matches(anyDate(), p.text[start:i+len(ahead(p.text, i, 20))]) {
			if date = (span{start + date.start, start + date.end}); known[dayOf(p.slice(date))] {
				found = append(found, date)
			}
		}
	}
	return found
}
