package link

import (
	"math"
	"slices"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// Each look-up reads only the newest entries, so the work for a reply is bounded however long the dialog or a result.
const mostPostings, mostRecent = 96, 48

// memory indexes the statements so far.
type memory struct {
	d          *Dialog
	statements []*statement
	// postings list the statements that have each word or key.
	postings map[string][]*statement
	// lastSeen is, for each word or key and each source, 1 more than the latest message that has it.
	lastSeen map[string]*[sources]int
	// names are the short values of records, by their first word. flags are their yes-or-no fields.
	names map[string][]*value
	flags []*value
	// flagKeys are the keys of those fields, by each of their words.
	flagKeys map[string]map[string]bool
	// characters are the Chinese ones that anyone has used.
	characters map[rune]bool
	// ungrounded sums, over the replies so far, the share of their words that no source had. Some bots always talk freely.
	ungrounded float64
	// stalls counts the replies, and insists the user's messages, that said again what their writer had just said.
	stalls, insists int
	// values are those of each source, in their order.
	values [sources][]*value

	// turn is the user's latest messages in a row, and fresh the calls and results since.
	turn, fresh    []*message
	users, replies []*message
	results        []*message
	calls          int // made before the end of this turn
	deeds          deeds
	clock          clock
	// affinity and touched are the scratch space of the latest neighbourhood.
	affinity []float64
	touched  []*statement
}

func newMemory(d *Dialog) *memory {
	return &memory{d: d, postings: map[string][]*statement{}, lastSeen: map[string]*[sources]int{}, names: map[string][]*value{},
		flagKeys: map[string]map[string]bool{}, characters: map[rune]bool{}}
}

// prepare takes in what a message may rest on though it is not before it: a bot may announce an action just before it calls the tool.
func (k *memory) prepare(m *message) {
	if m.role != dialog.Bot {
		return
	}
	for end := m.index; k.calls < len(k.d.Calls); k.calls++ {
		call := k.d.Calls[k.calls]
		for ; end < call.Message; end++ {
			if k.d.Messages[end].Role == dialog.User {
				return
			}
		}
		k.deeds.add(call)
	}
}

func (k *memory) remember(m *message) {
	if m.isReply() {
		k.ungrounded += k.ungroundedShare(m.words)
		k.stalls += count(m.echoes(k.replies))
	} else if m.role == dialog.User {
		k.insists += count(m.echoes(k.users))
	}
	for _, s := range slices.Concat(m.statements, m.arguments) {
		s.id, k.statements = len(k.statements)+1, append(k.statements, s)
		for _, term := range slices.Concat(s.words, s.keys) {
			if k.lastSeen[term] == nil {
				k.lastSeen[term] = new([sources]int)
			}
			k.postings[term], k.lastSeen[term][s.source] = append(k.postings[term], s), m.index+1
		}
		k.noteCharacters(s)
		k.values[s.source] = append(k.values[s.source], s.values...)
		for _, v := range s.values {
			if v.Kind == extract.Name && s.isRecord() && len(v.words) > 0 && len(v.words) <= 3 {
				k.names[v.words[0]] = append(k.names[v.words[0]], v)
			} else if v.Kind == extract.Flag && len(v.Attribute) > 0 && s.source == FromTool {
				k.noteFlag(v)
			}
		}
	}
	k.clock.note(m)
	switch {
	case m.role == dialog.User && len(m.statements) > 0:
		if len(k.turn) > 0 && k.turn[len(k.turn)-1].index != m.index-1 {
			k.turn = nil
		}
		k.turn, k.users, k.fresh = append(recent(k.turn, 3), m), append(k.users, m), nil
	case m.role == dialog.Tool:
		k.results, k.fresh = append(k.results, m), append(recent(k.fresh, 15), m)
	case m.role == dialog.Agent:
		k.deeds.takenOver = true
	}
	if len(m.arguments) > 0 {
		k.fresh = append(recent(k.fresh, 15), m)
	}
	if m.isReply() {
		k.replies = append(k.replies, m)
	}
}

// echoes says whether a message has nearly the words of one of the latest few, and no other value.
func (m *message) echoes(earlier []*message) bool {
	const fewestWords, nearly = 2, 0.75
	return len(m.words) >= fewestWords && slices.ContainsFunc(recent(earlier, 3), func(other *message) bool {
		return min(m.words.Covered(other.words), other.words.Covered(m.words)) >= nearly && len(m.keys.Without(other.keys)) == 0
	})
}

func (k *memory) noteCharacters(s *statement) {
	for _, t := range s.Tokens {
		if t.Class == lang.Han {
			k.characters[s.runes[t.Start]] = true
		}
	}
	for _, v := range s.values {
		for _, character := range v.Key + v.Value {
			if character >= firstHan {
				k.characters[character] = true
			}
		}
	}
}

func (k *memory) noteFlag(v *value) {
	k.flags = append(k.flags, v)
	for _, word := range v.Attribute {
		if k.flagKeys[word] == nil {
			k.flagKeys[word] = map[string]bool{}
		}
		k.flagKeys[word][v.Key] = true
	}
}

// turnStart is the index of the first message of the user's latest turn.
func (k *memory) turnStart() int { return k.turn[0].index }

// seen gives 1 more than the latest message in which one of the sources has a term, or 0.
func (k *memory) seen(term string, from ...Source) (latest int) {
	if by := k.lastSeen[term]; by != nil {
		for _, source := range from {
			latest = max(latest, by[source])
		}
	}
	return latest
}

// The groups of sources.
var (
	anySource = []Source{FromSystem, FromUser, FromBot, FromCall, FromTool}
	// grounds are what a reply may rest on.
	grounds = []Source{FromSystem, FromUser, FromTool}
)

// rarity is how well a term tells statements apart.
func (k *memory) rarity(term string) float64 {
	return 1 / (1 + math.Log(float64(max(1, len(k.postings[term])))))
}

// turnsSince counts the user's messages after a message, up to a bound.
func (k *memory) turnsSince(index int) int {
	users := recent(k.users, 12)
	at, _ := slices.BinarySearchFunc(users, index+1, func(m *message, index int) int { return m.index - index })
	return len(users) - at
}
