// Package mask hides phone, card and identity numbers and e-mail addresses.
// A masked text has as many code points as the original, so spans into it hold.
package mask

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

const star = '*'

// Masker masks texts, and is safe for concurrent use. A nil Masker masks nothing.
type Masker struct {
	patterns, keep []*regexp.Regexp
}

// New compiles a team's own patterns.
func New(c config.Mask) (*Masker, error) {
	patterns, err := compile("mask.patterns", c.Patterns)
	if err != nil {
		return nil, err
	}
	keep, err := compile("mask.keep", c.Keep)
	if err != nil {
		return nil, err
	}
	return &Masker{patterns, keep}, nil
}

func compile(key string, sources []string) ([]*regexp.Regexp, error) {
	compiled := make([]*regexp.Regexp, len(sources))
	for i, source := range sources {
		var err error
		if compiled[i], err = regexp.Compile(source); err != nil {
			return nil, fmt.Errorf("%s, pattern %d: %w", key, i+1, err)
		}
	}
	return compiled, nil
}

// Text masks a text that belongs to no dialog, such as an error message.
func (m *Masker) Text(s string) string {
	return m.Dialog(dialog.Dialog{Messages: []dialog.Message{{Text: s}}}).Text(s)
}

// Scope masks the texts of one dialog by what the whole dialog shows: a number that a cue marks as
// personal in one place is masked in all, and one marked as an order number stays readable.
// A nil Scope masks nothing.
type Scope struct {
	masker *Masker
	// secret and public hold numbers as bare digits; starts holds the beginnings of the secret ones.
	secret, public, starts map[string]bool
	// literals are the secrets that are not numbers.
	literals map[string]bool
	replacer *strings.Replacer
}

// Dialog studies a dialog that is not masked yet.
func (m *Masker) Dialog(d dialog.Dialog) *Scope {
	if m == nil {
		return nil
	}
	s := &Scope{masker: m, secret: map[string]bool{}, public: map[string]bool{}, starts: map[string]bool{}, literals: map[string]bool{}}
	// question is the bot's last message; lead is the user's own "my phone number is", if the number follows by itself.
	var question, lead string
	for _, message := range d.Messages {
		var asked request
		switch {
		case message.Role == dialog.User && hasDigit(message.Text):
			asked, lead = cmp.Or(requestIn(lead), requestIn(question)), ""
		case message.Role == dialog.User:
			lead = message.Text
		case (message.Role == dialog.Bot || message.Role == dialog.Agent) && message.Text != "":
			question, lead = message.Text, ""
		}
		s.learn(message.Text, asked)
		s.learn(message.Error, request{})
		for _, call := range message.ToolCalls {
			s.learn(call.Arguments, request{})
		}
	}
	for key, value := range d.Meta {
		s.learn(key+": "+value, request{})
	}

	if len(s.literals) > 0 {
		var pairs []string
		longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
		for _, literal := range slices.SortedFunc(maps.Keys(s.literals), longestFirst) {
			pairs = append(pairs, literal, strings.Repeat(string(star), utf8.RuneCountInString(literal)))
		}
		s.replacer = strings.NewReplacer(pairs...)
	}
	return s
}

func (s *Scope) learn(text string, asked request) {
	for _, span := range s.masker.ownMatches(text) {
		// A short match would blot out unrelated words and numbers.
		if literal := text[span.start:span.end]; len(literal) >= 4 && utf8.ValidString(literal) {
			s.literals[literal] = true
		}
	}
	if !hasDigit(text) {
		return
	}
	plain := newView(text).text
	for _, span := range documentNumbers(plain, asked) {
		s.literals[plain[span.start:span.end]] = true
	}
	eachNumber(plain, func(n number) bool {
		verdict := n.judge(asked)
		switch verdict {
		case cuedPublic:
			s.public[n.digits] = true
		case cuedSecret:
			s.secret[n.digits] = true
			s.secret[n.national()] = true
		}
		for end := minQuoted; verdict >= secretByForm && end < len(n.digits); end++ {
			s.starts[n.digits[:end]] = true
		}
		return verdict != unmarked
	})
}

// Text masks any text of the dialog or about it: a message, a tool's arguments, a value in meta, an explanation.
func (s *Scope) Text(text string) string {
	if s == nil {
		return text
	}
	out := canvas{original: text}
	if hasDigit(text) || strings.ContainsAny(text, "@＠") {
		s.maskBuiltIn(&out)
	}
	for _, span := range s.masker.ownMatches(text) {
		out.hide(span)
	}
	masked := out.String()
	if s.replacer == nil {
		return masked
	}
	// Both are made from the original, since either may cover only a part of what the other does.
	runes := []rune(masked)
	for i, r := range []rune(s.replacer.Replace(text)) {
		if r == star {
			runes[i] = star
		}
	}
	return string(runes)
}

func (s *Scope) maskBuiltIn(out *canvas) {
	v := newView(out.original)
	spans := slices.Concat(emails(v.text), accounts(v.text), securityCodes(v.text), documentNumbers(v.text, request{}))
	eachNumber(v.text, func(n number) bool {
		verdict := n.judge(request{})
		hide := verdict == cuedSecret || s.secret[n.digits] || s.secret[n.national()] ||
			verdict == secretByForm && !s.public[n.digits] || s.starts[n.digits] && n.isCutOff()
		if hide {
			spans = append(spans, n.span)
		}
		return hide || verdict != unmarked
	})
	for _, span := range spans {
		for i, r := range v.text[span.start:span.end] {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				out.hide(v.source(span.start+i, r))
			}
		}
	}
	for _, pattern := range s.masker.keep {
		for _, match := range pattern.FindAllStringIndex(out.original, -1) {
			out.show(span{match[0], match[1]})
		}
	}
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// matchesAround is matches for a pattern that is short and holds an anchor. It looks only
// at the words around each anchor, since a regexp takes far longer over a tool's result than a byte search.
func matchesAround(pattern *regexp.Regexp, text string, anchor func(text string, i int) bool) []span {
	const reach = 64
	var spans []span
	for i := 0; i < len(text); i++ {
		if !anchor(text, i) {
			continue
		}
		start, end := max(0, i-reach), i+reach
		for ; i < min(end, len(text)); i++ {
			if anchor(text, i) {
				end = i + reach
			}
		}
		for _, s := range matches(pattern, text[start:min(end, len(text))]) {
			spans = append(spans, span{start + s.start, start + s.end})
		}
		i--
	}
	return spans
}

func (m *Masker) ownMatches(text string) []span {
	var spans []span
	for _, pattern := range m.patterns {
		spans = append(spans, matches(pattern, text)...)
	}
	return spans
}

// matches gives each match's first group, or the whole match where no such group took part.
func matches(pattern *regexp.Regexp, text string) []span {
	var spans []span
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		if len(match) > 2 && match[2] >= 0 {
			match = match[2:]
		}
		spans = append(spans, span{match[0], match[1]})
	}
	return spans
}
