package input

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

var errBadTime = errors.New("the time is in no known form, and was left out; want one such as 2026-03-20 09:00:00 or Unix time, or map input.fields.time to another field")

// timeOf reads a record's time. One without a zone is taken as UTC.
func (p *parser) timeOf(o object) (time.Time, error) {
	value := o.get(p.time...)
	if isNested(value) {
		value = asObject(value).get("$date.$numberlong", "$date", "seconds") // MongoDB, Firestore
	}
	text := strings.TrimSpace(asText(value))
	if isBlank(text) {
		return time.Time{}, nil
	}
	date := o.label(lexicon.Date...)
	if share, ok := asNumber(text); ok && share >= 0 && share < 1 && date != "" { // a workbook's time of day
		text = time.Time{}.Add(time.Duration(share * 24 * float64(time.Hour))).Round(time.Second).Format(time.TimeOnly)
	}
	if clockOnly.MatchString(text) {
		day, err := parseTime(cmp.Or(date, "1970-01-01"), p.config.DateOrder)
		if err != nil {
			return day, err
		}
		text = day.Format(time.DateOnly) + " " + text
	}
	return parseTime(text, p.config.DateOrder)
}

func parseTime(text, dateOrder string) (time.Time, error) {
	t, err := time.Parse(time.RFC3339Nano, text)
	if err != nil {
		t, err = time.Parse("20060102T150405Z0700", text)
	}
	if err != nil {
		if n, ok := asNumber(strings.Replace(text, ",", ".", 1)); ok {
			t, err = numericTime(text, n)
		} else {
			t, err = writtenTime(text, dateOrder)
		}
	}
	if t = t.UTC(); err == nil && (t.Year() < 1 || t.Year() > 9999) {
		return time.Time{}, errBadTime
	}
	return t, err
}

// numericTime tells the unit of a Unix time by its size.
func numericTime(text string, n float64) (time.Time, error) {
	for _, layout := range []string{"20060102150405", "20060102"} {
		if t, err := time.Parse(layout, text); err == nil && t.Year() >= 1990 && t.Year() < 2100 {
			return t, nil
		}
	}
	switch {
	case n < 0 || n >= math.MaxInt64 || spoiltID.MatchString(text) && len(text) < 14:
		return time.Time{}, errBadTime
	case n > 36526 && n < 73051: // a spreadsheet's count of days, from 2000 to 2099
		return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC).Add(time.Duration(n * 24 * float64(time.Hour))).Round(time.Millisecond), nil
	case n < 1e11:
		return time.UnixMicro(int64(math.Round(n * 1e6))), nil
	case n < 1e14:
		return time.UnixMicro(int64(math.Round(n * 1e3))), nil
	case n < 1e17:
		return time.UnixMicro(int64(n)), nil
	}
	if nanos, err := strconv.ParseInt(text, 10, 64); err == nil {
		return time.Unix(0, nanos), nil
	}
	return time.Unix(0, int64(n)), nil
}

const clockPattern = `(上午|下午)?\s*(\d{1,2})[:时](\d\d)(?:[:分](\d\d)(?:[.,](\d{1,9}))?秒?|分)?\s*(?:([ap])\.?m\.?)?\s*(?:z|utc|gmt)?\s*(?:([+-])(\d\d?):?(\d\d)?(?: [a-z]{3,4}| \(.*\))?)?`

var (
	clockOnly   = regexp.MustCompile(`(?i)^` + clockPattern + `$`)
	clockAtEnd  = regexp.MustCompile(`(?:^|[t\s,日]|\sat)\s*` + clockPattern + `$`)
	weekday     = regexp.MustCompile(`^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(星期|周)[一二三四五六日天]`)
	dateWords   = regexp.MustCompile(`\d+|[a-z]{3,}`)
	dateResidue = regexp.MustCompile(`^(?:[\s,./年月日-]|st|nd|rd|th)*$`)
)

// writtenTime reads a date in numbers, English or Chinese, and the clock time after it.
func writtenTime(text, dateOrder string) (time.Time, error) {
	text = weekday.ReplaceAllString(strings.ToLower(width.Fold.String(strings.Join(strings.Fields(text), " "))), "")
	clock := clockAtEnd.FindStringSubmatch(text)
	if clock != nil {
		text = strings.TrimSuffix(text, clock[0])
	}
	day, err := writtenDate(text, dateOrder)
	if err != nil || clock == nil {
		return day, err
	}
	hour, minute, second := atoi(clock[2]), atoi(clock[3]), atoi(clock[4])
	if hour > 23 || minute > 59 || second > 60 {
		return time.Time{}, errBadTime
	}
	switch {
	case clock[1] == "下午" || clock[6] == "p":
		hour = hour%12 + 12
	case clock[1] == "上午" || clock[6] == "a":
		hour %= 12
	}
	offset := atoi(clock[8])*3600 + atoi(clock[9])*60
	if clock[7] == "-" {
		offset = -offset
	}
	nanos := atoi((clock[5] + "000000000")[:9])
	return time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, nanos, time.FixedZone("", offset)), nil
}

func writtenDate(text, dateOrder string) (time.Time, error) {
	words := dateWords.FindAllString(text, 4)
	if len(words) != 3 || !dateResidue.MatchString(dateWords.ReplaceAllString(text, "")) {
		return time.Time{}, errBadTime
	}
	first, second, year := atoi(words[0]), atoi(words[1]), atoi(words[2])
	var month, day int
	switch {
	case len(words[0]) == 4 && first > 0:
		year, month, day = first, max(second, monthNamed(words[1])), year
	case first == 0:
		month, day = monthNamed(words[0]), second
	case second == 0:
		day, month = first, monthNamed(words[1])
	case dateOrder == "dmy", dateOrder == "" && (first > 12 || first == second || strings.Count(text, ".") == 2):
		day, month = first, second
	case dateOrder == "mdy", second > 12:
		month, day = first, second
	default:
		return time.Time{}, fileError{fmt.Errorf("the date %s/%s/%s is ambiguous; set input.date_order to dmy or mdy", words[0], words[1], words[2])}
	}
	if year < 100 {
		year += 2000
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != month || t.Day() != day {
		return time.Time{}, errBadTime
	}
	return t, nil
}

func monthNamed(word string) int {
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), word) {
			return int(month)
		}
	}
	return 0
}

// atoi gives 0 for what is no number.
func atoi(s string) int {
	n, err := strconv.Atoi(s)
	if err != nil {
		return 0
	}
	return n
}
