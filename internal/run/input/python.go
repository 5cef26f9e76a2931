package input

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	pythonStart = regexp.MustCompile(`^[\[({\s]+'`)
	// NumPy prints a list of objects without commas.
	pythonToken = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b(?:True|False|None|nan)\b|,?\)|\(|\}\s+\{`)
	jsonFor     = map[string]string{"True": "true", "False": "false", "None": "null", "nan": "null", "(": "[", ")": "]", ",)": "]"}
)

// pythonToJSON respells what Python prints for lists and dictionaries, as pandas does in a CSV cell. Any other object stays invalid.
func pythonToJSON(text string) []byte {
	return []byte(pythonToken.ReplaceAllStringFunc(text, func(token string) string {
		switch token[0] {
		case '}':
			return "},{"
		case '\'', '"':
			var plain strings.Builder
			for rest := token[1 : len(token)-1]; rest != ""; {
				r, _, tail, err := strconv.UnquoteChar(rest, token[0])
				if err != nil {
					return token
				}
				plain.WriteRune(r)
				rest = tail
			}
			return asJSON(plain.String())
		}
		return jsonFor[token]
	}))
}
