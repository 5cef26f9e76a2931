package mask

import (
	"strings"
	"unicode"
)

func (p *passage) chineseAddressAt(start int) span {
	belongs := func(r rune) bool { return isAlphanumeric(r) && !addressStops.hasRune(r) || r == '-' || r == '#' }
	end := runEnd(p.text, start, longestAddress, belongs)
	// A space may come before a further number, which a phone's length would rule out.
	for strings.HasPrefix(p.text[end:], " ") && end-start < longestAddress {
		next := runEnd(p.text, end+1, longestAddress, belongs)
		if digits := len(digitsOf(p.text[end:next])); digits == 0 || digits >= minDigits || isAmount(p.text, span{end + 1, skip(p.text, end+1, "0123456789")}) {
			break
		}
		end = next
	}
	for _, next := range p.cues[p.cueFrom(start):] {
		if next.start >= end {
			break
		}
		if next.kind.is(phoneCue, weakPhoneCue, personCue, publicCue, postcodeCue) {
			end = next.start
		}
	}
	text, marks := p.text[start:end], 0
	for _, region := range regions.all() {
		marks += strings.Count(text, region)
	}
	if marks >= 2 || hasDigit(text) && (marks > 0 || strings.Count(text, "-") > 1 || houseNumbers().MatchString(text) && len(text) > 6*hanBytes) {
		return span{start, end}
	}
	return span{}
}

// chineseAddress gives the address around a road or an estate that has a number after it.
func (p *passage) chineseAddress(c cue) span {
	rest := ahead(p.text, c.end, longestAddress)
	first := houseNumber().FindString(ahead(rest, 0, 32))
	if c.kind == estateCue {
		first = blockNumber().FindString(ahead(rest, 0, 32))
	}
	if first == "" {
		return span{}
	}
	lead := behind(p.text, c.start, 24*hanBytes)
	start := c.start - len(lead) + len(strings.TrimRightFunc(lead, func(r rune) bool { return isHan(r) && !addressStops.hasRune(r) }))
	for i := p.cueFrom(start - 4*hanBytes); p.cues[i].start < c.start; i++ {
		if before := p.cues[i]; before.kind == addressCue && before.value <= c.start {
			start = max(start, before.value)
		}
	}
	length := len(houseNumbers().FindString(rest))
	if length == 0 {
		length = len(first)
	}
	if start == c.start {
		return span{}
	}
	return span{start, c.end + length}
}

// chineseBlock gives the address around a building's number, such as 幸福里3号楼201.
func (p *passage) chineseBlock(c cue) span {
	lead := behind(p.text, c.start, 12*hanBytes)
	unnumbered := strings.TrimRightFunc(lead, func(r rune) bool { return unicode.IsDigit(r) || r < unicode.MaxASCII && isCapital(byte(r)) })
	if len(unnumbered) == len(lead) {
		return span{}
	}
	number := c.start - len(lead) + len(unnumbered)
	length := len(houseNumbers().FindString(ahead(p.text, number, longestAddress)))
	return span{c.start - len(lead) + len(strings.TrimRightFunc(unnumbered, func(r rune) bool { return isHan(r) && !addressStops.hasRune(r) })), max(c.end, number+length)}
}
