package tokenizer

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// charsMap is SentencePiece's compiled normaliser: a double-array trie whose
// leaves point into a block of NUL-ended replacements.
type charsMap struct {
	trie         []uint32
	replacements string
}

func newCharsMap(blob []byte) (charsMap, error) {
	if len(blob) < 8 || int(binary.LittleEndian.Uint32(blob)) > len(blob)-4 {
		return charsMap{}, errors.New("precompiled_charsmap is cut short")
	}
	size := int(binary.LittleEndian.Uint32(blob))
	m := charsMap{trie: make([]uint32, size/4), replacements: string(blob[4+size:])}
	_, err := binary.Decode(blob[4:], binary.LittleEndian, m.trie)
	return m, err
}

// normalize keeps the reference's quirk: a short grapheme is replaced whole
// by the rule for its shortest prefix, so that CRLF becomes one space.
func (m charsMap) normalize(text string) string {
	var out strings.Builder
	for cluster := graphemes.FromString(text); cluster.Next(); {
		if g := cluster.Value(); len(g) < 6 {
			if replacement, ok := m.shortestPrefix(g); ok {
				out.WriteString(replacement)
				continue
			}
		}
		for _, r := range cluster.Value() {
			if replacement, ok := m.shortestPrefix(string(r)); ok {
				out.WriteString(replacement)
			} else {
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}

func (m charsMap) shortestPrefix(key string) (string, bool) {
	const leafBit, valueBit = 1 << 8, 1 << 31
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	node := offset(m.trie[0])
	for _, b := range []byte(key) {
		node ^= uint32(b)
		if b == 0 || int(node) >= len(m.trie) || m.trie[node]&(valueBit|0xFF) != uint32(b) {
			break
		}
		unit := m.trie[node]
		node ^= offset(unit)
		if unit&leafBit != 0 {
			replacement, _, _ := strings.Cut(m.replacements[m.trie[node]&^valueBit:], "\x00")
			return replacement, true
		}
	}
	return "", false
}
