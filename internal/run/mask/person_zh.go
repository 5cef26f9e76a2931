package mask

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const hanBytes = 3

// chineseNameAt takes a surname and up to two more characters. Nothing marks where a name ends, so without a certain cue something else must.
func (p *passage) chineseNameAt(i int, sure certainty) span {
	rest := ahead(p.text, i, 5*hanBytes)
	if nicknameLeads.hasRune(firstRune(rest)) && sure >= possible && surnames.hasRune(firstRune(rest[hanBytes:])) {
		return span{i, i + 2*hanBytes}
	}
	length := doubleSurnames.prefixOf(rest)
	if first := firstRune(rest); length == 0 && (surnames.hasRune(first) || sure >= likely && rareSurnames.hasRune(first)) && !commonWords.has(ahead(rest, 0, 2*hanBytes)) {
		length = hanBytes
	}
	if length == 0 {
		// A rare surname is known by standing alone.
		run := runEnd(rest, 0, len(rest), isHan)
		if sure == certain && run >= 2*hanBytes && run <= 3*hanBytes && !strings.ContainsFunc(rest[:run], nameStops.hasRune) && p.cueAt(i) == "" && p.text[max(0, i-1)] == ':' {
			return span{i, i + run}
		}
		return span{}
	}
	surname := length
	ends := func() bool {
		next := firstRune(rest[length:])
		return !isHan(next) || nameStops.hasRune(next) || !p.cueAt(i+length).is("", roadCue, estateCue)
	}
	for length < surname+2*hanBytes && !ends() {
		length += len(string(firstRune(rest[length:])))
	}
	if length > surname && regions.has(string(lastRune(rest[:length]))) {
		return span{}
	}
	next, size := utf8.DecodeRuneInString(rest[length:])
	afterVerb := nameStops.hasRune(firstRune(rest[length+size:])) // 彭浩然报的
	if sure == certain || length > surname && (!isHan(next) || sure > doubtful && (ends() || afterVerb)) {
		return span{i, i + length}
	}
	return span{}
}

// namesBeside gives the Chinese names next to a phone number, which is how a delivery address is pasted.
func (p *passage) namesBeside(number span) []span {
	lead := strings.TrimRight(behind(p.text, number.start, 6*hanBytes), " ,(")
	start := number.start - len(behind(p.text, number.start, 6*hanBytes)) + len(strings.TrimRightFunc(lead, isHan))
	names := []span{p.chineseNameAt(start, doubtful), p.chineseNameAt(skip(p.text, number.end, " ,)"), doubtful)}
	return slices.DeleteFunc(names, func(name span) bool { return name.end == 0 })
}
