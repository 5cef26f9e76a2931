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
	insideToken = regexp.MustCompile(`([A-Za-z][_-]?|#)$`)
)

// judge weighs the words around a number, its form, and what the previous message asked for.
func (n number) judge(asked request) verdict {
	if len(n.digits) < minDigits {
		return unmarked
	}
	before, after, written := behind(n.text, n.start, 16), n.text[n.end:min(len(n.text), n.end+16)], n.written()
	if date.MatchString(written) || decimal.MatchString(written) || isAmount(n.text, n.span) {
		return unmarked
	}
	cue := n.cue()
	if cue.public && cue.adjacent && !n.hasOwnTail() {
		return cuedPublic
	}
	trailing, _ := requestOf(n.cueAfter(n.end))
	if cue.fits(n) && (cue.adjacent || !insideToken.MatchString(ending(before))) || cue == (request{}) && trailing.fits(n) {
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
	case !isCard(written, n.digits) && !cardLayout.MatchString(written):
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

// isAmount says whether a currency or a unit stands beside a number.
func isAmount(text string, number span) bool {
	before, after := strings.TrimSuffix(text[:number.start], " "), strings.TrimPrefix(text[number.end:], " ")
	code := before[max(0, len(before)-3):]
	return strings.ContainsRune("$€£¥", lastRune(before)) || strings.ContainsRune("€£%", firstRune(after)) ||
		isAlphanumeric(firstRune(after)) && units.prefixOf(after) > 0 || currencies.has(code) && !isSpelling(lastRune(before[:len(before)-len(code)]))
}
