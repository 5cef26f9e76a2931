package consistency

import (
	"encoding/json"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"dialogeval/internal/fact"
	"dialogeval/internal/score/toolcheck"
)

// A record is a JSON object or array of a tool result.
type record struct {
	parent *record
	key    *key
	// ids name the record: the ids among its own values, and its key if that is one.
	ids    []string
	fields []*field
	parts  []*record
	list   bool
}

// A field is a key with a string, number or truth value.
type field struct {
	in         *passage
	record     *record
	key        *key
	value      any
	start, end int // code points of the key and the value
	mentions   []*mention
}

// A key is a name in JSON, with what it tells of its value.
type key struct {
	name    string
	tokens  []fact.Token
	terms   terms
	kind    fact.Kind // of a number under this key, or empty if the key does not tell
	unit    string
	cues    cue  // recalls, for a key such as original_price
	isID    bool // the key names an id, as order_id does
	inCents bool
	state   fact.Fact // that the key names, as is_locked does
}

var keyKinds = fact.NewLexicon(`
	amount: amount, price, prices, cost, fee, fees, fare, balance, refund, refunded, charge, charged, paid, deposit, rent, premium, tax, duty, owed,
		difference, 金额, 价, 费, 款, 余额, 押金, 实付, 应还, 已还;
	id: id, ids, number, no, ref, code, sku, order, tracking, last four, 号, 码, 订单, 运单;
	count: count, qty, quantity, stock, seats, 数量, 库存, 次数;
	minute: min, mins, minutes, 分钟; hour: hours, hrs, 小时; day: day, days, 天, 天数; week: weeks; month: months, 月数; year: years, 年限;
	gb: gb; mbps: mbps; kg: kg; km: km; kwh: kwh; %: pct, percent; point: points, 积分`)

var centsKey = regexp.MustCompile(`(?:(?:\b|_)(?:cents|pence|fen)|Cents|Pence|[_(（]分[)）]?)$`)

func newKey(name string) *key {
	k := &key{name: name, tokens: toolcheck.Words(name[:min(len(name), 200)])}
	for _, f := range fact.Scan(k.tokens) {
		if f.Kind == fact.Status {
			k.state = f
		}
	}
	var skipped [2]int
	keyKinds().Each(k.tokens, func(group string, start, end int) {
		switch {
		case group == "id":
			k.isID = end == len(k.tokens)
		case group == "amount" || group == "count":
			k.kind, k.unit = fact.Kind(group), ""
		case start > 0 && k.tokens[start-1].Text == "per", k.kind == fact.Amount:
		case fact.Minutes(group) > 0:
			k.kind, k.unit, skipped = fact.Duration, group, [2]int{start, end}
		default:
			k.kind, k.unit, skipped = fact.Count, group, [2]int{start, end}
		}
	})
	k.terms = termsOf(k.tokens, func(i int) bool {
		return i >= skipped[0] && i < skipped[1] || k.tokens[i].Text == "amount" || k.tokens[i].Text == "status"
	})
	k.cues, k.inCents = cuesOf(k.tokens)&recalls, centsKey.MatchString(name)
	return k
}

// Values beyond these bounds are kept as fields, but not read for facts.
const (
	longestValue = 400 // bytes
	deepest      = 64
)

// jsonReader walks JSON and keeps count of code points, which the decoder does not.
type jsonReader struct {
	*passage
	decoder       *json.Decoder
	keys          map[string]*key
	bytes, points int
}

// readJSON reads the passage as JSON, and says whether it is. A result that was cut short gives the fields before the cut.
func (p *passage) readJSON(keys map[string]*key) bool {
	if text := strings.TrimSpace(p.text); text == "" || text[0] != '{' && text[0] != '[' {
		return false
	}
	r := jsonReader{passage: p, decoder: json.NewDecoder(strings.NewReader(p.text)), keys: keys}
	complete := r.value(nil, r.key(""), -1, 0)
	return complete || len(p.fields) > 0
}

func (r *jsonReader) key(name string) *key {
	if r.keys[name] == nil {
		r.keys[name] = newKey(name)
	}
	return r.keys[name]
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

func (r *jsonReader) value(parent *record, k *key, keyStart, depth int) bool {
	token, start, ok := r.next()
	if !ok || depth > deepest {
		return false
	}
	open, nested := token.(json.Delim)
	if !nested {
		if keyStart >= 0 {
			start = keyStart
		}
		r.addField(&field{in: r.passage, record: parent, key: k, value: token, start: start, end: r.points})
		return true
	}
	inner := &record{parent: parent, key: k, list: open == '['}
	if parent != nil {
		parent.parts = append(parent.parts, inner)
		if id := strings.ToLower(k.name); !parent.list && len(id) >= 4 && strings.ContainsAny(id, "0123456789") {
			inner.ids = append(inner.ids, strings.TrimPrefix(id, "#"))
		}
	}
	for r.decoder.More() {
		innerKey, at := k, -1
		if !inner.list {
			if token, at, ok = r.next(); !ok {
				return false
			}
			name, _ := token.(string) // the decoder allows no other key
			innerKey = r.key(name)
		}
		if !r.value(inner, innerKey, at, depth+1) {
			return false
		}
	}
	_, _, ok = r.next()
	return ok
}

func (r *jsonReader) addField(f *field) {
	r.fields = append(r.fields, f)
	f.record.fields = append(f.record.fields, f)
	var facts []fact.Fact
	near := f.key.terms
	switch value := f.value.(type) {
	case float64:
		facts = append(facts, f.number(value))
	case string:
		if len(value) > longestValue {
			return
		}
		if id := strings.TrimPrefix(value, "#"); f.key.isID && len(id) >= 3 && !strings.Contains(id, " ") && !f.record.list {
			facts = append(facts, fact.Fact{Kind: fact.ID, Name: strings.ToLower(id)})
		} else if strings.ContainsAny(value, "0123456789") || len(value) > 3 {
			facts = f.factsOf(value)
		}
	}
	if len(near) == 0 {
		near = f.record.key.terms
	}
	for _, found := range facts {
		found.Start, found.End = f.start, f.end
		m := &mention{Fact: found, in: r.passage, field: f, near: near, cues: f.key.cues}
		f.mentions, r.mentions = append(f.mentions, m), append(r.mentions, m)
		if found.Kind == fact.ID && f.key.isID {
			f.record.ids = append(f.record.ids, found.Name)
		}
	}
}

func (f *field) number(value float64) fact.Fact {
	if f.key.isID {
		return fact.Fact{Kind: fact.ID, Name: fact.Fact{Number: value, High: value}.Value()}
	}
	found := fact.Fact{Kind: f.key.kind, Unit: f.key.unit, Number: math.Abs(value), High: math.Abs(value)}
	if f.key.inCents {
		found.Kind, found.Number, found.High = fact.Amount, found.Number/100, found.High/100
	}
	if found.Kind == "" {
		found.Kind, found.Unit = f.record.key.kind, f.record.key.unit
	}
	if found.Kind == "" {
		found.Kind = fact.Count
	}
	return found
}

func (f *field) factsOf(value string) []fact.Fact {
	if !strings.ContainsAny(value, "0123456789") {
		value = strings.ReplaceAll(value, "_", " ")
	}
	tokens := fact.Tokens(value)
	facts := fact.Scan(tokens)
	for i, found := range facts {
		switch {
		case found.Kind == fact.Count && found.Unit == "" && len(tokens) == 1:
			facts[i] = f.number(found.Number)
		case found.Kind == fact.Count && found.Unit == "":
			facts[i].Unit = "?" // part of a date, an address or a name, which nothing is compared with
		case found.Kind == fact.Time && len(tokens) >= 3:
			facts[i].Unit = "" // machines write the 24-hour clock
		}
	}
	return facts
}

// root is the outermost object around the record.
func (r *record) root() *record {
	root := r
	for at := r; at != nil; at = at.parent {
		if !at.list {
			root = at
		}
	}
	return root
}

// under says whether the record, or one around it, has a key with one of the terms.
func (r *record) under(wanted ...string) bool {
	for ; r != nil; r = r.parent {
		if r.key.terms.hasAny(wanted...) {
			return true
		}
	}
	return false
}
