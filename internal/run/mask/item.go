package mask

import "slices"

// item is a value to be hidden, other than a number that is judged by itself. Its kind is that of its plainest cue.
type item struct {
	span
	kind kind
}

func items(k kind, spans ...span) (found []item) {
	for _, s := range spans {
		if s.end > s.start {
			found = append(found, item{s, k})
		}
	}
	return found
}

// items finds what the passage gives away by itself.
func (p *passage) items() []item {
	found := slices.Concat(
		items(emailCue, emails(p.text)...), items(identityCue, slices.DeleteFunc(accounts(p.text), func(s span) bool { return p.isPublic(s.start) })...), p.documents(p.stated()),
		items(secretCue, p.tokens()...), items(addressCue, p.streetAddresses()...), p.codesBeforeCues(), p.strayCredentials(), p.columns(),
		items(personCue, p.vocatives()...), items(addressCue, p.foreignStreets()...), items(addressCue, p.flats()...), items(postcodeCue, p.plainPostcodes()...),
	)
	for i, c := range p.cues {
		switch c.kind {
		case secretCue, weakSecretCue, cookieCue:
			found = append(found, items(secretCue, p.secrets(c)...)...)
		case codeCue, cardCodeCue, weakCodeCue:
			found = append(found, items(codeCue, p.codes(c)...)...)
		case personCue, roleCue, weakRoleCue, introductionCue, namePartCue, greetingCue, titleCue, nameCue:
			found = append(found, items(personCue, p.withFurtherNames(p.namesAfter(i))...)...)
		case titleAfterCue, afterNameCue:
			found = append(found, items(personCue, p.nameBefore(c), p.nameAt(skip(p.text, c.end, ", "), doubtful))...)
		case addressCue, addressPartCue:
			found = append(found, p.addresses(c)...)
		case houseNumberCue:
			found = append(found, items(addressCue, p.houseNumber(c))...)
		case identityCue:
			found = append(found, items(identityCue, p.documentAt(c))...)
		case roadCue, estateCue:
			found = append(found, items(addressCue, p.chineseAddress(c))...)
		case blockCue:
			found = append(found, items(addressCue, p.chineseBlock(c))...)
		case postcodeCue:
			found = append(found, items(postcodeCue, p.postcodeAfter(c))...)
		case birthCue:
			found = append(found, items(birthCue, p.birthDate(c))...)
		}
	}
	return found
}

const (
	// longestAnswer bounds, in bytes, the part of a message that is read as the answer to a question.
	longestAnswer = 160
	// terseAnswer is the most bytes in an answer that holds nothing but its value.
	terseAnswer = 32
)

// answers finds the values that the message before asked for.
func (p *passage) answers(q question) []item {
	found := p.documents(q.request())
	whole := span{0, len(ahead(p.text, 0, longestAnswer))}
	if q[secretCue] {
		found = append(found, items(secretCue, p.passwordAnswer(whole))...)
	}
	if q[codeCue] || q[cardCodeCue] || q[weakCodeCue] && len(p.text) <= terseAnswer {
		found = append(found, items(codeCue, p.codeIn(whole, q[cardCodeCue]))...)
	}
	if q[codeCue] && !q[publicCue] && len(p.text) <= terseAnswer {
		found = append(found, items(codeCue, p.opaqueIn(whole))...)
	}
	if q[personCue] || q[nameCue] && !q[thingCue] && len(p.text) <= terseAnswer {
		found = append(found, items(personCue, p.nameAnswers(whole, certain)...)...)
	} else if q[nameCue] || q[whoCue] {
		found = append(found, items(personCue, p.nameAnswers(whole, possible)...)...)
	}
	if q[addressCue] {
		found = append(found, items(addressCue, p.addressAt(p.afterLead(0)))...)
	}
	if q[postcodeCue] {
		found = append(found, items(postcodeCue, p.postcodeIn(whole))...)
	}
	if q[birthCue] {
		found = append(found, items(birthCue, p.birthDateIn(whole, len(p.text) <= terseAnswer))...)
	}
	return found
}

// afterLead passes the "Sure, it's" of an answer.
func (p *passage) afterLead(i int) int {
	for range 3 {
		i = skip(p.text, i, " ,.!:")
		i += answerLeads.prefixOf(p.text[i:])
	}
	return skip(p.text, i, " ,.!:")
}
