package mask

import (
	"slices"
	"strings"
	"unicode"
)

// certainty is how sure a cue makes it that a name follows.
type certainty int

const (
	doubtful certainty = iota // a common given name will do, and nothing else
	possible                  // so will two capitalised words that end a clause
	likely                    // so will one
	certain                   // any word will do that is not a common one
)

// namesAfter gives the names that cue i leads to.
func (p *passage) namesAfter(i int) (names []span) {
	c := p.cues[i]
	sure := possible
	switch c.kind {
	case personCue:
		if sure = certain; c.bond < stated && !isHan(lastRune(p.slice(c.span))) {
			sure = likely
		}
	case weakRoleCue:
		sure = doubtful
	case titleCue:
		if c.bond == keyed || !isCapital(p.text[c.start]) && p.text[c.start]|0x20 != 'm' {
			return nil
		}
		return []span{p.nameAt(skip(p.text, c.end, ". "), likely)}
	case greetingCue:
		start := skip(p.text, c.end, ", \n")
		if name := p.nameAt(start, likely); endsClause(p.text[name.end:]) && name.end > start && !isHan(firstRune(p.text[start:])) {
			return []span{name}
		}
		return []span{p.nameAt(start, doubtful), p.vocative(c)}
	case nameCue:
		var ok bool
		if sure, ok = p.whoseName(i); !ok {
			return nil
		}
	}
	if values := p.quoted(c); values != nil && c.bond == keyed {
		return slices.DeleteFunc(values, func(v span) bool {
			if sure == certain {
				return v.end-v.start > longestName || commonWords.has(p.slice(v))
			}
			return p.nameAt(v.start, sure) != v
		})
	}
	if c.bond == unlinked {
		c.value, sure = skip(p.text, c.end, ", ("), min(sure, possible)
	}
	if name := p.nameAt(skip(p.text, c.end, " "), min(sure, possible)); c.bond == distant && name.end > name.start {
		return []span{name}
	}
	if c.bond == distant && c.kind == roleCue {
		sure = doubtful
	}
	return []span{p.nameAt(c.value, sure)}
}

// vocative gives the name in "Thank you for waiting, Siobhan."
func (p *passage) vocative(greeting cue) span {
	sentence := ahead(p.text, greeting.end, 96)
	sentence = strings.TrimRight(sentence[:sentenceEnd(sentence)], ".!")
	if _, last, ok := strings.Cut(sentence, ", "); ok {
		end := greeting.end + len(sentence)
		if name := p.nameAt(end-len(last), likely); name.end == end {
			return name
		}
	}
	return span{}
}

const longestName = 64

// whoseName weighs a key that is just "name" by the word before it, the key above it and those beside it.
func (p *passage) whoseName(i int) (sure certainty, isPersons bool) {
	c := p.cues[i]
	if i > 0 && c.start-p.cues[i-1].end <= len("'s ") && p.cues[i-1].bond != keyed {
		switch p.cues[i-1].kind {
		case roleCue, cardCue, weakCardCue:
			if c.bond >= stated {
				return certain, true
			}
			return likely, true
		case thingCue, noCue:
			return 0, false
		}
	}
	personal, goods := false, false
	for _, other := range p.cues[max(0, i-8):min(len(p.cues), i+9)] {
		if other.record == c.record && other.bond == keyed {
			personal = personal || other.kind.is(emailCue, phoneCue, weakPhoneCue, birthCue, identityCue, addressCue, postcodeCue, cardCue, personCue)
			goods = goods || other.kind.is(thingCue, thingNumberCue) && !strings.HasPrefix(p.text[other.value:], "[")
		}
	}
	before := lastRune(strings.TrimSuffix(p.text[:c.start], "_"))
	switch {
	case c.parent == thingCue, goods && !personal && c.parent != roleCue:
		return 0, false
	case isSpelling(before): // plan_name
		return doubtful, true
	case c.parent.is(roleCue, personCue, addressCue) && !goods:
		return certain, true
	case personal && !goods:
		return likely, true
	case c.bond == keyed && (c.quote != 0 && !isHan(firstRune(p.text[c.value:])) || goods):
		return doubtful, true
	}
	return possible, true
}

// nameAt gives the name that begins at i, or an empty span.
func (p *passage) nameAt(i int, sure certainty) span {
	if isHan(firstRune(p.text[i:])) {
		return p.chineseNameAt(i, sure)
	}
	var parts []string
	name := span{i, i}
	for at := i; len(parts) < 4; {
		end := runEnd(p.text, at, longestName, func(r rune) bool { return isSpelling(r) || r == '-' || r == '\'' })
		word := strings.TrimRight(strings.TrimSuffix(p.text[at:end], "'s"), "-'")
		if next := ahead(p.text, end, 1); hasDigit(next) || next == "_" || next == "@" || !p.continuesName(parts, word, at) {
			break
		}
		parts, end = append(parts, word), at+len(word)
		if !nameParticles.has(word) || unicode.IsUpper(firstRune(word)) {
			name.end = end
		}
		if len(word) == 1 && strings.HasPrefix(p.text[end:], ".") {
			end++
		}
		if !strings.HasPrefix(p.text[end:], " ") {
			break
		}
		at = end + 1
	}
	if len(parts) == 0 || name.end-name.start < 2 {
		return span{}
	}
	capitalised := unicode.IsUpper(firstRune(parts[0])) && strings.ContainsFunc(p.slice(name), unicode.IsLower)
	rest := strings.TrimLeft(ahead(p.text, name.end, 24), " ")
	closed := endsClause(rest) || commonWords.has(rest[:runEnd(rest, 0, 24, isSpelling)])
	switch {
	case wordNames.has(parts[0]) && len(parts) == 1 && !endsClause(rest):
		return span{}
	case givenNames.has(parts[0]), sure == certain, capitalised && (sure == likely || sure == possible && len(parts) > 1 && closed):
		return name
	}
	return span{}
}

func (p *passage) continuesName(parts []string, word string, at int) bool {
	first := firstRune(word)
	switch {
	case !isSpelling(first), p.cueAt(at).is(titleCue, phoneCue, weakPhoneCue, emailCue, birthCue, addressCue, postcodeCue, publicCue, identityCue):
		return false
	case len(parts) == 0:
		return !commonWords.has(word)
	case len(word) == 1:
		return unicode.IsUpper(first) && (word != "I" && word != "A" || strings.HasPrefix(p.text[at+1:], "."))
	case nameParticles.has(word):
		return true
	case unicode.IsUpper(firstRune(parts[0])):
		return unicode.IsUpper(first) && !commonWords.has(word)
	}
	return len(parts) < 3 && !commonWords.has(word) && !strings.HasSuffix(word, "ing")
}

const hanBytes = 3

// chineseNameAt takes a surname and up to two more characters. Nothing marks where a name ends, so without a certain cue something else must.
func (p *passage) chineseNameAt(i int, sure certainty) span {
	rest := ahead(p.text, i, 5*hanBytes)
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
	switch next := firstRune(rest[length:]); {
	case sure == certain, length > surname && (!isHan(next) || sure > doubtful && ends()):
		return span{i, i + length}
	}
	return span{}
}

// nameBefore gives the name in 王先生, 张伟您好 and "Sam Ortiz here".
func (p *passage) nameBefore(c cue) span {
	if !isHan(firstRune(p.text[c.start:])) {
		lead := behind(p.text, c.start, 32)
		start := skip(p.text, c.start-len(lead)+strings.LastIndexAny(lead, ",.!\n")+1, " ")
		if name := p.nameAt(start, possible); name.end == c.start-1 {
			return name
		}
		return span{}
	}
	end := len(strings.TrimSuffix(p.text[:c.start], ","))
	for start := end - 4*hanBytes; start < end; start += hanBytes {
		if start < 0 || !isHan(firstRune(p.text[start:])) {
			continue
		}
		before := lastRune(p.text[:start])
		opens := !isHan(before) || nameStops.hasRune(before) || c.kind == titleAfterCue && end-start <= 2*hanBytes
		if name := p.chineseNameAt(start, certain); opens && name.end == end {
			return name
		}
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

// nameAnswers gives the clauses of an answer that are a name and nothing else.
func (p *passage) nameAnswers(answer span, askedForPerson bool) (names []span) {
	sure := doubtful
	if askedForPerson {
		sure = certain
	}
	for i := 0; i < answer.end; {
		if name := p.nameAt(p.afterLead(i), sure); name.end > 0 && (endsClause(p.text[name.end:]) || p.nameAt(name.start, possible) == name) {
			names = append(names, name)
		}
		next := strings.IndexAny(p.text[i:answer.end], ",.\n")
		if next < 0 {
			break
		}
		i, sure = i+next+1, min(sure, possible)
	}
	return names
}
