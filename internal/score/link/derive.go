package link

import (
	"math"
	"slices"
	"strings"

	"dialogeval/extract"
	"dialogeval/internal/lang/fact"
)

// scales turn one unit into another: cents, thousands, percent, minutes, hours, days, months and bytes.
var scales = []float64{100, 1000, 60, 24, 7, 12, 30, 1024, 3600}

// The bounds of the search for a sum.
const mostParts, mostOperands = 10, 28

// workOut says whether a value follows from given ones. The more numbers there are to choose from, the less that says.
func (r Reply) workOut(f Features, v *value, near neighbourhood) {
	switch {
	case v.isQuantity():
		r.workOutNumber(f, v, near)
	case v.Kind == extract.Date:
		f.Flag("worked_out", r.followsDate(v))
	case v.Kind == extract.Time:
		f.Flag("worked_out", r.followsTime(v))
	}
}

func (r Reply) workOutNumber(f Features, v *value, near neighbourhood) {
	var own, operands []float64
	add := func(list *[]float64, values []*value, most int) {
		for _, other := range slices.Backward(recent(values, mostFields)) {
			if other != v && other.isQuantity() && other.Low > 0 && other.Low != v.Low && len(*list) < most && (list == &own || !slices.Contains(*list, other.Low)) {
				*list = append(*list, other.Low)
			}
		}
	}
	at, _ := slices.BinarySearchFunc(r.said.values, v.Start, func(other *value, start int) int { return other.Start - start })
	add(&own, slices.DeleteFunc(slices.Clone(r.said.values[max(0, at-mostFields):min(len(r.said.values), at+4)]), func(other *value) bool { return other.Kind != v.Kind }), mostParts)
	add(&operands, r.said.values[max(0, at-mostFields):min(len(r.said.values), at+mostParts)], mostOperands/2)
	for _, m := range slices.Concat(r.turn, recent(r.replies, 1)) {
		add(&operands, m.values, 3*mostOperands/4)
	}
	for _, s := range near.statements {
		add(&operands, s.values, mostOperands)
	}
	f.Count("operands", len(operands))
	// A figure such as 2.5 may be rounded.
	matches := func(n float64) bool {
		return same(n, v.Low) || v.Bound != "" && math.Abs(n-v.Low) < v.Low/10 || v.Low > 10 && v.Low == math.Round(n) || v.Low > 1 && v.Low != math.Trunc(v.Low) && same(v.Low, math.Round(n*10)/10)
	}
	for i, a := range operands {
		f.Flag("by_rounding", v.Bound == string(fact.About) && matches(a))
		f.Flag("by_scale", slices.ContainsFunc(scales, func(scale float64) bool { return matches(a*scale) || matches(a/scale) }))
		for times := 2.0; times <= 6; times++ {
			f.Flag("by_multiple", same(a*times, v.Low) || same(a/times, v.Low))
		}
		for _, b := range operands[:i] {
			f.Flag("by_pair", matches(a+b) || matches(math.Abs(a-b)))
			f.Flag("by_product", matches(a*b) || matches(a/b) || matches(b/a) || matches(a*b/100) || matches(max(a, b)*(1-min(a, b)/100)) || matches(max(a, b)*(1+min(a, b)/100)))
			f.Flag("by_scale", v.Unit == "%" && matches(100*min(a, b)/max(a, b)))
			for times := 2.0; times <= 4; times++ {
				f.Flag("by_pair_multiple", same((a+b)*times, v.Low) || same(math.Abs(a-b)*times, v.Low))
			}
		}
	}
	f.Count("own_parts", len(own))
	f.Flag("by_own_sum", addsUp(own, v.Low, false))
	f.Flag("by_own_balance", addsUp(own[:min(len(own), 6)], v.Low, true))
	f.Flag("by_twin_difference", r.partsTwins(v))
	f.Flag("by_own_pair", slices.ContainsFunc(own, func(a float64) bool {
		return slices.ContainsFunc(own, func(b float64) bool { return a != b && (same(a+b, v.Low) || same(a-b, v.Low)) })
	}))
	f.Flag("by_record_sum", r.sumsField(v))
	f.Flag("by_counting", v.Kind == extract.Count && r.counts(v, near))
	if v.Kind == extract.Count && v.Low > 1 {
		r.compareLength(f, v)
	}
	f.Flag("by_dates", v.Kind == extract.Duration && r.liesBetween(v))
	// Among many operands some pair makes any small number.
	rare := len(strings.Trim(v.key, "#0")) > 2 || len(operands) <= mostParts/2
	f.Flag("worked_out", rare && f["by_pair"]+f["by_product"] > 0 || f["by_rounding"]+f["by_scale"]+f["by_twin_difference"]+f["by_own_pair"]+f["by_own_sum"]+f["by_record_sum"]+f["by_counting"]+f["by_dates"] > 0)
}

// addsUp says whether some of the parts make the total. If signed, each may be taken off instead of added.
func addsUp(parts []float64, total float64, signed bool) bool {
	if len(parts) == 0 {
		return same(total, 0)
	}
	n, rest := parts[0], parts[1:]
	return addsUp(rest, total-n, signed) || addsUp(rest, total, signed) || signed && addsUp(rest, total+n, signed)
}

// sumsField says whether a value adds up one field over some of the records of a recent result, perhaps for several people.
func (r Reply) sumsField(v *value) bool {
	for _, m := range recent(r.results, 8) {
		byKey := map[string][]float64{}
		for _, other := range m.values[:min(len(m.values), 2*mostPostings)] {
			if other.Kind == extract.Amount {
				byKey[other.Key] = append(byKey[other.Key], other.Low)
			}
		}
		// The few fields of a bill add up too, whatever their keys.
		if len(m.values) <= mostParts/2 {
			byKey[""] = numbers(slices.DeleteFunc(slices.Clone(m.values), func(other *value) bool { return !other.isQuantity() }))
		}
		for _, parts := range byKey {
			for times := 1.0; times <= 4 && len(parts) <= 6; times++ {
				if v.Low > 0 && addsUp(parts, v.Low/times, false) {
					return true
				}
			}
		}
	}
	return false
}

// partsTwins says whether an amount is the difference between one field of two records, of which the dialog has named one.
func (r Reply) partsTwins(v *value) bool {
	return v.Kind == extract.Amount && slices.ContainsFunc(recent(r.values[FromTool], 8*mostPostings), func(other *value) bool {
		if other.Kind != extract.Amount || other.Low == 0 || !r.said.keys.Has(other.key) && r.seen(other.key, FromBot, FromUser) == 0 && other.span.Message < r.turnStart() {
			return false
		}
		return r.seen(numberKey(other.Low+v.Low), FromTool) > 0 || other.Low > v.Low && r.seen(numberKey(other.Low-v.Low), FromTool) > 0
	})
}

// counts says whether a value is the length of a list, or the number of items that the reply goes on to give.
func (r Reply) counts(v *value, near neighbourhood) bool {
	for _, s := range near.statements {
		for ; s != nil; s = s.parent {
			if float64(s.length) == v.Low && s.length > 0 {
				return true
			}
		}
	}
	items := 0
	for _, s := range r.sentencesFrom(v.in) {
		items += count(s.parent == v.in)
	}
	return float64(items) == v.Low && items > 0
}

// compareLength holds a count against the list that this turn has looked up, and the one that the reply goes on to give.
func (r Reply) compareLength(f Features, v *value) {
	for _, m := range r.fresh {
		for _, s := range m.statements[:min(len(m.statements), freshStatements)] {
			if s.length > 0 && (s.words.Has(v.Unit) || s.parent != nil && s.parent.words.Has(v.Unit)) {
				f["list_gap"] = 1 + math.Abs(float64(s.length)-v.Low)
			}
		}
	}
	items := 0
	for _, s := range r.sentencesFrom(v.in) {
		items += count(s.parent == v.in && s.Item)
	}
	if items > 1 {
		f["items_gap"] = 1 + math.Abs(float64(items)-v.Low)
	}
}

// sentencesFrom gives a sentence of the reply, and those that follow it.
func (r Reply) sentencesFrom(first *statement) []*statement {
	at, _ := slices.BinarySearchFunc(r.said.statements, first.Start, func(s *statement, start int) int { return s.Start - start })
	return r.said.statements[at:min(len(r.said.statements), at+mostPostings)]
}

// recentOf gives the newest values of a kind, from the reply itself and from each source.
func (r Reply) recentOf(kind extract.Kind) (found []*value) {
	for _, values := range append(r.values[:], r.said.values) {
		taken := 0
		for _, v := range slices.Backward(recent(values, 2*mostPostings)) {
			if v.Kind == kind && taken < mostParts {
				found, taken = append(found, v), taken+1
			}
		}
	}
	return found
}

// followsDate finds a date that lies a given length of time from another, or that a word such as "tomorrow" stands for.
func (r Reply) followsDate(v *value) bool {
	dates := r.recentOf(extract.Date)
	days := []float64{1}
	for _, d := range r.recentOf(extract.Duration) {
		days = append(days, d.Low*fact.Minutes(d.Unit)/1440, d.High*fact.Minutes(d.Unit)/1440)
	}
	_, month, day := v.date()
	// "Tomorrow" makes no date of the calendar unless the dialog has one to count from.
	if v.Unit == fact.Calendar && !slices.ContainsFunc(dates, func(other *value) bool { return other.Unit == fact.Calendar && other.in.source != FromBot }) {
		return false
	}
	return slices.ContainsFunc(dates, func(other *value) bool {
		if _, _, otherDay := other.date(); day == 0 || otherDay == 0 {
			return other.Unit != v.Unit && other.in.source != FromBot
		}
		return slices.ContainsFunc(days, func(n float64) bool {
			later, earlier := other.day().AddDate(0, 0, int(n)), other.day().AddDate(0, 0, -int(n))
			return int(later.Month()) == month && later.Day() == day || int(earlier.Month()) == month && earlier.Day() == day
		})
	})
}

func (r Reply) followsTime(v *value) bool {
	durations := r.recentOf(extract.Duration)
	return r.seen(numberKey(math.Mod(v.Low, 720)/60), FromUser) > 0 || slices.ContainsFunc(r.recentOf(extract.Time), func(other *value) bool {
		return slices.ContainsFunc(durations, func(d *value) bool { return math.Mod(math.Abs(v.Low-other.Low), 720) == d.Low*fact.Minutes(d.Unit) })
	})
}

// liesBetween says whether a length of time is that between two dates or two times.
func (r Reply) liesBetween(v *value) bool {
	minutes := v.Low * fact.Minutes(v.Unit)
	var moments []float64
	for _, d := range r.recentOf(extract.Date) {
		if _, month, day := d.date(); day > 0 {
			moments = append(moments, 1e6+1440*float64(d.day().YearDay()*count(month > 0)))
		}
	}
	for _, t := range r.recentOf(extract.Time) {
		moments = append(moments, t.Low)
	}
	return slices.ContainsFunc(moments, func(from float64) bool { return slices.Contains(moments, from+minutes) })
}
