package mask

import (
	"slices"
	"strings"
	"sync"
)

// No phone, card or identity number has fewer digits, or more.
const minDigits, maxDigits = 7, 19

// minQuoted is how much of a number a cut quotation must hold to be masked.
const minQuoted = 5

// number is one or more groups of digits in a text.
type number struct {
	span
	*passage
	digits string
	// cue is found once for all the numbers that begin in one place, and only if one needs it.
	cue func() request
}

// joints are what may stand between the groups of one number.
var joints = []string{" ", "-", ".", " - ", ")", ") ", ")-", ") - ", "(", " ("}

// eachNumber offers the numbers in a text, and passes over the groups of one that take accepts.
func (p *passage) eachNumber(take func(number) bool) {
	text := p.text
	var run []span
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		group := span{i, i}
		for group.end < len(text) && isDigit(text[group.end]) {
			group.end++
		}
		if len(run) > 0 && !slices.Contains(joints, text[run[len(run)-1].end:i]) {
			p.offerRun(run, take)
			run = run[:0]
		}
		run, i = append(run, group), group.end
	}
	p.offerRun(run, take)
}

// offerRun tries the numbers in a run of groups such as "2 138 1234 5678", the longest first.
func (p *passage) offerRun(run []span, take func(number) bool) {
	text := p.text
	for first := 0; first < len(run); first++ {
		if !partedAfter(text, run, first-1) {
			continue
		}
		var cue func() request
		last, digits := first-1, 0
		for ; last+1 < len(run) && digits+run[last+1].end-run[last+1].start <= maxDigits; last++ {
			digits += run[last+1].end - run[last+1].start
		}
		for ; last >= first && digits >= minQuoted; last-- {
			digits -= run[last].end - run[last].start
			if !partedAfter(text, run, last) {
				continue
			}
			n := p.numberOf(run[first : last+1])
			if cue == nil {
				cue = sync.OnceValue(func() request { return p.requestBefore(n.start) })
			}
			if n.cue = cue; take(n) {
				first = last
				break
			}
		}
	}
}

// partedAfter says whether a number may end with group i. A hyphen does not part short groups: 112-555-123-4567 is one code.
func partedAfter(text string, run []span, i int) bool {
	if i < 0 || i == len(run)-1 {
		return true
	}
	const long = 11
	left, right := run[i], run[i+1]
	joint := text[left.end:right.start]
	if joint == "." { // a decimal point, unless it is that of a list's "1."
		return text[left.start] != '0' && left.end-left.start == 1 && (left.start == 0 || text[left.start-1] == '\n')
	}
	return strings.Contains(joint, " ") || left.end-left.start >= long || right.end-right.start >= long
}

// numberOf takes in the "(+" before the groups, and an identity number's X after them.
func (p *passage) numberOf(groups []span) number {
	text := p.text
	n := number{span: span{groups[0].start, groups[len(groups)-1].end}, passage: p}
	for _, sign := range []string{"(", "+ ", "+", "("} {
		// The plus of "2 + 3" opens no number.
		if lead, ok := strings.CutSuffix(text[:n.start], sign); ok && (sign[0] != '+' || !hasDigit(lead[max(0, len(lead)-len(sign)):])) {
			n.start = len(lead)
		}
	}
	if n.digits = digitsOf(n.written()); len(n.digits) == 17 && n.end < len(text) && text[n.end]|0x20 == 'x' {
		n.end, n.digits = n.end+1, n.digits+"X"
	}
	return n
}

func digitsOf(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, s)
}

func (n number) written() string { return n.text[n.start:n.end] }

// isCutOff says whether a quotation ends in the middle of the number.
func (n number) isCutOff() bool {
	return strings.HasPrefix(n.text[n.end:], "…") || strings.HasPrefix(n.text[n.end:], "...")
}
