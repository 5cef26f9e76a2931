package wire

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Lookup gives the values at a path such as data.items[0].text or *.custom.status, where * is each
// item of a list. A string comes as it is and any other value as JSON; null counts as absent.
func Lookup(document []byte, path string) (found []string) {
	for _, value := range valuesAt(document, path) {
		found = append(found, spell(value))
	}
	return found
}

func spell(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	spelt, _ := json.Marshal(value) // it was decoded from JSON
	return string(spelt)
}

func valuesAt(document []byte, path string) []any {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	var root any
	if decoder.Decode(&root) != nil {
		return nil
	}
	values := []any{root}
	for step := range strings.FieldsFuncSeq(strings.TrimPrefix(path, "$"), func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		var next []any
		for _, value := range values {
			next = append(next, children(value, step)...)
		}
		values = next
	}
	return slices.DeleteFunc(values, func(value any) bool { return value == nil })
}

func children(value any, step string) []any {
	switch v := value.(type) {
	case map[string]any:
		return []any{v[step]}
	case []any:
		if step == "*" {
			return v
		}
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(v) {
			return v[i : i+1]
		}
	}
	return nil
}
