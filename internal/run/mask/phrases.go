package mask

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// longestPhrase bounds, in runes, the work at each place of a text. A longer phrase is known by its beginning.
	longestPhrase = 48
	longestGap    = 3
	// shortestQuoted is how many bytes of a phrase a cut quotation must hold to count as it.
	shortestQuoted = 4
)

// phrases is a trie that finds whole words in any case, in one pass however many it holds. The zero value is empty.
type phrases[T any] struct {
	edges  map[uint64]int32
	values map[int32]T
}

func edge(from int32, r rune) uint64 { return uint64(from)<<32 | uint64(unicode.ToLower(r)) }

func (p *phrases[T]) add(phrase string, value T) {
	if p.edges == nil {
		p.edges, p.values = map[uint64]int32{}, map[int32]T{}
	}
	spaced := []rune(strings.Join(strings.FieldsFunc(phrase, func(r rune) bool { return !isAlphanumeric(r) }), " "))
	var node int32
	for _, r := range spaced[:min(len(spaced), longestPhrase)] {
		next, known := p.edges[edge(node, r)]
		if !known {
			next = int32(len(p.edges) + 1)
			p.edges[edge(node, r)] = next
		}
		node = next
	}
	if node > 0 {
		p.values[node] = value
	}
}

// match is a phrase in a text. One that is cut is the beginning of a phrase before an ellipsis, and has no value.
type match[T any] struct {
	span
	value T
	cut   bool
}

// in gives the longest phrase at each place, from left to right. Its words may be parted by the runes that isGap accepts.
func (p *phrases[T]) in(text string, isGap func(rune) bool) iter.Seq[match[T]] {
	return func(yield func(match[T]) bool) {
		if len(p.values) == 0 {
			return
		}
		previous, resume := ' ', 0
		for i, r := range text {
			if i >= resume && isAlphanumeric(r) && partsWords(previous, r) {
				if m := p.at(text, i, isGap); m.end > i {
					if resume = m.end; !yield(m) {
						return
					}
				}
			}
			previous = r
		}
	}
}

func (p *phrases[T]) at(text string, start int, isGap func(rune) bool) (longest match[T]) {
	var node int32
	for i, steps := start, 1; i < len(text); steps++ {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == '…' && i-start >= shortestQuoted && i > longest.end {
			return match[T]{span: span{start, i}, cut: true}
		}
		if !isAlphanumeric(r) {
			r, size = ' ', runEnd(text, i, longestGap, isGap)-i
		}
		if node = p.edges[edge(node, r)]; node == 0 || size == 0 {
			break
		}
		if i += size; partsWords(lastRune(text[:i]), firstRune(text[i:])) || steps == longestPhrase {
			if value, ok := p.values[node]; ok {
				longest = match[T]{span: span{start, i}, value: value}
			}
		}
	}
	return longest
}

// partsWords says whether a word may end between two runes. It may within apiKey and line1, and between Chinese characters.
func partsWords(before, after rune) bool {
	if isSpelling(before) && isSpelling(after) {
		return unicode.IsLower(before) && unicode.IsUpper(after)
	}
	return !unicode.IsDigit(before) || !unicode.IsDigit(after)
}
