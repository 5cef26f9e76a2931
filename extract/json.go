package extract

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"dialogeval/internal/lang"
	"dialogeval/internal/lang/fact"
)

const (
	// A string of more tokens is a passage, and no name.
	longestName = 14
	// Reading stops at this depth.
	deepest = 64
)

// jsonReader walks JSON and keeps count of code points, which the decoder does not.
type jsonReader struct {
	text          string
	decoder       *json.Decoder
	keys          map[string]*key
	bytes, points int
	properties    []Property
}

// readJSON says whether text is JSON. A result that was cut short gives the fields before the cut.
func readJSON(text string) ([]Property, bool) {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" || trimmed[0] != '{' && trimmed[0] != '[' && (trimmed[0] != '"' || !json.Valid([]byte(trimmed))) {
		return nil, false
	}
	r := jsonReader{text: text, decoder: json.NewDecoder(strings.NewReader(text)), keys: map[string]*key{}}
	r.decoder.UseNumber()
	complete := r.value(nil, "", -1, 0)
	if complete && strings.TrimSpace(text[r.bytes:]) != "" {
		return nil, false // prose such as "[1] Returns are free"
	}
	return r.properties, complete || len(r.properties) > 1
}

// next gives a token with its place in code points.
func (r *jsonReader) next() (token json.Token, start int, ok bool) {
	token, err := r.decoder.Token()
	if err != nil {
		return nil, 0, false
	}
	read := r.text[r.bytes:r.decoder.InputOffset()]
	start = r.points + len(read) - len(strings.TrimLeft(read, " \t\r\n,:"))
	r.bytes, r.points = r.bytes+len(read), r.points+utf8.RuneCountInString(read)
	return token, start, true
}

func (r *jsonReader) value(parent *Entity, name string, from, depth int) bool {
	token, start, ok := r.next()
	if !ok || depth > deepest {
		return false
	}
	if from < 0 {
		from = start
	}
	open, nested := token.(json.Delim)
	if !nested {
		r.keyAsValue(parent, name, from, start)
		r.field(parent, name, token, from, start)
		return true
	}
	inner := &Entity{Parent: parent, Key: name, Start: from, End: r.points}
	r.keyAsValue(inner, name, from, start)
	if !r.decoder.More() {
		_, _, ok = r.next()
		r.field(parent, name, nil, from, start)
		return ok
	}
	for r.decoder.More() {
		innerName, at := name, -1
		if open == '[' {
			inner.Length++
		} else {
			if token, at, ok = r.next(); !ok {
				return false
			}
			innerName, _ = token.(string) // the decoder allows no other key
		}
		ok = r.value(inner, innerName, at, depth+1)
		if inner.End = r.points; !ok {
			return false
		}
	}
	_, _, ok = r.next()
	inner.End = r.points
	return ok
}

func (r *jsonReader) key(name string) *key {
	if r.keys[name] == nil {
		r.keys[name] = newKey(name)
	}
	return r.keys[name]
}

// keyAsValue gives the day or the time that a key is, as in a timetable. An item of a list has no key of its own.
func (r *jsonReader) keyAsValue(entity *Entity, name string, from, to int) {
	if moment := r.key(name).moment; moment.Kind != "" && from < to {
		p := propertyOf(moment)
		p.Entity, p.Key, p.Start, p.End, p.From, p.To = entity, name, from, to, from, r.points
		r.properties = append(r.properties, p)
	}
}

func (r *jsonReader) field(entity *Entity, name string, value json.Token, from, start int) {
	if entity == nil {
		entity = &Entity{Start: from, End: r.points}
	}
	k, outer := r.key(name), r.key(entity.Key)
	var facts []fact.Fact
	switch value := value.(type) {
	case nil:
		facts = []fact.Fact{{Kind: fact.Kind(Flag), Name: "no", Unit: "empty", Negated: true}}
	case bool:
		facts = k.flag(value)
	case json.Number:
		facts = []fact.Fact{k.number(value.String(), outer)}
	case string:
		facts = k.text(value, outer)
	}
	attribute := k.terms
	if len(attribute) == 0 || k.kind == "" && outer.kind != "" {
		attribute = lang.NewTerms(attribute, outer.terms)
	}
	for _, f := range facts {
		p := propertyOf(f)
		p.Entity, p.Attribute, p.Key, p.Start, p.End, p.From, p.To = entity, attribute, name, start, r.points, from, r.points
		r.properties = append(r.properties, p)
	}
}

// A key is a name in JSON, with what it tells of its value.
type key struct {
	tokens  []lang.Token
	terms   lang.Terms
	kind    fact.Kind // of a number under this key, or empty if the key does not tell
	unit    string
	isID    bool
	inCents bool
	state   fact.Fact // that the key names, as is_locked does
	moment  fact.Fact // that the key is
}

var keyKinds = lang.Words("values", "key-kinds")

func newKey(name string) *key {
	name = strings.ToValidUTF8(name[:min(len(name), 200)], "")
	tokens := lang.NameTokens(name)
	k := &key{tokens: tokens, terms: lang.TermsOf(tokens)}
	for _, f := range fact.Scan(tokens) {
		if f.Kind == fact.Status || f.Kind == fact.Permission {
			k.state = f
		}
	}
	whole := lang.Tokens(name)
	for _, f := range fact.Scan(whole) {
		if f.To-f.From == len(whole) && (f.Kind == fact.Date && f.Unit != fact.Relative || f.Kind == fact.Time) {
			k.moment = f
		}
	}
	keyKinds().Each(tokens, func(group string, start, end int) {
		switch {
		case group == "-":
		case group == "id":
			k.isID = end == len(tokens)
		case group == "cents":
			k.kind, k.unit, k.inCents = fact.Amount, "", true
		case group == "amount" || group == "count":
			k.kind, k.unit = fact.Kind(group), ""
		case start > 0 && tokens[start-1].Text == "per", k.kind == fact.Amount:
		case fact.Minutes(group) > 0:
			k.kind, k.unit = fact.Duration, group
		default:
			k.kind, k.unit = fact.Count, group
		}
	})
	return k
}

func (k *key) flag(set bool) []fact.Fact {
	facts := []fact.Fact{{Kind: fact.Kind(Flag), Name: map[bool]string{true: "yes", false: "no"}[set], Negated: !set}}
	if k.state.Kind != "" {
		facts = append(facts, fact.Fact{Kind: k.state.Kind, Name: k.state.Name, Negated: k.state.Negated == set})
	}
	return facts
}

func (k *key) number(written string, outer *key) fact.Fact {
	value, err := strconv.ParseFloat(written, 64)
	if k.isID || err != nil {
		return fact.Fact{Kind: fact.ID, Name: written}
	}
	if k.inCents {
		value /= 100
	}
	if k.kind == "" {
		k = outer
	}
	f := fact.Fact{Kind: k.kind, Unit: k.unit, Number: math.Abs(value), High: math.Abs(value), Negated: value < 0}
	if f.Kind == "" {
		f.Kind = fact.Count
	}
	return f
}

var truths = lang.Words("values", "truths")

func (k *key) text(value string, outer *key) []fact.Fact {
	passage := []fact.Fact{{Kind: fact.Kind(Passage), Name: value}}
	if len(value) > 16*longestName {
		return passage
	}
	tokens := lang.Tokens(value)
	words := lang.Tokens(strings.ReplaceAll(value, "_", " "))
	if truth, end := truths().At(tokens, 0); end == len(tokens) {
		if truth == "" || truth == "empty" {
			return []fact.Fact{{Kind: fact.Kind(Flag), Name: "no", Unit: "empty", Negated: true}}
		}
		return k.flag(truth == "yes")
	}
	if id := strings.TrimPrefix(value, "#"); k.isID && len(id) >= 3 && !strings.Contains(id, " ") && len(tokens) <= 2 {
		return append(choices(words), fact.Fact{Kind: fact.ID, Name: strings.ToLower(id)})
	}
	if len(tokens) == 1 && tokens[0].Class == lang.Digits {
		return []fact.Fact{k.number(tokens[0].Text, outer)}
	}
	if n := fact.Numeral(tokens[0].Text); len(tokens) == 1 && n > 0 && k.kind == fact.Count {
		return []fact.Fact{k.number(strconv.Itoa(int(n)), outer)}
	}
	if !strings.ContainsAny(value, "0123456789") {
		tokens = words
	}
	facts, rest := fact.Scan(tokens), len(tokens)
	for i, f := range facts {
		if rest -= f.To - f.From; f.Kind == fact.Time && len(tokens) >= 3 {
			facts[i].Unit = "" // machines write the 24-hour clock
		}
	}
	if rest > longestName {
		return passage
	}
	if slices.ContainsFunc(tokens, func(t lang.Token) bool { return t.Class == lang.Word || t.Class == lang.Han }) && (rest > 0 || len(facts) > 0 && facts[0].Kind == fact.Status) {
		facts = append(facts, fact.Fact{Kind: fact.Kind(Name), Name: value})
	}
	// The key may complete the name of a choice, as "cabin" does for "business".
	return append(facts, slices.DeleteFunc(choices(slices.Concat(words, k.tokens)), func(f fact.Fact) bool { return f.From >= len(words) })...)
}
