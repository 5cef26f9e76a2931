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
	case roleCue:
		// A capitalised cue may open a heading, such as Guest Room.
		if c.bond == adjacent && !isCapital(p.text[c.start]) && !isHan(firstRune(p.text[c.start:])) {
			sure = likely
		}
	case introductionCue:
		if name := p.nameAt(c.value, likely); c.bond == adjacent && c.start < 16 && name.end > 0 && endsClause(p.text[name.end:]) {
			sure = likely
		}
	case namePartCue:
		personal, _ := p.describes(i)
		if sure = certain; c.bond != keyed || c.quote == 0 || !personal && !c.parent.is(roleCue, personCue, nameCue) || hasDigit(ahead(p.text, c.value, 2)) {
			return nil
		}
	case weakRoleCue:
		if c.bond != keyed {
			sure = doubtful
		}
	case titleCue:
		// Not the likes of MS Office, a drive, or Dr. Martens among goods.
		if _, goods := p.describes(i); goods && c.record >= 0 || c.bond == keyed || p.slice(c.span) == "MS" || p.slice(c.span) == "dr" && hasDigit(behind(p.text, c.start, 24)) {
			return nil
		}
		return []span{p.nameAt(skip(p.text, c.end, ". "), likely)}
	case greetingCue:
		start := skip(p.text, c.end, ", \n")
		if name := p.nameAt(start, likely); endsClause(p.text[name.end:]) && name.end > start && !isHan(firstRune(p.text[start:])) {
			return []span{name}
		}
		return []span{p.nameAt(start, doubtful)}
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
	if name := p.nameAt(skip(p.text, c.end, ", "), likely); c.kind == roleCue && name.start == c.end+2 && strings.HasPrefix(p.text[name.end:], ",") {
		return []span{name} // my neighbour, Boris, took it
	}
	if c.bond == unlinked {
		c.value, sure = skip(p.text, c.end, ", ("), min(sure, possible)
	}
	if name := p.nameAt(skip(p.text, c.end, " "), min(sure, possible)); c.bond == distant && name.end > name.start {
		return []span{name}
	}
	if c.bond == distant && c.kind.is(roleCue, introductionCue) {
		sure = doubtful
	}
	if name := p.nameAt(c.value, sure); name.end > 0 || c.kind != personCue {
		return []span{name}
	}
	return []span{p.nameLater(p.reach(c))}
}

// nameLater gives the name in "you spelt my name wrong, it's Siobhán".
func (p *passage) nameLater(s span) span {
	for i, r := range p.slice(s) {
		if i += s.start; !isAlphanumeric(r) || isSpelling(r) && isSpelling(lastRune(p.text[:i])) {
			continue
		}
		if n := copulas.prefixOf(p.text[i:]); n > 0 {
			return p.nameAt(skip(p.text, i+n, " \""), likely)
		}
	}
	return span{}
}

// vocatives gives the name in "Thank you for waiting, Siobhan.": one capitalised word that ends a sentence, after its only comma.
// A common given name may also open the text.
func (p *passage) vocatives() (names []span) {
	if name := p.nameAt(0, doubtful); name.end > 0 && isCapital(p.text[0]) && strings.HasPrefix(p.text[name.end:], ",") {
		names = append(names, name)
	}
	for i := 1; i+2 < len(p.text); i++ {
		if p.text[i] != ',' || p.text[i+1] != ' ' || !isCapital(p.text[i+2]) {
			continue
		}
		lead := behind(p.text, i, 96)
		lead = lead[strings.LastIndexAny(lead, ".!?\n")+1:]
		lastWord := lead[strings.LastIndexByte(lead, ' ')+1:]
		if strings.ContainsAny(lead, ",:") || !unicode.IsLower(firstRune(lastWord)) && !commonWords.has(lastWord) {
			continue
		}
		if name := p.nameAt(i+2, likely); name.end > 0 && !strings.Contains(p.slice(name), " ") && strings.ContainsAny(ahead(p.text, name.end, 1), ".!?") {
			names = append(names, name)
		}
	}
	return names
}

// withFurtherNames adds the full names that are listed after the last one.
func (p *passage) withFurtherNames(names []span) []span {
	for n := len(names); n > 0 && n < 8 && names[n-1].end > 0; n++ {
		i := skip(p.text, names[n-1].end, ", &")
		if i = skip(p.text, i+nameJoints.prefixOf(p.text[i:]), " "); i == names[n-1].end {
			break
		}
		name := p.nameAt(i, possible)
		if name.end == 0 || !endsClause(p.text[name.end:]) && p.nameAt(i, doubtful) != name {
			break
		}
		names = append(names, name)
	}
	return names
}

const longestName = 64

// whoseName weighs a key that is just "name" by the word before it, the key above it and those beside it.
func (p *passage) whoseName(i int) (sure certainty, isPersons bool) {
	c := p.cues[i]
	if i > 0 && c.start-p.cues[i-1].end <= len("'s ") && p.cues[i-1].bond != keyed {
		switch p.cues[i-1].kind {
		case roleCue, personCue, addressCue, cardCue, weakCardCue, weakIdentityCue:
			if c.bond >= stated {
				return certain, true
			}
			return likely, true
		case thingCue, noCue:
			return 0, false
		}
	}
	personal, goods := p.describes(i)
	before := lastRune(strings.TrimSuffix(p.text[:c.start], "_"))
	switch {
	case c.parent == thingCue, goods && !personal && c.parent != roleCue:
		return 0, false
	case isSpelling(before): // plan_name
		return doubtful, true
	case c.parent.is(roleCue, personCue, addressCue) && !goods:
		return certain, true
	case (personal || c.parent.is(weakCardCue, cardCue, weakIdentityCue)) && !goods:
		return likely, true
	case c.bond == stated && c.start <= len("the "):
		return certain, true
	case c.bond == keyed && c.quote != 0 && (goods || !isHan(firstRune(p.text[c.value:]))):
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
		if ticketed := word == strings.ToUpper(word) && strings.HasPrefix(p.text[end:], "/"); !ticketed && !strings.HasPrefix(p.text[end:], " ") {
			break
		}
		at = end + 1
	}
	if len(parts) == 0 || name.end-name.start < 2 {
		return span{}
	}
	capitalised := unicode.IsUpper(firstRune(parts[0])) && (strings.ContainsFunc(p.slice(name), unicode.IsLower) || sure == likely && len(parts) > 1)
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
		opens := !isHan(before) || p.cueBefore(start) == roleCue || nameStops.hasRune(before) || c.kind == titleAfterCue && end-start <= 2*hanBytes
		if name := p.chineseNameAt(start, certain); opens && name.end == end && !commonWords.has(string(before)+ahead(p.text, start, hanBytes)) {
			return name
		}
	}
	return span{}
}

// volunteeredNames gives the full names in a user's message that have no cue: one that begins with a common given name, or
// that opens the message before the user's details. A brand such as Michael Kors is told apart by the goods that follow it.
func (p *passage) volunteeredNames() (names []span) {
	for i, r := range ahead(p.text, 0, 4*shortMessage) {
		if !unicode.IsUpper(r) || isAlphanumeric(lastRune(p.text[:i])) {
			continue
		}
		name, sure := p.nameAt(i, possible), p.nameAt(i, doubtful)
		if !strings.Contains(p.slice(name), " ") {
			continue
		}
		rest := strings.TrimLeft(ahead(p.text, name.end, 24), " ")
		closed := endsClause(rest) || commonWords.has(rest[:runEnd(rest, 0, len(rest), isSpelling)])
		beforeDetails := i == 0 && strings.HasPrefix(rest, ",") && p.cueAt(skip(p.text, name.end, ", ")).is(phoneCue, weakPhoneCue, emailCue, birthCue, postcodeCue, addressCue)
		lead := strings.TrimSuffix(behind(p.text, i, 16), " ")
		lead = lead[strings.LastIndexByte(lead, ' ')+1:]
		withinName := unicode.IsUpper(firstRune(lead)) && isSpelling(lastRune(lead)) && i > len(lead)+1 // San Francisco Zoo
		if sure == name && closed && strings.Count(p.slice(name), " ") == 1 && !articles.has(lead) && !withinName || beforeDetails {
			names = append(names, name)
		}
	}
	return names
}

// nameAnswers gives the clauses of an answer that are a name and nothing else.
func (p *passage) nameAnswers(answer span, sure certainty) (names []span) {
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
