// Package mask hides personal data and secrets.
// A masked text has as many code points as the original, so spans into it hold.
package mask

import (
	"fmt"
	"regexp"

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
	return m.Dialog(dialog.Dialog{Messages: []dialog.Message{{Role: dialog.User, Text: s}}}).Text(s)
}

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
