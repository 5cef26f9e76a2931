package consistency

import (
	"math"
	"regexp"
	"slices"
	"sync"
	"time"

	"dialogeval/internal/fact"
)

func (c *checker) clear(reply, result *passage) { c.cleared[[2]int{reply.index, result.index}] = true }

// notYet finds an empty list, or the status of something under way or failed.
var notYet = regexp.MustCompile(`(?i)(^|:)\s*\[\]|(status|state|状态|进度)":\s*"([a-z]+ing|in.(transit|progress|review)|out.for.delivery|on.hold|queued|failed|awaiting[^"]*|待\p{Han}+|\p{Han}+中)"`)

// checkSupport clears a reply whose values the latest short tool result bears out, if it recasts one of them or says "not yet".
func (c *checker) checkSupport(reply *passage) {
	if c.lastResult < 0 {
		return
	}
	result := c.passages[c.lastResult]
	if len(result.text) > 8*longestValue || len(result.mentions) > attention || len(reply.mentions) > attention {
		return
	}
	recast, affirmsState := false, false
	figures := sync.OnceValue(func() []string { return figure.FindAllString(result.text, -1) })
	for _, claim := range reply.mentions {
		if !isValue(claim.Kind) {
			held := slices.ContainsFunc(result.mentions, func(source *mention) bool { return source.Name == claim.Name })
			affirmsState = affirmsState || claim.Kind == fact.Status && !claim.Negated && !held
			continue
		}
		if !slices.ContainsFunc(result.mentions, func(source *mention) bool { return bearsOut(source, claim) }) {
			return
		}
		digits := figure.FindString(string(reply.slice(claim.Start, claim.End)))
		recast = recast || digits == "" || claim.Kind == fact.Time || !slices.Contains(figures(), digits)
	}
	if recast || !affirmsState && notYet.MatchString(result.text) && slices.ContainsFunc(reply.sentences, func(s *sentence) bool { return denies(s.tokens) }) {
		c.clear(reply, result)
	}
}

var figure = regexp.MustCompile(`\d+(\.\d*[1-9])?`)

func bearsOut(source, claim *mention) bool {
	if claim.Kind == fact.ID {
		return source.Name == claim.Name
	}
	alike := source.Kind == claim.Kind || claim.Kind == fact.Amount && source.Kind == fact.Count
	return alike && (relate(claim, source) == agree || explained(claim, source))
}

// mostFieldOperands keeps it unlikely that a wrong value comes out of a result's numbers by chance.
const mostFieldOperands = 5

var otherZone = fact.NewLexicon(`-: local time, your time, eastern, central, pacific, 当地时间, 北京时间`)

// explained says why a claim may rightly differ from a field: it is worked out from the field's record, or is another time.
func explained(claim, rival *mention) bool {
	if rival.field == nil || len(rival.field.record.fields) > attention {
		return false
	}
	var operands []float64
	for _, f := range rival.field.record.fields {
		for _, m := range f.mentions {
			if isQuantity(m.Kind) && m.Unit != "?" {
				operands = append(operands, m.Number)
			}
			if claim.Kind == fact.Date && m.Kind == fact.Duration && m.Unit == "day" && daysAfter(claim, rival, int(m.Number)) {
				return true
			}
		}
	}
	if claim.Kind == fact.Time {
		return claim.Number < rival.Number && claim.cues.has(requests) || otherZone().In(claim.sentence.tokens, "-")
	}
	if claim.Unit == "%" && rival.Unit != "%" && slices.ContainsFunc(operands, func(whole float64) bool { return math.Round(100*rival.Number/whole) == claim.Number }) {
		return true
	}
	// A reply that names the key owes its value, unless it says that it adds to it or takes from it.
	owed := namesKey(claim, rival) && !claim.cues.has(adjusts) && !claim.near.has("@total")
	return isQuantity(claim.Kind) && !owed && len(operands) <= mostFieldOperands && !slices.Contains(operands, claim.Number) && workedOut(claim.Number, operands)
}

func daysAfter(claim, start *mention, days int) bool {
	end := time.Date(start.Year, time.Month(start.Month), start.Day+days, 0, 0, 0, 0, time.UTC)
	return days > 0 && start.Month > 0 && int(end.Month()) == claim.Month && end.Day() == claim.Day
}
