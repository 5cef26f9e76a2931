package mask

import (
	"strings"
)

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
