package mask

import (
	"slices"
	"sort"
	"strings"
)

// kind is what a cue says of the words near it. The word files explain each.
type kind string

const (
	phoneCue        kind = "phone"
	weakPhoneCue    kind = "weak_phone"
	cardCue         kind = "card"
	weakCardCue     kind = "weak_card"
	identityCue     kind = "identity"
	weakIdentityCue kind = "weak_identity"
	valueKeyCue     kind = "value_key"
	publicCue       kind = "public"
	thingCue        kind = "thing"
	thingNumberCue  kind = "thing_number"
	emailCue        kind = "email"
	traitCue        kind = "trait"
	secretCue       kind = "secret"
	weakSecretCue   kind = "weak_secret"
	cookieCue       kind = "cookie"
	codeCue         kind = "code"
	cardCodeCue     kind = "card_code"
	weakCodeCue     kind = "weak_code"
	personCue       kind = "person"
	roleCue         kind = "role"
	weakRoleCue     kind = "weak_role"
	introductionCue kind = "introduction"
	namePartCue     kind = "name_part"
	whoCue          kind = "who"
	greetingCue     kind = "greeting"
	titleCue        kind = "title"
	titleAfterCue   kind = "title_after"
	nameCue         kind = "name"
	afterNameCue    kind = "after_name"
	addressCue      kind = "address"
	addressPartCue  kind = "address_part"
	houseNumberCue  kind = "house_number"
	roadCue         kind = "road"
	blockCue        kind = "block"
	estateCue       kind = "estate"
	postcodeCue     kind = "postcode"
	birthCue        kind = "birth"
	noCue           kind = "none"
)

func (k kind) is(kinds ...kind) bool { return slices.Contains(kinds, k) }

// cue is a word, or the end of a field's key, that says what a value near it is.
type cue struct {
	span
	kind kind
	link
	// record tells apart the JSON objects of a text, and parent is the cue in the key that this one's object lies under.
	record int
	parent kind
}

// passage is a text as the rules see it, with its cues in order.
type passage struct {
	view
	cues []cue
}

func newPassage(original string) *passage {
	p := &passage{view: newView(original)}
	for m := range words().cues.in(p.text, func(r rune) bool { return r < 128 && strings.ContainsRune(" _-'.", r) }) {
		if !m.cut && !crossesSentences(p.slice(m.span)) {
			if strings.Contains(p.slice(m.span), ".") && strings.HasPrefix(p.text[m.end:], ".") { // d.o.b.
				m.end++
			}
			p.cues = append(p.cues, cue{span: m.span, kind: m.value, link: linkAfter(p.text, m.span)})
		}
	}
	p.findRecords()
	return p
}

// crossesSentences tells "phone. Number" from "P.O. Box".
func crossesSentences(phrase string) bool {
	before, _, found := strings.Cut(phrase, ". ")
	return found && !strings.Contains(before, ".")
}

// findRecords follows brackets alone, so that it also reads JSON that is cut off or lies within a string, and Python's reprs.
func (p *passage) findRecords() {
	type record struct {
		start  int
		parent kind
	}
	open, next := []record{{start: -1}}, 0
	for i := 0; next < len(p.cues); i++ {
		top := open[len(open)-1]
		switch c := p.text[i]; {
		case i == p.cues[next].start:
			p.cues[next].record, p.cues[next].parent = top.start, top.parent
			next++
		case c == '{' || c == '[':
			inner := record{start: i}
			if next > 0 && p.cues[next-1].bond == keyed && p.cues[next-1].value == i {
				inner.parent = p.cues[next-1].kind
			} else if top.start >= 0 && p.text[top.start] == '[' {
				inner.parent = top.parent
			}
			open = append(open, inner)
		case (c == '}' || c == ']') && len(open) > 1:
			open = open[:len(open)-1]
		}
	}
}

// cueFrom gives the index of the first cue that begins at i or later.
func (p *passage) cueFrom(i int) int {
	return sort.Search(len(p.cues), func(n int) bool { return p.cues[n].start >= i })
}

// cueAt gives the kind of the cue that begins at i, if one does.
func (p *passage) cueAt(i int) kind {
	if n := p.cueFrom(i); n < len(p.cues) && p.cues[n].start == i {
		return p.cues[n].kind
	}
	return ""
}

// describes says whether the keys beside cue i are those of a person, and whether those of goods.
func (p *passage) describes(i int) (person, goods bool) {
	for _, other := range p.cues[max(0, i-8):min(len(p.cues), i+9)] {
		if other.record != p.cues[i].record {
			continue
		}
		opensKey := strings.HasPrefix(p.text[other.end:], "_")
		person = person || other.kind.is(roleCue, traitCue) && opensKey ||
			other.bond == keyed && other.kind.is(emailCue, traitCue, phoneCue, weakPhoneCue, birthCue, identityCue, addressCue, postcodeCue, cardCue, personCue)
		goods = goods || other.bond == keyed && other.kind.is(thingCue, thingNumberCue) && !strings.HasPrefix(p.text[other.value:], "[")
	}
	return person, goods
}

// reach is the stretch after a cue in which its value may lie: the sentence, up to a cue for something else.
func (p *passage) reach(c cue) span {
	near := ahead(p.text, c.value, 72)
	s := span{c.value, c.value + sentenceEnd(near)}
	for _, next := range p.cues[p.cueFrom(c.end):] {
		if next.start >= s.end {
			break
		}
		if next.kind.is(publicCue, thingCue, thingNumberCue, postcodeCue, noCue) || next.bond == keyed && next.start > c.value {
			s.end = max(s.start, next.start)
		}
	}
	return s
}

func (p *passage) slice(s span) string { return p.text[s.start:s.end] }
