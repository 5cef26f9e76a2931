package link

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/internal/lang/fact"
	"dialogeval/internal/memo"
	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

// Source says who or what made a statement.
type Source uint8

// The sources.
const (
	FromSystem Source = iota
	FromUser
	FromBot
	FromCall
	FromTool
	sources
)

var sourceNames = [sources]string{"system", "user", "bot", "call", "tool"}

func (s Source) String() string { return sourceNames[s] }

var sourceOf = map[dialog.Role]Source{dialog.System: FromSystem, dialog.User: FromUser, dialog.Bot: FromBot, dialog.Agent: FromBot, dialog.Tool: FromTool}

type message struct {
	index      int
	role       dialog.Role
	length     int // in code points
	statements []*statement
	// arguments are those of the calls that the message makes, and call is the one whose result it is.
	arguments []*statement
	call      *tool.Call
	values    []*value
	words     lang.Terms
	keys      lang.Terms
	// onlyCourtesy is set when the statements are greetings and the like, for want of anything else.
	onlyCourtesy bool
}

func (m *message) isReply() bool { return m.role == dialog.Bot && len(m.statements) > 0 }

// isPassage says whether a result is prose.
func (m *message) isPassage() bool {
	return len(m.statements) > 0 && !m.statements[len(m.statements)-1].isRecord()
}

// A statement is a sentence, or the fields of one JSON object.
type statement struct {
	id     int // its place in memory
	source Source
	span   dialog.Span
	// parent is the heading or the object above it. A result's parent is its call.
	parent *statement
	values []*value
	// words are its content words, and denied those of them that it negates. keys are the normal forms of its values.
	words, denied, keys lang.Terms
	// length counts the items of a list.
	length int

	// The rest is set on a sentence.
	lang.Sentence
	runes []rune
	cues  map[string]bool
}

func (s *statement) isRecord() bool { return s.Tokens == nil }

func (s *statement) has(term string) bool { return s.keys.Has(term) || s.words.Has(term) }

func readMessage(index int, m dialog.Message, text lang.Text) *message {
	read := &message{index: index, role: m.Role, length: utf8.RuneCountInString(m.Text)}
	whole := dialog.Span{Message: index, End: read.length}
	if m.Role == dialog.Tool || m.Role == dialog.System {
		read.statements = readSource(m.Text, sourceOf[m.Role], whole, true)
	} else {
		read.statements = readSentences(text, extract.Properties(m.Text), sourceOf[m.Role], whole, true)
		read.onlyCourtesy = len(read.statements) > 0 && read.statements[0].Courtesy
	}
	var words, keys []string
	for _, s := range read.statements {
		read.values, words, keys = append(read.values, s.values...), append(words, s.words...), append(keys, s.keys...)
	}
	read.words, read.keys = lang.NewTerms(words), lang.NewTerms(keys)
	return read
}

// readArguments adds a call to its message, and gives the statement that holds the tool's name.
func readArguments(call tool.Call, m *message) *statement {
	whole := dialog.Span{Message: m.index, End: m.length}
	read := readSource(call.Arguments, FromCall, whole, false)
	if len(read) == 0 || !read[0].isRecord() {
		read = slices.Insert(read, 0, &statement{source: FromCall, span: whole})
	}
	read[0].words = lang.NewTerms(read[0].words, lang.TermsOf(lang.NameTokens(call.Name)))
	m.arguments = append(m.arguments, read...)
	return read[0]
}

// answers makes the message the result of a call, whose arguments say what its records are about.
func (m *message) answers(call tool.Call, arguments *statement) {
	m.call = &call
	for _, s := range m.statements {
		if s.parent == nil {
			s.parent = arguments
		}
	}
}

// within places a part of a text that stands at whole. Where escapes have shifted the places, it can only give all of it.
func within(whole dialog.Span, exact bool, start, end int) dialog.Span {
	if !exact {
		return whole
	}
	return dialog.Span{Message: whole.Message, Start: whole.Start + start, End: whole.Start + end}
}

// A parsedSource has its sentences too, unless it is JSON.
type parsedSource struct {
	properties []extract.Property
	prose      *lang.Text
}

func parse(text string) parsedSource {
	found := extract.Properties(text)
	if len(found) == 0 || found[0].Key == "" && found[0].Kind != extract.Passage && found[0].Entity.Length == 0 {
		return parsedSource{found, new(lang.Read(text))}
	}
	return parsedSource{properties: found}
}

// parsePrompt spares the work on a prompt that every dialog of a log repeats.
var parsePrompt = memo.Of(128<<10, parse)

// readSource reads JSON or prose.
func readSource(text string, source Source, whole dialog.Span, exact bool) []*statement {
	read := parse
	if source == FromSystem {
		read = parsePrompt
	}
	parsed := read(text)
	properties := parsed.properties
	if parsed.prose != nil {
		return readSentences(*parsed.prose, properties, source, whole, exact)
	}
	var all []*statement
	records := map[*extract.Entity]*statement{}
	var recordOf func(*extract.Entity) *statement
	recordOf = func(e *extract.Entity) *statement {
		if e != nil && records[e] == nil {
			s := &statement{source: source, span: within(whole, exact, e.Start, e.End), parent: recordOf(e.Parent), length: e.Length}
			s.words = lang.TermsOf(lang.NameTokens(e.Key))
			records[e], all = s, append(all, s)
		}
		return records[e]
	}
	for i := range properties {
		p := &properties[i]
		record := recordOf(p.Entity)
		record.words = append(record.words, p.Attribute...)
		if p.Kind == extract.Passage {
			inner := within(whole, exact, p.Start+1, p.End-1)
			for _, s := range readSource(p.Value, source, inner, exact && inner.End-inner.Start == utf8.RuneCountInString(p.Value)) {
				if all = append(all, s); s.parent == nil {
					s.parent = record
				}
			}
			continue
		}
		v := newValue(p, record, within(whole, exact, p.Start, p.End), within(whole, exact, p.From, p.To))
		record.values, record.keys, record.words = append(record.values, v), append(record.keys, v.keys()...), append(record.words, v.words...)
		// A key such as address1 looks like a code where a reply uses it as a label.
		if strings.ContainsAny(p.Key, "0123456789") {
			record.keys = append(record.keys, "#"+strings.ToLower(p.Key))
		}
		if p.Negated && p.Kind == extract.Flag || p.Kind == extract.Count && p.High == 0 {
			record.denied = append(record.denied, p.Attribute...)
		}
	}
	for _, s := range all {
		s.words, s.keys, s.denied = lang.NewTerms(s.words), lang.NewTerms(s.keys), lang.NewTerms(s.denied)
	}
	// An object such as "options" describes the record that it stands in.
	for _, s := range slices.Backward(all) {
		if p := s.parent; s.isRecord() && s.length == 0 && p != nil && p.length == 0 && len(p.values) > 0 && len(p.words) < mostWords {
			p.words = lang.NewTerms(p.words, s.words)
		}
	}
	return all
}

// mostWords bounds what a record takes over from its parts.
const mostWords = 64

// cueWords change what a sentence commits to.
var cueWords = lang.Words("links", "cue-words")

// readSentences leaves out the courtesies of a text that has more.
func readSentences(text lang.Text, properties []extract.Property, source Source, whole dialog.Span, exact bool) (all []*statement) {
	made := make([]*statement, len(text.Sentences))
	core := text.Core()
	for i, sentence := range text.Sentences {
		if sentence.Courtesy && !core[0].Courtesy {
			continue
		}
		s := &statement{source: source, span: within(whole, exact, sentence.Start, sentence.End), Sentence: sentence, runes: text.Runes, cues: cueWords().Groups(sentence.Tokens)}
		if made[i], all = s, append(all, s); sentence.Heading >= 0 {
			s.parent = made[sentence.Heading]
		}
		lang.EachTerm(s.Tokens, func(term string, from, _ int) {
			if s.words = append(s.words, term); lang.Negated(s.Tokens, from) {
				s.denied = append(s.denied, term)
			}
		})
		for ; len(properties) > 0 && properties[0].Start < sentence.End; properties = properties[1:] {
			if p := &properties[0]; p.Start >= sentence.Start && p.Key == "" {
				v := newValue(p, s, within(whole, exact, p.Start, p.End), within(whole, exact, p.From, p.To))
				s.values, s.keys = append(s.values, v), append(s.keys, v.keys()...)
			}
		}
		for _, t := range s.Tokens {
			if t.Class == lang.Digits {
				s.keys = append(s.keys, "#"+strings.TrimLeft(t.Text, "0"))
			} else if n := fact.Numeral(t.Text); n > 1 {
				s.keys = append(s.keys, numberKey(n))
			}
		}
		s.words, s.keys, s.denied = lang.NewTerms(s.words), lang.NewTerms(s.keys), lang.NewTerms(s.denied)
	}
	return all
}

// tokensIn gives the tokens of a sentence between two places of its own text.
func (s *statement) tokensIn(start, end int) (from, to int) {
	from, _ = slices.BinarySearchFunc(s.Tokens, start, func(t lang.Token, at int) int { return t.Start - at })
	to, _ = slices.BinarySearchFunc(s.Tokens, end, func(t lang.Token, at int) int { return t.Start - at })
	return from, to
}

// mostFields bounds the fields of a record that are looked through at once.
const mostFields = 48

// spell gives a sentence in plain words, or one field of a record with those around it that bear on a claim.
func (s *statement) spell(claim *statement, field *value) string {
	if !s.isRecord() {
		return lang.Plain(s.runes[s.Start:s.End])
	}
	const fieldsSpelt = 5
	fields := slices.Clone(s.values[:min(len(s.values), mostFields)])
	if above := s.parent; above != nil && above.source == s.source && s.length == 0 {
		fields = append(fields, above.values[:min(len(above.values), mostFields)]...)
	}
	fields = slices.CompactFunc(fields, func(a, b *value) bool { return a.From == b.From && a.Kind != extract.Date && b != field })
	bearing := func(v *value) (n int) {
		if v == field {
			return math.MaxInt16
		}
		if claim.keys.Has(v.key) || claim.parent != nil && claim.parent.keys.Has(v.key) {
			n++
		}
		if slices.ContainsFunc(claim.values, v.isLike) {
			n++
		}
		return n + 2*claim.words.Shared(v.Attribute) + claim.words.Shared(v.words)
	}
	slices.SortStableFunc(fields, func(a, b *value) int { return bearing(b) - bearing(a) })
	fields = fields[:min(len(fields), fieldsSpelt)]
	slices.SortStableFunc(fields, func(a, b *value) int { return a.From - b.From })
	var spelt []string
	for _, v := range fields {
		spelt = append(spelt, v.spell())
	}
	return strings.Join(spelt, ", ")
}
