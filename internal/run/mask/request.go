package mask

import (
	"regexp"
	"strings"
)

// request is what the words near a number, or the question before it, say that it is.
type request struct {
	phone, card, identity bool
	// public is an order number or its like.
	public bool
	// adjacent is set when nothing but words such as "is" stand between the cue and the number.
	adjacent bool
}

func (r request) fits(n number) bool {
	count := len(n.digits)
	return r.phone && count <= 15 || r.card && count >= 12 || r.identity
}

func requestOf(k kind) (r request, weak bool) {
	return request{phone: k.is(phoneCue, weakPhoneCue), card: k.is(cardCue, weakCardCue), identity: k.is(identityCue, weakIdentityCue), public: k.is(publicCue, thingNumberCue)},
		k.is(weakPhoneCue, weakCardCue, weakIdentityCue)
}

// cueReach is how many bytes before a number its cue may begin.
const cueReach = 64

// requestBefore finds the nearest cue in the sentence that leads up to a number.
func (p *passage) requestBefore(start int) request {
	for i := p.cueFrom(start) - 1; i >= 0 && p.cues[i].start >= start-cueReach; i-- {
		c := p.cues[i]
		if c.kind == valueKeyCue && c.bond == keyed {
			c.kind = c.parent
		}
		r, weak := requestOf(c.kind)
		if r == (request{}) || c.end > start || weak && i > 0 && qualifies(p.text, p.cues[i-1], c) {
			continue
		}
		between := p.text[c.end:start]
		if strings.HasSuffix(strings.ToLower(p.slice(c.span)), " no") {
			between = strings.TrimPrefix(between, ".")
		}
		if r.adjacent = isFiller(between, r.public); r.adjacent {
			return r
		}
		if c.bond == keyed && strings.HasPrefix(p.text[c.value:], "[") && strings.Trim(p.text[c.value+1:max(start, c.value+1)], "0123456789\"',+()- \n") == "" {
			r.adjacent = true // an item of a list
			return r
		}
		if sentenceEnd(between) < len(between) {
			break
		}
		if lead := strings.TrimSuffix(between, " "); !weak || r.phone && personalFillers.has(lead[strings.LastIndexByte(lead, ' ')+1:]) { // text my son at
			return r
		}
	}
	return request{}
}

// qualifies says whether a weak cue only adds to the one before it, as in 运单号码 and "the orders on your account".
func qualifies(text string, before, weak cue) bool {
	if before.end == weak.start {
		return before.kind.is(publicCue, identityCue, cardCue, thingCue, thingNumberCue)
	}
	between := text[before.end:weak.start]
	return before.kind == publicCue && weak.kind == weakIdentityCue && len(between) <= cueReach && !hasDigit(between) && sentenceEnd(between) == len(between)
}

// isFiller is strict before a public number, since a mistake there leaks one: "about my order on 555…" must not pass.
func isFiller(between string, strict bool) bool {
	marks := " \"':=#_([【-*>"
	if !strict {
		marks += ".\n{"
	}
	for {
		if between = strings.TrimLeft(between, marks); between == "" {
			return true
		}
		n := fillers.prefixOf(between)
		if n == 0 && !strict {
			n = personalFillers.prefixOf(between)
		}
		if n == 0 {
			return false
		}
		between = between[n:]
		if n == len("no") {
			between = strings.TrimPrefix(between, ".")
		}
	}
}

// cueAfter finds the cue of "5551234567 is my phone number" and of "5551234567 (mobile)".
func (p *passage) cueAfter(end int) kind {
	i := skip(ahead(p.text, end, 3), 0, " ,") + end
	if strings.HasPrefix(p.text[i:], "(") {
		return p.cueAt(i + 1)
	}
	lead := afterNumber.prefixOf(p.text[i:])
	if next := p.cueFrom(i); lead > 0 && next < len(p.cues) && p.cues[next].start <= i+lead+16 {
		if between := p.text[i:p.cues[next].start]; !strings.ContainsAny(between, ",.;。\n") {
			return p.cues[next].kind
		}
	}
	return ""
}

// question is the kinds of value that a message asks for.
type question map[kind]bool

func (p *passage) question() question {
	const tail = 512 // the question comes last
	q := question{}
	for _, c := range p.cues[p.cueFrom(len(p.text)-tail):] {
		q[c.kind] = true
	}
	return q
}

func (q question) request() request {
	r := request{phone: q[phoneCue], card: q[cardCue], identity: q[identityCue]}
	if r.public = q[publicCue] && r == (request{}); !q[publicCue] && !q[thingCue] && !q[thingNumberCue] {
		r.phone, r.card = r.phone || q[weakPhoneCue], r.card || q[weakCardCue]
	}
	return r
}

var documentNumber = regexp.MustCompile(`\b[A-Za-z]{1,5}\d{6,14}(?:[A-Za-z]{1,2}\d?[A-Za-z]{0,2}\b|\([\dA]\)|\b)`)

// stated gives what a short text says that its numbers are, wherever it says so.
func (p *passage) stated() request {
	if len(p.text) > shortMessage {
		return request{}
	}
	q := p.question()
	if q[thingCue] || q[thingNumberCue] || q[publicCue] {
		return request{}
	}
	return request{phone: q[phoneCue], card: q[cardCue] || q[weakCardCue], identity: q[identityCue]}
}

// documents finds the likes of a passport's E12345678, which only a cue tells from an order's code.
func (p *passage) documents(asked request) (found []item) {
	for _, s := range matchesAround(documentNumber, p.text, letterAndSixDigits) {
		cue, numbered := p.requestBefore(s.start), strings.HasSuffix(p.text[:s.start], "#")
		if !numbered && (cue.identity || asked.identity && cue == (request{})) {
			found = append(found, item{s, identityCue})
		}
	}
	return found
}

// documentAt takes a code of any form, if it comes right after the cue.
func (p *passage) documentAt(c cue) span {
	start := skip(p.text, c.value, " #")
	if n := fillers.prefixOf(p.text[start:]); n > 1 {
		start = skip(p.text, start+n, " :.#")
	}
	if word := p.wordAt(start); (c.bond != unlinked || strings.HasSuffix(p.text[:start], "#")) && len(digitsOf(p.slice(word))) >= 5 && !anyDate().MatchString(p.slice(word)) && !isAmount(p.text, word) && isAlphanumeric(firstRune(p.slice(word))) {
		return word
	}
	return span{}
}

func letterAndSixDigits(text string, i int) bool {
	return i+6 < len(text) && isDigit(text[i+1]) && isLetter(text[i]) && allDigits(text[i+1:i+7])
}

func (p *passage) isPublic(start int) bool {
	r := p.requestBefore(start)
	return r.public && r.adjacent
}

// cueBefore gives the kind of the cue that leads straight to i, if one does.
func (p *passage) cueBefore(i int) kind {
	if last := p.cueFrom(i) - 1; last >= 0 && p.cues[last].value == i {
		return p.cues[last].kind
	}
	return ""
}
