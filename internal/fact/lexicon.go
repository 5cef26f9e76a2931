package fact

import (
	"strings"
	"sync"
)

// Lexicon finds phrases among tokens, and names the group that each belongs to.
type Lexicon struct {
	next map[string]*Lexicon
	name string
}

// NewLexicon reads groups of the form "name: phrase, phrase", parted by semicolons.
// The table is built on first use, so that it costs nothing when the program starts.
func NewLexicon(table string) func() *Lexicon {
	return sync.OnceValue(func() *Lexicon {
		root := &Lexicon{}
		for group := range strings.SplitSeq(table, ";") {
			name, phrases, _ := strings.Cut(group, ":")
			for phrase := range strings.SplitSeq(phrases, ",") {
				root.add(strings.TrimSpace(name), phrase)
			}
		}
		return root
	})
}

// add cuts a phrase as Tokens would: at spaces and hyphens, and after each character that is no Latin letter.
func (l *Lexicon) add(name, phrase string) {
	phrase = strings.TrimSpace(phrase)
	if phrase == "" {
		return
	}
	for phrase != "" {
		size := skip(phrase, 0, func(s string, i int) bool { return isLetter(s, i) || i < len(s) && s[i] == '\'' })
		if size == 0 {
			size = len(string([]rune(phrase)[0]))
		}
		if l.next == nil {
			l.next = map[string]*Lexicon{}
		}
		if l.next[phrase[:size]] == nil {
			l.next[phrase[:size]] = &Lexicon{}
		}
		l, phrase = l.next[phrase[:size]], strings.TrimSpace(phrase[size:])
	}
	l.name = name
}

// Has says whether one token is a phrase by itself.
func (l *Lexicon) Has(token string) bool { return l.Name(token) != "" }

// Name gives the group of a phrase of one token.
func (l *Lexicon) Name(token string) string {
	if node := l.next[token]; node != nil {
		return node.name
	}
	return ""
}

// At gives the group of the longest phrase that starts at token i, and the index
// after it. With no such phrase it gives "" and i.
func (l *Lexicon) At(tokens []Token, i int) (name string, end int) {
	end = i
	for ; i >= 0 && i < len(tokens); i++ {
		if l = l.next[tokens[i].Text]; l == nil {
			break
		}
		if l.name != "" {
			name, end = l.name, i+1
		}
	}
	return name, end
}

// Before is At for a phrase, of up to four tokens, that ends just before token i. It gives the phrase's start.
func (l *Lexicon) Before(tokens []Token, i int) (name string, start int) {
	for start = max(0, i-4); start < i; start++ {
		if name, end := l.At(tokens[:i], start); end == i {
			return name, start
		}
	}
	return "", i
}

// Each calls found with every phrase among tokens, longest first and without overlaps.
func (l *Lexicon) Each(tokens []Token, found func(name string, start, end int)) {
	for i := 0; i < len(tokens); {
		name, end := l.At(tokens, i)
		if name != "" {
			found(name, i, end)
		}
		i = max(end, i+1)
	}
}

// In says whether tokens hold a phrase of the named group.
func (l *Lexicon) In(tokens []Token, group string) (in bool) {
	l.Each(tokens, func(name string, _, _ int) { in = in || name == group })
	return in
}
