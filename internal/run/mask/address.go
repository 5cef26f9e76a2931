package mask

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	longestAddress = 160
	// American, British and Canadian postcodes, and those of five or six digits.
	postcodeForm = `\b(?:\d{5}(?:-\d{4})?|\d{6}|(?i:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d))\b`
	dwellingForm = `(?:\b(?i:<dwellings>)\.? ?#?|#)(?:\d[\w-]{0,5}|[A-Z]\d{0,4})\b`
	hanNumber    = `[\dA-Za-z一二三四五六七八九十甲乙丙-]+`
)

var (
	postcode     = regexp.MustCompile(postcodeForm)
	dwellingLead = pattern(dwellingForm + `,? $`)
	addressTail  = pattern(`^(?: (?:[NS][EW]?|[EW]|(?i:<directions>))\b)?(?:\.?,? ?` + dwellingForm + `)*(?:\.?(?:[,\n]? ?\pL[\pL.'-]*){0,5}[,\n]? ?` + postcodeForm + `)?`)
	houseNumbers = pattern(`^(?: ?(?:[^\P{Han}<address_stops>]{0,8}?) ?` + hanNumber + ` ?(?:<house_units>))+(?: ?\d[\d-]{1,6}\b)?`)
	houseNumber  = pattern(`^ ?[东西南北中東]?` + hanNumber + ` ?(?:<house_units>)(?:[^线線]|$)`)
	blockNumber  = pattern(`^ ?[^\P{Han}<address_stops>]{0,4}?(?:` + hanNumber + ` ?(?:<house_units>)|\d+-\d[\d-]*)`)
)

// streetAddresses finds a house number, a street's name and a word such as Road, with the flat and the town that go with them.
func (p *passage) streetAddresses() (found []span) {
	for i := 0; i < len(p.text); i++ {
		if !isDigit(p.text[i]) {
			continue
		}
		start := i
		i = runEnd(p.text, i, len(p.text), func(r rune) bool { return unicode.IsDigit(r) || r == '-' || r == '/' })
		if i < len(p.text) && isLetter(p.text[i]) {
			i++
		}
		if i-start > 8 || !strings.HasPrefix(p.text[i:], " ") || isSpelling(lastRune(p.text[:start])) {
			continue
		}
		lead := strings.TrimSuffix(behind(p.text, start, 8), " ")
		end := p.streetEnd(i+1, placeLeads.has(lead[strings.LastIndexByte(lead, ' ')+1:]))
		if end == 0 || isAmount(p.text, span{start, i}) {
			continue
		}
		start -= len(dwellingLead().FindString(behind(p.text, start, 24)))
		tail := addressTail().FindString(ahead(p.text, end, longestAddress))
		// A sentence that goes on to an order's number is no town.
		if slices.ContainsFunc(strings.FieldsFunc(tail, func(r rune) bool { return !isSpelling(r) }), func(word string) bool { return len(word) > 3 && commonWords.has(word) }) {
			tail = ""
		}
		found = append(found, span{start, end + len(tail)})
	}
	return found
}

// streetEnd gives the end of the street's name at i, or 0. After "at" or "to", it need not be capitalised.
func (p *passage) streetEnd(i int, expected bool) (end int) {
	capitalised := true
	for count := 0; count < 5; count++ {
		next := runEnd(p.text, i, 24, func(r rune) bool { return isSpelling(r) || unicode.IsDigit(r) || r == '\'' || r == '-' })
		word := p.text[i:next]
		if !strings.ContainsFunc(word, isAlphanumeric) || notStreets.has(word) || allDigits(word) {
			break
		}
		isCapitalised := !unicode.IsLower(firstRune(word))
		if count > 0 && (streets.has(word) || (expected || capitalised && isCapitalised) && weakStreets.has(word)) {
			end = next
		} else if !isCapitalised && commonWords.has(word) {
			break
		}
		if len(word) <= 2 && end != next {
			next = skip(p.text, next, ".")
		}
		if capitalised = capitalised && isCapitalised; !strings.HasPrefix(p.text[next:], " ") {
			break
		}
		i = next + 1
	}
	return end
}

// addresses gives the addresses that a cue leads to, and the recipient who often comes first.
func (p *passage) addresses(c cue) []item {
	if c.kind == addressPartCue && c.parent != addressCue || c.bond == unlinked {
		return nil
	}
	if values := p.quoted(c); values != nil && c.bond == keyed {
		return items(addressCue, slices.DeleteFunc(values, func(v span) bool {
			text := p.slice(v)
			isPhrase := strings.Contains(text, " ") || strings.ContainsFunc(text, isHan) || c.parent == addressCue
			return !isPhrase || len(text) > 2*longestAddress || commonWords.has(text)
		})...)
	}
	start := skip(p.text, c.value, "\n -")
	if name := p.nameAt(start, possible); name.end > 0 {
		next := skip(p.text, name.end, ", \n")
		if address := p.addressAt(skip(p.text, next+placeLeads.prefixOf(p.text[next:]), " ")); address.end > 0 && (address.start > name.end+1 || p.text[name.end] == '\n') {
			return append(items(personCue, name), item{address, addressCue})
		}
	}
	return append(items(personCue, p.nameAt(start, doubtful)), items(addressCue, p.addressAt(start))...)
}

// addressAt takes words up to the first that goes on with the sentence. They must hold a number or a street, or in Chinese two regions.
func (p *passage) addressAt(start int) span {
	if isHan(firstRune(p.text[start:])) {
		return p.chineseAddressAt(start)
	}
	address, limit, count := span{start, start}, start+len(ahead(p.text, start, longestAddress)), 0
	for i := start; i < limit; count++ {
		end := runEnd(p.text, i, 32, func(r rune) bool { return isSpelling(r) || unicode.IsDigit(r) || strings.ContainsRune("'-/#", r) })
		word := p.text[i:end]
		goesOn := commonWords.has(word) && (count != 1 || !addressJoints.has(word)) && (unicode.IsLower(firstRune(word)) || word == "I")
		if word == "" || goesOn || len(digitsOf(word)) >= minDigits && !postcode.MatchString(word) || isAmount(p.text, span{i, end}) || strings.ContainsAny(ahead(p.text, end, 1), "_@:") ||
			p.cueAt(i).is(publicCue, phoneCue, weakPhoneCue, emailCue, weakCardCue, cardCue) {
			break
		}
		if address.end = end; len(word) <= 3 && !hasDigit(word) && strings.HasPrefix(p.text[end:], ".") && word != strings.ToUpper(word) {
			end++
		}
		// An address that begins a line may take up several.
		if i = skip(p.text, end, ", "); strings.HasPrefix(p.text[i:], "\n") && lastRune(p.text[:start]) == '\n' && hasDigit(nextLine(p.text, i+1)) {
			i++
		}
		if i == end {
			count++
			break
		}
	}
	first, _, _ := strings.Cut(p.slice(address), " ")
	if text := p.slice(address); count < 2 || count == 2 && commonWords.has(first) || !hasDigit(text) && !slices.ContainsFunc(strings.Fields(strings.ReplaceAll(text, ",", "")), streets.has) || countFunc(text, isSpelling) < 4 {
		return span{}
	}
	return address
}

func nextLine(text string, i int) string {
	line, _, _ := strings.Cut(ahead(text, i, 64), "\n")
	return line
}

func (p *passage) houseNumber(c cue) span {
	if word := p.wordAt(c.value); c.bond >= adjacent && hasDigit(p.slice(word)) && word.end-word.start <= 8 {
		return word
	}
	return span{}
}

var (
	foreignStreet = pattern(`(?:\d{1,4},? )?\b(?i:<street_leads>)(?: (?:<name_particles>|des|du))*(?: \p{Lu}[\pL'-]+){1,3}(?:,? \d{1,4}\b)?|\p{Lu}[\pL-]+(?:<street_endings>)\.? \d{1,4}[a-z]?\b`)
	// plainPostcode needs no cue: it is British, Canadian, or follows a town and its state.
	plainPostcode = regexp.MustCompile(`[a-z], [A-Z]{2},? (\d{5})\b|\b(?:[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b`)
)

// foreignStreets finds the likes of Calle Mayor 5 and Birkenweg 7a.
func (p *passage) foreignStreets() []span {
	found := matchesAround(foreignStreet(), p.text, func(text string, i int) bool {
		if text[i] != ' ' || i == 0 || i+1 == len(text) || !isCapital(text[i+1]) && !isDigit(text[i+1]) {
			return false
		}
		lead := strings.TrimSuffix(behind(text, i, 12), ".")
		if isDigit(text[i+1]) {
			return slices.ContainsFunc(streetEndings.all(), func(ending string) bool { return strings.HasSuffix(lead, ending) })
		}
		return streetLeads.has(lead[strings.LastIndexByte(lead, ' ')+1:]) || streetLeads.prefixOf(text[i+1:]) > 0
	})
	// "via FedEx" is no street.
	return slices.DeleteFunc(found, func(s span) bool { return !hasDigit(p.slice(s)) || strings.Contains(p.slice(s), "via ") })
}

func (p *passage) plainPostcodes() []span {
	found := matchesAround(plainPostcode, p.text, func(text string, i int) bool {
		return text[i] == ' ' && i >= 2 && i+1 < len(text) && isDigit(text[i+1]) && (isCapital(text[i-2]) || isCapital(text[i-1]) || i >= 3 && isCapital(text[i-3]))
	})
	// "S9 8GB" is a phone and its memory.
	return slices.DeleteFunc(found, func(s span) bool { return notStreets.has(p.text[s.end-2 : s.end]) })
}

var dwelling = pattern(`^` + dwellingForm)

// flats finds an address that begins with its flat, and goes on to a street with no number.
func (p *passage) flats() (found []span) {
	for i := 1; i+1 < len(p.text); i++ {
		if p.text[i] != ' ' || !isDigit(p.text[i+1]) {
			continue
		}
		lead := behind(p.text, i, 12)
		word := lead[len(strings.TrimRightFunc(lead, isSpelling)):]
		if start := i - len(word); dwellings.has(word) && dwelling().MatchString(ahead(p.text, start, 24)) {
			address := p.addressAt(start)
			if slices.ContainsFunc(strings.FieldsFunc(p.slice(address), func(r rune) bool { return !isSpelling(r) }), func(word string) bool { return streets.has(word) || weakStreets.has(word) }) {
				found = append(found, address)
			}
		}
	}
	return found
}

func (p *passage) postcodeAfter(c cue) span {
	if word := p.wordAt(c.value); c.bond >= stated && len(digitsOf(p.slice(word))) >= 4 && word.end-word.start <= 10 {
		return word
	}
	return p.postcodeIn(p.reach(c))
}

func (p *passage) postcodeIn(s span) span {
	for _, found := range matches(postcode, p.slice(s)) {
		if code := (span{s.start + found.start, s.start + found.end}); standsAlone(p.text, code) && !p.isPublic(code.start) {
			return code
		}
	}
	return span{}
}
