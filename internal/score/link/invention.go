package link

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/internal/lang/fact"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

// Invention is an argument that identifies someone or something, and that nothing earlier gave.
type Invention struct {
	tool.Call
	Key, Value string
}

// identifying keys hold what a bot cannot choose or work out.
var identifying = lang.Words("links", "identifying")

// standsIn matches what a model writes for a value that it lacks.
var standsIn = lang.Pattern("stands-in")

// spelt is the text that the dialog has given, in a form that spacing, case and spoken digits do not change.
type spelt struct {
	// words holds each run of letters and digits. talk is all that people wrote, run together.
	words map[string]bool
	talk  []byte
}

// mostTalk, in bytes, bounds the search for a value that was spelt in pieces.
const mostTalk = 16 << 10

func pieces(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) || r > unicode.MaxLatin1 })
}

func (s *spelt) add(text string, spoken bool) {
	for _, piece := range pieces(text) {
		s.words[piece], s.words[strings.TrimLeftFunc(piece, unicode.IsLetter)] = true, true
	}
	for i, tokens := 0, lang.Tokens(text[:len(text)*count(spoken)]); i < len(tokens); i++ {
		if n := fact.Numeral(tokens[i].Text); n > 0 || zeros().Has(tokens[i].Text) {
			s.talk = strconv.AppendInt(s.talk, int64(n), 10)
		} else {
			s.talk = append(s.talk, strings.Join(pieces(tokens[i].Text), "")...)
		}
	}
	s.talk = recent(s.talk, mostTalk)
}

var zeros = lang.Words("links", "zeros")

// has allows a prefix, such as the W of #W123, and a country's code before a phone number.
func (s *spelt) has(value string) bool {
	const phoneDigits = 9
	parts := pieces(value)
	joined := strings.Join(parts, "")
	bare := strings.TrimLeftFunc(joined, unicode.IsLetter)
	inTalk := func(part string) bool { return strings.Contains(string(s.talk), part) }
	return !slices.ContainsFunc(parts, func(part string) bool { return !s.words[part] }) || s.words[joined] || inTalk(joined) ||
		len(bare) >= 4 && (s.words[bare] || inTalk(bare[max(0, len(bare)-phoneDigits):]))
}

// Inventions finds the first call with each invented value. A value that a tool accepted may have come
// from a session that the log does not show, so it counts only if it is plainly a stand-in.
func (d *Dialog) Inventions() (found []Invention) {
	given, read, masked := spelt{words: map[string]bool{}}, 0, false
	for _, text := range append(slices.Collect(maps.Values(d.Meta)), d.ID) {
		given.add(text, false)
	}
	for _, call := range d.Calls {
		for ; read < call.Message; read++ {
			m := d.messages[read]
			given.add(d.Messages[read].Text, m.role != dialog.Tool && m.role != dialog.System)
			masked = masked || m.role == dialog.User && slices.ContainsFunc(m.statements, (*statement).hasMask)
		}
		if d.Messages[call.Message].Role != dialog.Bot || masked {
			continue
		}
		for _, p := range extract.Properties(call.Arguments) {
			key := lang.NameTokens(p.Key)
			kind, _ := identifying().Before(key, len(key))
			if kind == "" || p.Kind == extract.Flag || p.Kind == extract.Passage {
				continue
			}
			value := strings.Trim(string([]rune(call.Arguments)[p.Start:p.End]), `"`)
			// A name may have been given in another script.
			refused := call.Failed && (kind == "id" || hanShare(d.messages[max(0, call.Message-1)].words) == 0)
			if len(value) >= 3 && (refused || standsIn().MatchString(value)) && !given.has(value) {
				given.add(value, false)
				found = append(found, Invention{call, p.Key, value})
				break
			}
		}
	}
	return found
}

func (s *statement) hasMask() bool {
	return slices.ContainsFunc(s.Tokens, func(t lang.Token) bool { return t.Class == lang.Mask })
}
