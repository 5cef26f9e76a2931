package mask

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// secrets gives the passwords or keys that a cue leads to. The weaker the bond, the more they must look like one.
func (p *passage) secrets(c cue) []span {
	if c.kind == cookieCue {
		return p.cookies(c)
	}
	if values := p.quoted(c); values != nil && (c.bond >= stated || c.kind == secretCue) {
		for i, v := range values {
			values[i].start = p.afterScheme(v.start, v.end)
		}
		return slices.DeleteFunc(values, func(v span) bool {
			return commonWords.has(p.slice(v)) || c.kind == weakSecretCue && !fitsWeakKey(p.slice(v))
		})
	}
	if c.bond == unlinked && hasDigit(ahead(p.text, c.end, 1)) { // the letters of a code such as PW12AB
		return nil
	}
	word := p.wordAt(p.afterScheme(c.value, len(p.text)))
	text := p.slice(word)
	switch {
	case c.kind == weakSecretCue:
		return []span{p.weaklyCuedSecret(c, word)}
	case c.bond == unlinked || len(text) < 4 || commonWords.has(strings.TrimRight(text, "!")) || isAmount(p.text, word):
	case isOpaque(text):
		return []span{word}
	case allDigits(strings.Trim(text, "#*!")):
		return []span{word, p.codeIn(span{word.start, word.start + len(ahead(p.text, word.start, 10))}, false)}
	case c.bond == keyed && strings.IndexByte("{[<$(", text[0]) < 0 && (p.text[c.value-1] == '=' || endsClause(p.text[word.end:])),
		c.bond == stated && endsClause(p.text[word.end:]) && !strings.HasSuffix(text, "ed") && !strings.HasSuffix(text, "ing"):
		return []span{word}
	}
	return []span{p.opaqueIn(p.reach(c))}
}

// weaklyCuedSecret wants a value that is plainly a secret, since "key" and "pass" mostly mean something else.
func (p *passage) weaklyCuedSecret(c cue, word span) span {
	switch {
	case c.bond == keyed && fitsWeakKey(p.slice(word)):
		return word
	case c.bond == stated, c.bond == keyed && c.record < 0:
		word = p.opaqueIn(p.reach(c))
	case c.bond == unlinked && strings.HasPrefix(p.text[c.end:], "/"): // a link's path
		word = p.wordAt(c.end + 1)
	case c.bond != adjacent:
		return span{}
	}
	if !isSurelySecret(p.slice(word)) {
		return span{}
	}
	return word
}

func fitsWeakKey(value string) bool {
	return isSurelySecret(value) || isOpaque(value) && len(value) >= 8 && !strings.ContainsAny(value, " _-")
}

// afterScheme passes the "Bearer " of a header's value.
func (p *passage) afterScheme(start, end int) int {
	if n := authSchemes.prefixOf(p.text[start:end]); n > 0 && strings.HasPrefix(p.text[start+n:end], " ") {
		return start + n + 1
	}
	return start
}

var nextParameter = regexp.MustCompile(`[&;,]\w+=|</`)

// wordAt gives the run of printable ASCII at i, without the punctuation of the sentence or the query around it.
func (p *passage) wordAt(i int) span {
	end := runEnd(p.text, i, longestWord, func(r rune) bool { return r > ' ' && r < unicode.MaxASCII && r != '"' && r != '`' })
	if strings.ContainsAny(p.text[i:end], "=<") {
		if next := nextParameter.FindStringIndex(p.text[i:end]); next != nil {
			end = i + next[0]
		}
	}
	return span{i, i + len(strings.TrimRight(p.text[i:end], ".,;:)]}'?"))}
}

const longestWord = 512

var numberedCode = regexp.MustCompile(`^#[A-Z]{0,3}-?\d+$`)

// isOpaque tells hunter2 and Tr!ck from words, numbers, addresses and paths.
func isOpaque(word string) bool {
	if len(word) < 6 || !strings.ContainsFunc(word, unicode.IsLetter) || strings.Contains(word, "://") || word[0] == '{' || strings.HasPrefix(word, "${") {
		return false
	}
	if count, unit, ok := strings.Cut(word, "-"); ok && allDigits(count) && !hasDigit(unit) { // "12-character"
		return false
	}
	inner := strings.Trim(word, "!*(")
	if numberedCode.MatchString(inner) {
		return false
	}
	return hasDigit(word) || strings.ContainsAny(inner, "!@#$%^&*+") ||
		countFunc(inner[min(1, len(inner)):], unicode.IsUpper) > 1 && strings.ContainsFunc(inner, unicode.IsLower)
}

func isSurelySecret(word string) bool {
	mixed := strings.ContainsFunc(word, unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
	return isOpaque(word) && !strings.Contains(word, " ") && !snakeCaseID.MatchString(word) && len(emails(word)) == 0 && (len(word) >= shortestToken || mixed || strings.ContainsAny(word, "!#$%^&*"))
}

func (p *passage) opaqueIn(s span) span {
	for i := s.start; i < s.end; i++ {
		if !isLetter(p.text[i]) && !isDigit(p.text[i]) {
			continue
		}
		word := p.wordAt(i)
		if text := p.slice(word); isOpaque(text) && !snakeCaseID.MatchString(text) && len(emails(text)) == 0 && lastRune(p.text[:i]) != '#' && !p.requestBefore(i).public {
			return word
		}
		i = word.end
	}
	return span{}
}

var snakeCaseID = regexp.MustCompile(`^(?:[a-z]+_)+\d+$`)

// passwordAnswer takes an answer that is one word, or the word in it that looks like a password.
func (p *passage) passwordAnswer(answer span) span {
	word := p.wordAt(0)
	if word.end < len(p.text)-1 {
		word = p.wordAt(p.afterLead(0))
	}
	if text := p.slice(word); word.end >= len(p.text)-1 && len(text) >= 4 && !commonWords.has(strings.TrimRight(text, "!")) {
		return word
	}
	if word = p.opaqueIn(answer); isSurelySecret(p.slice(word)) || len(p.text) <= terseAnswer {
		return word
	}
	return span{}
}

var cookie = regexp.MustCompile(`^[\w.-]+=([^\s;"']+)(?:; ?)?`)

func (p *passage) cookies(c cue) (values []span) {
	for i := c.value; c.bond == keyed && len(values) < 32; {
		found := cookie.FindStringSubmatchIndex(ahead(p.text, i, longestWord))
		if found == nil {
			break
		}
		if found[3]-found[2] >= 6 {
			values = append(values, span{i + found[2], i + found[3]})
		}
		i += found[1]
	}
	if word := p.wordAt(c.value); values == nil && c.bond == keyed && isSurelySecret(p.slice(word)) {
		return []span{word}
	}
	return values
}
