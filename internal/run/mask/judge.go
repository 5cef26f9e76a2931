package mask

import (
	"regexp"
	"strings"
)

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
	if date.MatchString(written) || decimal.MatchString(written) || afterUnit.MatchString(after) || beforeUnit.MatchString(ending(before)) {
		return unmarked
	}
	cue := n.cue()
	if cue.public && cue.adjacent && !n.hasOwnTail() {
		return cuedPublic
	}
	if cue.fits(n) && (cue.adjacent || !insideToken.MatchString(ending(before))) || cue == (request{}) && cueAfter(n.text[n.end:]).fits(n) {
		return cuedSecret
	}
	// People do type a mobile number straight after a word, as in "vx13812345678".
	glued := insideToken.MatchString(ending(before)) || after != "" && isLetter(after[0]) && after[0] != 'x' // x opens an extension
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

func ending(text string) string { return text[max(0, len(text)-5):] }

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

func isDigit(c byte) bool   { return c >= '0' && c <= '9' }
func isCapital(c byte) bool { return c >= 'A' && c <= 'Z' }
func isLetter(c byte) bool  { return c|0x20 >= 'a' && c|0x20 <= 'z' }
