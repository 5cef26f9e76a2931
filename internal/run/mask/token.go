package mask

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"
)

// vendorRule is a rule of Gitleaks. It can match only near one of its keywords.
type vendorRule struct {
	ID, Regex string
	Keywords  []string
	compiled  func() *regexp.Regexp
}

var vendorRules = sync.OnceValue(func() []vendorRule {
	var file struct{ Rules []vendorRule }
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &file); err != nil {
		panic(err) // the rules are embedded
	}
	// The generic rule is made for source code, and takes any value after "key". Cues do that work here.
	rules := slices.DeleteFunc(file.Rules, func(r vendorRule) bool { return r.Regex == "" || r.ID == "generic-api-key" })
	for i, rule := range rules {
		rules[i].compiled = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(rule.Regex) })
	}
	return rules
})

const (
	shortestToken = 16
	// shortestRandom is longer than the ids that payment services and chat APIs give their objects.
	shortestRandom = 32
)

var (
	privateKey  = regexp.MustCompile(`(?s)-----BEGIN[A-Z ]* PRIVATE KEY[A-Z ]*-----\s*(.*?)\s*(?:-----END|$)`)
	urlPassword = regexp.MustCompile(`://[^\s:/@"]*:([^\s/"]+)@`)
	// commandPassword is curl's -u user:password, or mysql's -ppassword.
	commandPassword = regexp.MustCompile(`(?:(?: -u| --user) ["']?[\w.@-]+:| -u ?\w+ -p)([^\s"']+)`)
)

// tokens finds secrets by their form.
func (p *passage) tokens() (found []span) {
	if strings.Contains(p.text, "-----BEGIN") {
		found = matches(privateKey, p.text)
	}
	if strings.Contains(p.text, "://") && strings.Contains(p.text, "@") {
		found = append(found, matches(urlPassword, p.text)...)
	}
	if strings.Contains(p.text, " -u") || strings.Contains(p.text, " --user") {
		found = append(found, matches(commandPassword, p.text)...)
	}
	for i := 0; i < len(p.text); i++ {
		end := runEnd(p.text, i, len(p.text), isTokenRune)
		word := span{i, i + len(strings.TrimRight(p.text[i:end], ".:"))}
		if text := p.slice(word); len(text) >= shortestToken && hasDigit(text) && countFunc(text, unicode.IsLetter) > 2 {
			found = append(append(found, p.vendorTokens(word)...), p.opaqueTokens(word)...)
		}
		i = end
	}
	return found
}

func isTokenRune(r rune) bool {
	return r < unicode.MaxASCII && (isLetter(byte(r)) || isDigit(byte(r)) || strings.IndexByte("_-+/=.~:", byte(r)) >= 0)
}

func countFunc(text string, counts func(rune) bool) (n int) {
	for _, r := range text {
		if counts(r) {
			n++
		}
	}
	return n
}

// vendorTokens shows the rules a word with what leads up to it. They expect the end of the text or a quote after a key, not prose.
func (p *passage) vendorTokens(word span) (found []span) {
	start := word.start - len(behind(p.text, word.start, 40))
	window := p.text[start:min(word.end, word.start+longestWord)]
	lower := strings.ToLower(window)
	for _, rule := range vendorRules() {
		if !slices.ContainsFunc(rule.Keywords, func(keyword string) bool { return strings.Contains(lower, keyword) }) {
			continue
		}
		for _, s := range matches(rule.compiled(), window) {
			if start+s.end > word.start {
				found = append(found, span{start + s.start, start + s.end})
			}
		}
	}
	return found
}

// opaqueTokens finds the parts of a word that have a key's prefix, or are long and random.
func (p *passage) opaqueTokens(word span) (found []span) {
	for start := word.start; start < word.end; {
		part := span{start, runEnd(p.text[:word.end], start, word.end, func(r rune) bool { return r != '=' && r != ':' && r != '/' })}
		text := p.slice(part)
		hasPrefix := slices.ContainsFunc(tokenPrefixes.all(), func(prefix string) bool { return strings.HasPrefix(text, prefix) })
		if hasPrefix && len(text) >= shortestToken && hasDigit(text) || (isRandom(text, shortestRandom) || isParameter(p.text[:start]) && isRandom(text, shortestToken)) && !p.requestBefore(start).adjacent {
			found = append(found, part)
		}
		start = part.end + 1
	}
	return found
}

// isParameter says whether a text ends with the name of a URL's parameter, other than an id.
func isParameter(before string) bool {
	name, ok := strings.CutSuffix(behind(before, len(before), 24), "=")
	return ok && !strings.HasSuffix(strings.ToLower(name), "id") && strings.ContainsRune("?&", lastRune(strings.TrimRightFunc(name, func(r rune) bool { return isSpelling(r) || r == '_' })))
}

// isRandom wants capitals, small letters and digits to alternate more often than they do in any name.
func isRandom(text string, shortest int) bool {
	if len(text) < shortest {
		return false
	}
	capitals, small, changes := countFunc(text, unicode.IsUpper), countFunc(text, unicode.IsLower), 0
	for i := 1; i < len(text); i++ {
		if isCapital(text[i]) != isCapital(text[i-1]) || isDigit(text[i]) != isDigit(text[i-1]) {
			changes++
		}
	}
	return hasDigit(text) && min(capitals, small) >= len(text)/6 && 5*changes >= 2*len(text)
}
