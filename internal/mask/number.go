package mask

import (
	"regexp"
	"strings"
)

// No phone, card or identity number has fewer digits, or more.
const minDigits, maxDigits = 7, 19

// number is one or more groups of digits in a text.
type number struct {
	span
	text   string // the whole text
	digits string
}

var (
	digitRun   = regexp.MustCompile(`(?:\(?\+ ?)?\(?\d+(?:(?:\) ?-? ?| ?\(| - |[ .-])\d+)*(?:[Xx]\b)?`)
	digitGroup = regexp.MustCompile(`\d+`)
)

// eachNumber offers the numbers in a run such as "2 138 1234 5678", the longest first, and passes over
// the groups of one that take accepts. Only a space parts two numbers: 112-555-123-4567 is one code.
func eachNumber(text string, take func(number) bool) {
	for _, run := range digitRun.FindAllStringIndex(text, -1) {
		if run[1]-run[0] < minDigits-2 {
			continue
		}
		groups := digitGroup.FindAllStringIndex(text[run[0]:run[1]], -1)
		for _, g := range groups {
			g[0], g[1] = g[0]+run[0], g[1]+run[0]
		}
		last := len(groups) - 1
		// A long group is a number by itself, whatever stands beside it.
		parted := func(i int) bool {
			return i < 0 || i == last || text[groups[i][1]:groups[i+1][0]] != "." && (strings.Contains(text[groups[i][1]:groups[i+1][0]], " ") ||
				groups[i][1]-groups[i][0] >= 11 || groups[i+1][1]-groups[i+1][0] >= 11) ||
				i == 0 && groups[0][1]-groups[0][0] == 1 && groups[1][1]-groups[1][0] == 11 && last == 1 && isListMark(text, groups[0])
		}
		for first := 0; first <= last; first++ {
			if !parted(first - 1) {
				continue
			}
			for end := min(last, first+maxDigits-1); end >= first; end-- {
				n := number{span: span{groups[first][0], groups[end][1]}, text: text}
				if first == 0 {
					n.start = run[0]
				} else if text[n.start-1] == '(' {
					n.start--
				}
				if end == last && len(digitsOf(n.written())) == 17 { // X is a check digit only there
					n.end = run[1]
				}
				if n.digits = digitsOf(n.written()); parted(end) && len(n.digits) <= maxDigits && take(n) {
					first = end
					break
				}
			}
		}
	}
}

// isListMark knows the "1" of "1.13812345678" at the start of a line.
func isListMark(text string, group []int) bool {
	return text[group[0]] != '0' && (group[0] == 0 || text[group[0]-1] == '\n')
}

func digitsOf(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '0' && r <= '9':
			return r
		case r == 'x' || r == 'X':
			return 'X'
		}
		return -1
	}, s)
}

func (n number) written() string { return n.text[n.start:n.end] }

// national drops the country code of China or North America.
func (n number) national() string {
	switch {
	case len(n.digits) == 13 && strings.HasPrefix(n.digits, "86"):
		return n.digits[2:]
	case len(n.digits) == 11 && strings.HasPrefix(n.written(), "+1"):
		return n.digits[1:]
	}
	return n.digits
}

// isCutOff says whether a quotation ends in the middle of the number.
func (n number) isCutOff() bool {
	return strings.HasPrefix(n.text[n.end:], "…") || strings.HasPrefix(n.text[n.end:], "...")
}

type verdict int

const (
	unmarked verdict = iota
	cuedPublic
	secretByForm
	cuedSecret
)

var (
	date        = regexp.MustCompile(`^\(?((19|20)\d\d[.-][01]?\d[.-][0-3]?\d|[0-3]?\d[.-][0-3]?\d[.-](19|20)\d\d)(\D|$)`)
	decimal     = regexp.MustCompile(`^[+(]*\d+\.\d+$`)
	afterUnit   = regexp.MustCompile(`(?i)^ ?(元|块|万|美元|积分|公里|[€£%]|(dollars?|euros?|pounds?|yuan|usd|eur|gbp|rmb|cny|points|miles)\b)`)
	beforeUnit  = regexp.MustCompile(`(?i)([$€£¥]|\b(usd|eur|gbp|rmb|cny)) ?$`)
	insideToken = regexp.MustCompile(`([A-Za-z][_-]?|#)$`)
)

// judge weighs the words around a number, its form, and what the previous message asked for.
func (n number) judge(asked request) verdict {
	if len(n.digits) < minDigits {
		return unmarked
	}
	before, after, written := leadUp(n.text, n.start), n.text[n.end:min(len(n.text), n.end+16)], n.written()
	if date.MatchString(written) || decimal.MatchString(written) || afterUnit.MatchString(after) || beforeUnit.MatchString(before) {
		return unmarked
	}
	cue := cueBefore(before)
	if cue.public && cue.adjacent && !(strings.Contains(written, " ") && n.hasOwnTail()) {
		return cuedPublic
	}
	if cue.fits(n) && (cue.adjacent || !insideToken.MatchString(before)) || cue == (request{}) && cueAfter(n.text[n.end:]).fits(n) {
		return cuedSecret
	}
	// People do type a mobile number straight after a word, as in "vx13812345678".
	glued := insideToken.MatchString(before) || after != "" && isLetter(after[0]) && after[0] != 'x' // x opens an extension
	switch {
	case glued && (!chineseMobile.MatchString(written) || isCode(before, after)):
		return unmarked
	case cue == (request{}) && asked.fits(n):
		return cuedSecret
	case isPhone(written, n.digits), isChineseID(n.digits), socialSecurity.MatchString(written):
		return secretByForm
	case !isCard(written, n.digits):
		return unmarked
	case asked.public && cue == (request{}): // one in ten long order numbers passes a card's checksum
		return cuedPublic
	}
	return secretByForm
}

// hasOwnTail keeps the cue in "order 1042 13812345678" from reaching the second number.
func (n number) hasOwnTail() bool {
	_, tail, _ := strings.Cut(n.written(), " ")
	return len(digitsOf(tail)) >= 10 && !cardGroups.MatchString(n.written()) || chineseMobile.MatchString(tail)
}

var codePrefix = regexp.MustCompile(`([A-Z]|\d[a-z]+)[_-]?$|#$`)

// isCode tells the digits inside SF13812345678 or a hash from a number typed after a word.
func isCode(before, after string) bool {
	return codePrefix.MatchString(before) || after != "" && isLetter(after[0])
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
