// Package fact reads amounts, dates, statuses and the like from English and
// Chinese text, in one pass and with no model.
package fact

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"dialogeval/internal/lang"
)

// Kind is the type of a fact.
type Kind string

// The kinds of facts.
const (
	Amount     Kind = "amount"
	Date       Kind = "date"
	Time       Kind = "time"
	Duration   Kind = "duration"
	Count      Kind = "count"
	ID         Kind = "id"
	Status     Kind = "status"
	Permission Kind = "permission"
)

// Bound says how a stated number relates to the true one.
type Bound string

// The bounds of a number.
const (
	Exact   Bound = ""
	AtMost  Bound = "at most"
	AtLeast Bound = "at least"
	About   Bound = "about"
)

// The units of dates and times.
const (
	Calendar = ""         // Year, Month and Day hold the date, with 0 for a part not given
	Weekday  = "weekday"  // Number counts from Monday, which is 1
	Relative = "relative" // Number counts days from today
	HalfDay  = "12h"      // a time that does not say whether it is before or after noon
)

// Fact is one value that a text states.
type Fact struct {
	Kind Kind
	// Number is the value of a quantity, or the minutes since midnight of a time.
	// High is the upper end of a range, and otherwise equals Number.
	Number, High     float64
	Year, Month, Day int
	// Name is an id, a state or the action that a permission is about.
	Name string
	Unit string
	// Per is what a rate is counted by, or "each".
	Per     string
	Bound   Bound
	Ago     bool
	Negated bool
	// From and To are token indexes; Start and End are code points.
	From, To   int
	Start, End int
}

// Scan finds the facts among tokens, in their order.
func Scan(tokens []lang.Token) []Fact {
	s := scanner(tokens)
	var facts []Fact
	for i := 0; i < len(s); {
		f, ok := s.fact(i)
		if !ok {
			i = max(f.To, i+1)
			continue
		}
		f.High = max(f.High, f.Number)
		f.From, f.Start, f.End = i, s[i].Start, s[f.To-1].End
		facts = append(facts, f)
		i = f.To
	}
	return facts
}

// scanner reads facts from tokens. Its methods accept any index, and those that
// read a fact set its To; one that fails may set To to have tokens skipped.
type scanner []lang.Token

// openers are the words and marks that can begin a fact. One look-up here spares most tokens a dozen.
var openers = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{"a": true, "an": true, "十": true}
	for _, lexicon := range []*lang.Lexicon{
		lang.Weekdays(), shortWeekdays(), namedHours(), relativeDays(), months(), lang.CurrencySigns(), wordyDurations(), states(), modals(), actions(), permissionWords(),
	} {
		for _, first := range lexicon.Openers() {
			set[first] = true
		}
	}
	for _, numerals := range []map[string]float64{englishNumbers, chineseDigits} {
		for numeral := range numerals {
			set[numeral] = true
		}
	}
	return set
})

func (s scanner) fact(i int) (Fact, bool) {
	if s[i].Class == lang.Mask {
		_, end := lang.Units().At(s, i+1)
		return Fact{To: end}, false
	}
	if (s[i].Class == lang.Word && !s[i].Capitals || s[i].Class == lang.Han || s[i].Class == lang.Mark) && !openers()[s[i].Text] {
		return Fact{}, false
	}
	if f, ok := s.date(i); ok {
		return f, true
	}
	if f, ok := s.clock(i); ok {
		return f, true
	}
	if f, ok := s.id(i); ok {
		return f, true
	}
	if f, ok := s.state(i); ok || f.To > i {
		return f, ok
	}
	return s.quantity(i)
}

func (s scanner) text(i int) string {
	if i < 0 || i >= len(s) {
		return ""
	}
	return s[i].Text
}

func (s scanner) class(i int) lang.Class {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i].Class
}

// joined says whether token i is mark, with no space on either side.
func (s scanner) joined(i int, mark string) bool {
	return i > 0 && i+1 < len(s) && s[i].Text == mark && s[i-1].End == s[i].Start && s[i].End == s[i+1].Start
}

var idCues = lang.Words("values", "id-cues")

func (s scanner) id(i int) (Fact, bool) {
	t := s[i]
	f := Fact{Kind: ID, Name: t.Text, To: i + 1}
	if t.Class == lang.Code {
		return f, true
	}
	if t.Class != lang.Digits && (!t.Capitals || len(t.Text) != 6) {
		return f, false
	}
	before := i
	if word := s.text(i - 1); word == ":" || word == "is" || word == "是" || word == "为" {
		before--
	}
	cue, _ := idCues().Before(s, before)
	if t.Class == lang.Word {
		return f, cue != ""
	}
	if unit, _ := lang.Units().At(s, i+1); unit != "" || strings.Contains(t.Text, ".") || t.End-t.Start > len(t.Text) {
		return f, false
	}
	return f, len(t.Text) >= 5 || len(t.Text) >= 3 && cue != ""
}

var minutesIn = map[string]float64{
	"second": 1.0 / 60, "minute": 1, "hour": 60, "day": 1440, "business day": 1440,
	"week": 7 * 1440, "month": 30 * 1440, "year": 360 * 1440,
}

// Minutes is the length of one unit of a duration, with months of 30 days. It is 0 for other units.
func Minutes(unit string) float64 { return minutesIn[unit] }

// Value is the normal form of the fact's value.
func (f Fact) Value() string {
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	switch {
	case f.Name != "":
		return f.Name
	case f.Kind == Time:
		return fmt.Sprintf("%02d:%02d", int(f.Number)/60, int(f.Number)%60)
	case f.Kind == Date && f.Unit == Calendar:
		part := func(n, width int) string {
			if n == 0 {
				return "XXXX"[:width]
			}
			return fmt.Sprintf("%0*d", width, n)
		}
		return part(f.Year, 4) + "-" + part(f.Month, 2) + "-" + part(f.Day, 2)
	case f.High > f.Number:
		return number(f.Number) + ".." + number(f.High)
	}
	return number(f.Number)
}
