package lang

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Lexicon finds phrases among tokens, and names the group that each belongs to.
type Lexicon struct {
	next    map[string]*Lexicon
	openers []string
	name    string
}

// Words gives a list of the languages' data by its file and name, such as "text" and "negators".
// It is built on first use, so that it costs nothing when the program starts.
func Words(file, name string) func() *Lexicon {
	return sync.OnceValue(func() *Lexicon {
		root := &Lexicon{}
		for _, language := range Languages {
			groups := lists()[file][language][name]
			for _, group := range slices.Sorted(maps.Keys(groups)) {
				for phrase := range strings.SplitSeq(groups[group], ",") {
					root.add(group, phrase)
				}
			}
		}
		if root.next == nil {
			panic(file + ".yaml has no list " + name)
		}
		return root
	})
}

// add cuts a phrase as Tokens would: at spaces, and after each character that is no letter of an alphabet.
func (l *Lexicon) add(name, phrase string) {
	phrase = strings.TrimSpace(phrase)
	if phrase == "" {
		return
	}
	for phrase != "" {
		size := strings.IndexFunc(phrase+" ", func(r rune) bool { return r != '\'' && !unicode.Is(unicode.Latin, r) })
		if size == 0 {
			_, size = utf8.DecodeRuneInString(phrase)
		}
		if l.next == nil {
			l.next = map[string]*Lexicon{}
		}
		if l.next[phrase[:size]] == nil {
			l.next[phrase[:size]], l.openers = &Lexicon{}, append(l.openers, phrase[:size])
		}
		l, phrase = l.next[phrase[:size]], strings.TrimSpace(phrase[size:])
	}
	l.name = name
}

// Openers are the tokens with which a phrase can begin, in the order of the data.
func (l *Lexicon) Openers() []string { return l.openers }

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

// Groups names the groups whose phrases are among tokens.
func (l *Lexicon) Groups(tokens []Token) map[string]bool {
	groups := map[string]bool{}
	l.Each(tokens, func(name string, _, _ int) { groups[name] = true })
	return groups
}
