package mask

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// known is what one place of a dialog gave away, to be hidden in all the others.
type known struct {
	values phrases[knownValue]
	births map[day]bool
	years  map[string]bool
}

type knownValue struct {
	kind kind
	text string
}

func (k *known) add(kind kind, text string) {
	switch kind {
	case emailCue: // its form finds it anywhere
	case personCue:
		k.addName(text)
	case birthCue:
		if d := dayOf(text); d.year > 0 && d.lesser > 0 {
			k.births[d], k.years[strconv.Itoa(d.year)] = true, true
		}
		k.addValue(kind, text)
	case addressCue:
		for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
			if hasDigit(part) {
				k.addValue(kind, strings.TrimSpace(part))
			}
		}
		k.addValue(postcodeCue, postcode.FindString(text))
		k.addValue(kind, text)
	case codeCue:
		if digits := digitsOf(text); len(digits) == 6 {
			k.addValue(kind, digits)
			k.addValue(kind, digits[:3]+" "+digits[3:])
		}
		k.addValue(kind, text)
	default:
		k.addValue(kind, text)
	}
}

// addValue passes over a short value, which would blot out unrelated words and numbers.
func (k *known) addValue(kind kind, text string) {
	if countFunc(text, isAlphanumeric) >= 4 {
		k.values.add(text, knownValue{kind, text})
	}
}

// addName also adds each part, since a bot goes on to say "Thanks, Mia".
func (k *known) addName(name string) {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || r == ',' })
	if isHan(firstRune(name)) && utf8.RuneCountInString(name) >= 3 {
		parts = append(parts, string([]rune(name)[utf8.RuneCountInString(name)-2:]))
	}
	for _, part := range append(parts, name) {
		if countFunc(part, unicode.IsLetter) >= 2 && !commonWords.has(part) && !nameParticles.has(part) {
			k.values.add(part, knownValue{personCue, part})
		}
	}
}

// in finds the known values in a passage.
func (k *known) in(p *passage) []item {
	found := items(birthCue, p.datesOf(k.births, k.years)...)
	lastName := -2
	for m := range k.values.in(p.text, func(r rune) bool { return !isAlphanumeric(r) }) {
		value, text := m.value, p.slice(m.span)
		switch {
		case m.cut:
			value.kind = secretCue
		case value.kind == personCue:
			if wordNames.has(text) && m.start != lastName+1 && !looksLikeName(p.text, m.span) || len(text) == 2 && text == strings.ToUpper(text) && text != value.text {
				continue
			}
			lastName = m.end
		case !strings.ContainsFunc(text, unicode.IsLetter):
			if !standsAlone(p.text, m.span) || p.isPublic(m.start) || strings.ContainsAny(text, ".,") && text != value.text {
				continue
			}
		case value.kind == identityCue && (p.isPublic(m.start) || strings.HasSuffix(p.text[:m.start], "#")):
			continue
		default:
			m.span = widen(p.text, m.span, value.text)
		}
		found = append(found, item{m.span, value.kind})
	}
	return found
}

// looksLikeName tells "Thanks, Will." from "will", "Will you" and "May 5".
func looksLikeName(text string, s span) bool {
	return isCapital(text[s.start]) && (endsClause(text[s.end:]) || strings.HasSuffix(text[:s.start], " ") && isSpelling(lastRune(text[:s.start-1])) && !hasDigit(ahead(text, s.end, 2)))
}

// widen takes in what the trie leaves out of a value: the punctuation at its ends, and the rest of a long one.
func widen(text string, s span, value string) span {
	lead := value[:strings.IndexFunc(value, isAlphanumeric)]
	if !strings.HasSuffix(text[:s.start], lead) {
		return s
	}
	s.start -= len(lead)
	for same := s.start; same < len(text) && same-s.start < min(len(value), longestQuoted) && text[same] == value[same-s.start]; {
		if same++; same == len(text) || utf8.RuneStart(text[same]) {
			s.end = max(s.end, same)
		}
	}
	return s
}
