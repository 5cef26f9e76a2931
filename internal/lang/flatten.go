package lang

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Flatten spells a JSON record as plain "key: value" phrases, in their order. Other text stays as it is.
func Flatten(s string) string {
	if !json.Valid([]byte(s)) {
		return strings.TrimSpace(s)
	}
	var out strings.Builder
	decoder := json.NewDecoder(strings.NewReader(s))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if _, isBracket := token.(json.Delim); isBracket {
			continue
		}
		if token == nil {
			token = "none"
		}
		word, end := fmt.Sprint(token), ", "
		if strings.HasPrefix(strings.TrimSpace(s[decoder.InputOffset():]), ":") {
			end = ": "
		}
		out.WriteString(strings.ReplaceAll(word, "_", " ") + end)
	}
	return strings.Trim(out.String(), ",: ")
}
