package input

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// object is a record or a part of one. Its values are those of JSON, with json.Number for numbers.
type object struct {
	raw    map[string]any
	folded map[string]any
}

// asObject gives an empty object for any other kind of value.
func asObject(value any) object {
	raw, _ := value.(map[string]any)
	o := object{raw: raw, folded: make(map[string]any, len(raw))}
	var spelling map[string]string
	for key, v := range raw {
		name := fold(key)
		if _, clash := o.folded[name]; clash && spelling == nil {
			spelling = firstSpellings(raw)
		}
		o.folded[name] = v
	}
	for name, key := range spelling {
		o.folded[name] = raw[key]
	}
	return o
}

// firstSpellings picks among keys that fold alike, such as id and _id, the shortest and then the lowest in case.
func firstSpellings(raw map[string]any) map[string]string {
	spelling := map[string]string{}
	for key := range raw {
		old, ok := spelling[fold(key)]
		if !ok || len(key) < len(old) || len(key) == len(old) && key > old {
			spelling[fold(key)] = key
		}
	}
	return spelling
}

// fold makes "Session ID", "session_id" and "sessionId" one name.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			if narrow := width.LookupRune(r).Folded(); narrow != 0 {
				r = narrow
			}
		}
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// field is the folded names, best first, under which a value may stand. A name with dots is also tried as a path.
type field []string

func names(list ...string) field {
	f := make(field, len(list))
	for i, name := range list {
		f[i] = fold(name)
	}
	return f
}

// lookup finds one folded name or path.
func (o object) lookup(name string) (any, bool) {
	if value, ok := o.folded[name]; ok {
		return value, true
	}
	for i := range len(name) {
		if name[i] != '.' {
			continue
		}
		if inner, ok := o.folded[name[:i]]; ok {
			if value, ok := descend(embedded(inner), name[i+1:]); ok {
				return value, true
			}
		}
	}
	return nil, false
}

func descend(value any, path string) (any, bool) {
	list, isList := value.([]any)
	if !isList {
		return asObject(value).lookup(path)
	}
	head, rest, more := strings.Cut(path, ".")
	i, err := strconv.Atoi(head)
	switch {
	case head == "*" && !more:
		return list, true
	case head == "*":
		return gather(list, rest)
	case err != nil || i < 0 || i >= len(list):
		return nil, false
	case more:
		return descend(embedded(list[i]), rest)
	}
	return list[i], true
}

// gather follows a path from each entry of a list, and makes one flat list of what it finds.
func gather(list []any, path string) (any, bool) {
	var all []any
	for _, entry := range list {
		if value, _ := descend(embedded(entry), path); value != nil && value != "" {
			all = append(all, listOrOne(value)...)
		}
	}
	if all == nil {
		return nil, false
	}
	return all, true
}

func listOrOne(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// isSet is false for null and for an empty text, list or object.
func isSet(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) > 0
	case map[string]any:
		return len(v) > 0
	}
	return value != nil && value != ""
}

// has says whether the field is there, though perhaps empty.
func (o object) has(f ...string) bool {
	for _, name := range f {
		if _, ok := o.lookup(name); ok {
			return true
		}
	}
	return false
}

// mayHave is has for a table's header, whose cells may hold JSON in which a path goes on.
func (o object) mayHave(f ...string) bool {
	return o.has(f...) || slices.ContainsFunc(f, func(path string) bool {
		column, _, _ := strings.Cut(path, ".")
		value, ok := o.folded[column]
		return ok && value == nil
	})
}

// get gives the first value that is neither null nor empty. Names must be folded.
func (o object) get(f ...string) any {
	for _, name := range f {
		if value, _ := o.lookup(name); value != nil && value != "" {
			return value
		}
	}
	return nil
}

func (o object) text(f ...string) string { return asText(o.get(f...)) }

// label is text without the spaces around it, for ids and names.
func (o object) label(f ...string) string { return strings.TrimSpace(o.text(f...)) }

func (o object) object(f ...string) object { return asObject(embedded(o.get(f...))) }

func (o object) list(f ...string) []any {
	list, _ := embedded(o.get(f...)).([]any)
	return list
}

// all joins the values under each of the names into one list.
func (o object) all(f ...string) []any {
	var list []any
	for _, name := range f {
		list = append(list, listOrOne(embedded(o.get(name)))...)
	}
	return list
}

// embedded opens JSON, or Python's print of the same, that was stored in a string, once or twice over. Any other value comes back as it is.
func embedded(value any) any {
	inner := value
	for range 2 {
		s, ok := inner.(string)
		if s = strings.TrimSpace(s); !ok || s == "" || !strings.Contains(`{["`, s[:1]) {
			return value
		}
		var err error
		if inner, err = decodeJSON([]byte(s)); err != nil && pythonStart.MatchString(s) {
			inner, err = decodeJSON(pythonToJSON(s))
		}
		if err != nil || nestsDeeper(inner, maxNesting) {
			return value
		}
		if isNested(inner) {
			return inner
		}
	}
	return value
}

func isNested(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return true
	}
	return false
}

// asText gives a string as it is, null as nothing, and any other value as JSON.
func asText(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case json.Number:
		return string(v)
	}
	return asJSON(value)
}

func asJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // decoded values always encode
	return strings.TrimSuffix(out.String(), "\n")
}

func asNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

// isBlank knows the words that exports write for a missing value. It is not for a message's text.
func isBlank(text string) bool {
	switch strings.ToLower(text) {
	case "", "null", "none", "nan", "nat", "na", "n/a", "#n/a", `\n`, "-":
		return true
	}
	return false
}
