package mask

import (
	"slices"
	"sort"
	"strings"
)

// kind is what a cue says of the words near it. The word files explain each.
type kind string

const (
	phoneCue       kind = "phone"
	weakPhoneCue   kind = "weak_phone"
	cardCue        kind = "card"
	weakCardCue    kind = "weak_card"
	identityCue    kind = "identity"
	publicCue      kind = "public"
	thingCue       kind = "thing"
	thingNumberCue kind = "thing_number"
	emailCue       kind = "email"
	secretCue      kind = "secret"
	weakSecretCue  kind = "weak_secret"
	cookieCue      kind = "cookie"
	codeCue        kind = "code"
	cardCodeCue    kind = "card_code"
	weakCodeCue    kind = "weak_code"
	personCue      kind = "person"
	roleCue        kind = "role"
	weakRoleCue    kind = "weak_role"
	greetingCue    kind = "greeting"
	titleCue       kind = "title"
	titleAfterCue  kind = "title_after"
	nameCue        kind = "name"
	afterNameCue   kind = "after_name"
	addressCue     kind = "address"
	addressPartCue kind = "address_part"
	roadCue        kind = "road"
	estateCue      kind = "estate"
	postcodeCue    kind = "postcode"
	birthCue       kind = "birth"
	noCue          kind = "none"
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

// bond is how closely a cue is tied to what follows it.
type bond int

const (
	unlinked bond = iota
	distant       // "the password for my account is"
	adjacent      // "password hunter2"
	stated        // "my password is"
	keyed         // "password:", "password=", "<password>"
)

// link leads from a cue to the place at which its value would begin.
type link struct {
	bond  bond
	value int
	// quote is the mark that opened the value, if any did.
	quote byte
}

// passage is a text as the rules see it, with its cues in order.
type passage struct {
	view
	cues []cue
}

func newPassage(original string) *passage {
	p := &passage{view: newView(original)}
	for m := range words().cues.in(p.text, func(r rune) bool { return r < 128 && strings.ContainsRune(" _-'.", r) }) {
		if !m.cut && !strings.Contains(p.text[m.start:m.end], ". ") {
			p.cues = append(p.cues, cue{span: m.span, kind: m.value, link: linkAfter(p.text, m.span)})
		}
	}
	p.findRecords()
	return p
}

func linkAfter(text string, cue span) link {
	near := text[:min(len(text), cue.end+96)]
	if i, ok := afterKey(near, cue); ok {
		return opening(near, keyed, i)
	}
	i := skip(near, cue.end, " ")
	if strings.HasPrefix(near[i:], "'s ") {
		return opening(near, stated, i+2)
	}
	for at, passed := i, 0; passed <= 5 && isAlphanumeric(firstRune(near[at:])); passed++ {
		if n := copulas.prefixOf(near[at:]); n > 0 {
			if passed == 0 {
				return opening(near, stated, skip(near, at+n, ": "))
			}
			// A Chinese value follows its cue with no space, and may hold a copula's character.
			if !isHan(firstRune(near[i:])) || passed <= 2 {
				return opening(near, distant, skip(near, at+n, ": "))
			}
		}
		if r := firstRune(near[at:]); isHan(r) {
			at += len(string(r))
		} else if end := runEnd(near, at, 16, func(r rune) bool { return r >= 'a' && r <= 'z' }); end > at {
			at = skip(near, end, " ")
		} else {
			break
		}
	}
	if l := opening(near, adjacent, i); (i > cue.end || isHan(lastRune(near[:i]))) && isAlphanumeric(firstRune(near[l.value:])) {
		return l
	}
	return link{value: cue.end}
}

// afterKey passes what ends a key: a number as in address2, quotes or Markdown's stars, and the separator.
func afterKey(text string, cue span) (value int, ok bool) {
	i := cue.end
	if numbered := skip(text, skip(text, i, "_ "), "123"); numbered-i <= 2 && numbered > i && isDigit(text[numbered-1]) {
		i = numbered
	}
	i = skip(text, i, "\"'`*] ")
	switch rest := text[i:]; {
	case strings.HasPrefix(rest, "://"):
		return 0, false
	case strings.HasPrefix(rest, ">"):
		tag := strings.TrimRightFunc(behind(text, cue.start, 32), func(r rune) bool { return isAlphanumeric(r) || r == '_' })
		return i + 1, strings.HasSuffix(tag, "<")
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, "- ") && text[i-1] == ' ':
		return i + 2, true
	default:
		return i + 1, strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "=")
	}
}

func opening(text string, b bond, i int) link {
	if i = skip(text, i, " "); strings.HasPrefix(text[i:], "**") {
		i = skip(text, i+2, " ")
	}
	if i < len(text) && strings.IndexByte("\"'`", text[i]) >= 0 {
		return link{b, i + 1, text[i]}
	}
	return link{bond: b, value: i}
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

// longestQuoted bounds the search for a closing quote.
const longestQuoted = 4096

// quoted gives the values in quotes that a cue leads to: one, or those of a list.
func (p *passage) quoted(c cue) (values []span) {
	if c.quote != 0 {
		return []span{p.untilQuote(c.value, c.quote)}
	}
	if c.bond != keyed || !strings.HasPrefix(p.text[c.value:], "[") {
		return nil
	}
	for i := c.value + 1; ; {
		if i = skip(p.text, i, " ,\n"); i == len(p.text) || p.text[i] != '"' && p.text[i] != '\'' {
			return values
		}
		value := p.untilQuote(i+1, p.text[i])
		values, i = append(values, value), min(len(p.text), value.end+1)
	}
}

// untilQuote takes a quote that is followed by a letter or digit, as in O'Neil, for a part of the value.
func (p *passage) untilQuote(start int, quote byte) span {
	rest := ahead(p.text, start, longestQuoted)
	for i := range len(rest) {
		if next := firstRune(rest[i+1:]); rest[i] == quote && (!isAlphanumeric(next) || isHan(next)) {
			return span{start, start + i}
		}
	}
	// The text was cut off, or the mark opened nothing.
	return span{start, start + sentenceEnd(rest)}
}

func (p *passage) slice(s span) string { return p.text[s.start:s.end] }
