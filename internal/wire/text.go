package wire

import (
	"slices"
	"strings"
)

// textOf gives what a customer would read of a decoded content: a string, or a list of typed parts.
func textOf(content any) string {
	switch c := content.(type) {
	case string:
		return c
	case []any:
		var texts []string
		for _, part := range c {
			if text := textOf(part); text != "" {
				texts = append(texts, text)
			}
		}
		return strings.Join(texts, "\n")
	case map[string]any:
		kind, _ := c["type"].(string)
		if c["thought"] == true || strings.Contains(kind, "thinking") || strings.Contains(kind, "reasoning") {
			return ""
		}
		return textOf([]any{c["text"], c["refusal"]})
	}
	return ""
}

// TextAt gives the texts at a path, as Lookup does, but reads a list of parts as one text. It is nil if the path leads nowhere.
func TextAt(document []byte, path string) (texts []string) {
	for _, value := range valuesAt(document, path) {
		if isContent(value) {
			texts = append(texts, textOf(value))
		} else {
			texts = append(texts, spell(value))
		}
	}
	return texts
}

func isContent(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) == 0 || slices.ContainsFunc(v, isContent)
	case map[string]any:
		return v["type"] != nil || v["text"] != nil
	}
	_, isString := value.(string)
	return isString
}
