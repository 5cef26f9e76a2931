package mask

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// codes gives the one-time code or PIN that a cue leads to.
func (p *passage) codes(c cue) []span {
	if c.kind == weakCodeCue {
		if word := p.wordAt(c.value); c.bond == keyed && strings.ContainsRune("?&", lastRune(p.text[:c.start])) && isSurelySecret(p.slice(word)) {
			return []span{word}
		}
		// A key named "code" mostly holds a status.
		code := p.codeIn(p.reach(c), false)
		if digits := len(digitsOf(p.slice(code))); digits == 6 && c.parent != thingCue || c.record < 0 && c.bond >= distant && !year.MatchString(p.slice(code)) {
			return []span{code}
		}
		return nil
	}
	word := p.wordAt(c.value)
	if text := p.slice(word); c.bond >= adjacent && len(text) >= 4 && len(text) <= 24 && hasDigit(text) && strings.ContainsFunc(text, unicode.IsUpper) {
		return []span{word}
	}
	// The first number may be another, as in "the code sent to the phone ending 0134 is 482913".
	reach := p.reach(c)
	first := p.codeIn(reach, c.kind == cardCodeCue || c.bond >= stated || c.bond == distant)
	return []span{first, p.codeIn(span{max(reach.start, first.end), reach.end}, false)}
}

var codeForm = regexp.MustCompile(`\d(?: \d){3,7}\b|\d{3,4}[ -]\d{3,4}\b|\d{1,2}-\d{1,2}-\d{2,4}\b|\d+`)

// codeIn gives the first code of four to eight digits in s. A short one, as on a card, may have three.
func (p *passage) codeIn(s span, short bool) span {
	for _, found := range matches(codeForm, p.slice(s)) {
		code := span{s.start + found.start, s.start + found.end}
		digits := len(digitsOf(p.slice(code)))
		if (digits >= 4 || short && digits == 3) && digits <= 8 && standsAlone(p.text, code) && !p.isPublic(code.start) {
			return code
		}
	}
	return span{}
}

// codesBeforeCues finds "482913 is your verification code".
func (p *passage) codesBeforeCues() (found []item) {
	for _, c := range p.cues {
		if c.kind.is(codeCue, weakCodeCue) {
			if code := p.codeIn(span{c.start - len(behind(p.text, c.start, 40)), c.start}, false); code.end > 0 && (p.cueAfter(code.end) == c.kind ||
				code.end-code.start == 6 && c.bond != keyed && code.end+sentenceEnd(p.text[code.end:c.start]) == c.start) {
				found = append(found, item{code, codeCue})
			}
		}
	}
	return found
}

var year = regexp.MustCompile(`^` + yearForm + `$`)

// shortMessage is the most bytes in which one cue is taken to speak of the whole text.
const shortMessage = 320

// strayCredentials finds what can only be a password or a code, anywhere in a short message that speaks of one.
func (p *passage) strayCredentials() (found []item) {
	if len(p.text) > shortMessage {
		return nil
	}
	said := p.question()
	for i := 0; i < len(p.text); i++ {
		if i > 0 && p.text[i-1] > ' ' && p.text[i-1] < utf8.RuneSelf && p.text[i-1] != '(' && p.text[i-1] != ',' {
			continue
		}
		word := p.wordAt(i)
		switch text := p.slice(word); {
		case text == "" || p.isPublic(i):
		case (said[secretCue] || said[weakSecretCue] && strings.ContainsAny(text, "!#$%^&*")) && isSurelySecret(text) && hasDigit(text) && len(text) >= 8 && !strings.ContainsAny(text, "=:/<(") && text[0] != '#' && text[0] != '$':
			found = append(found, item{word, secretCue})
		case (said[codeCue] || said[weakCodeCue] || said[secretCue]) && isDigit(text[0]) && !p.cueBefore(i).is(noCue, postcodeCue):
			code := p.codeIn(span{i, i + len(ahead(p.text, i, 9))}, false)
			if digits := digitsOf(p.slice(code)); code.start == i && (len(digits) == 6 || said[codeCue] && !said[publicCue] && !year.MatchString(digits)) {
				found = append(found, items(codeCue, code)...)
			}
		}
	}
	return found
}

// standsAlone says whether a short number is no amount, and no part of a longer code, a date or a decimal.
func standsAlone(text string, s span) bool {
	joins := func(next, beyond rune) bool {
		return next < unicode.MaxASCII && (isAlphanumeric(next) || next == '_') || strings.ContainsRune("-./:", next) && unicode.IsDigit(beyond)
	}
	before, after := text[:s.start], text[s.end:]
	return !joins(lastRune(before), lastRune(before[:max(0, len(before)-1)])) && !strings.HasSuffix(before, "#") &&
		!joins(firstRune(after), firstRune(after[min(1, len(after)):])) && !isAmount(text, s)
}
