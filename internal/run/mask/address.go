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
	addressTail  = pattern(`^(?: (?:[NS][EW]?|[EW])\b)?(?:\.?,? ?` + dwellingForm + `)*(?:\.?(?:[,\n]? ?\pL[\pL.'-]*){0,5}[,\n]? ?` + postcodeForm + `)?`)
	houseNumbers = pattern(`^(?: ?(?:[^\P{Han}<address_stops>]{0,8}?) ?` + hanNumber + ` ?(?:<house_units>))+(?: ?\d[\d-]{1,6}\b)?`)
	houseNumber  = pattern(`^ ?[东西南北中東]?` + hanNumber + ` ?(?:<house_units>)(?:[^线線]|$)`)
	blockNumber  = pattern(`^ ?(?:[东西南北中東]区)?(?:` + hanNumber + ` ?(?:<house_units>)|\d+-\d[\d-]*)`)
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
		if address := p.addressAt(skip(p.text, next+placeLeads.prefixOf(p.text[next:]), " ")); address.end > 0 && address.start > name.end+1 {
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
		goesOn := commonWords.has(word) && (unicode.IsLower(firstRune(word)) || word == "I")
		if word == "" || goesOn || len(digitsOf(word)) > 9 || isAmount(p.text, span{i, end}) || strings.ContainsAny(ahead(p.text, end, 1), "_@:") ||
			p.cueAt(i).is(publicCue, phoneCue, weakPhoneCue, emailCue, weakCardCue, cardCue) {
			break
		}
		if address.end = end; len(word) <= 3 && !hasDigit(word) && strings.HasPrefix(p.text[end:], ".") && word != strings.ToUpper(word) {
			end++
		}
		if i = skip(p.text, end, ", "); i == end {
			count++
			break
		}
	}
	if text := p.slice(address); count < 2 || !hasDigit(text) && !slices.ContainsFunc(strings.Fields(strings.ReplaceAll(text, ",", "")), streets.has) || countFunc(text, isSpelling) < 4 {
		return span{}
	}
	return address
}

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

func (p *passage) postcodeIn(s span) span {
	for _, found := range matches(postcode, p.slice(s)) {
		if code := (span{s.start + found.start, s.start + found.end}); standsAlone(p.text, code) && !p.isPublic(code.start) {
			return code
		}
	}
	return span{}
}
