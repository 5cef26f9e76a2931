package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// decodeJSON keeps numbers as they are written, so that a 19-digit id survives.
func decodeJSON(text []byte) (any, error) {
	if !utf8.Valid(text) {
		return nil, errNotUTF8
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	err := decoder.Decode(&value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if mended := withoutNaN(text); !bytes.Equal(mended, text) {
			return decodeJSON(mended)
		}
		return nil, fmt.Errorf("invalid JSON at byte %d of the record", syntax.Offset)
	} else if err != nil {
		return nil, errCut
	}
	if end := decoder.InputOffset(); len(bytes.TrimSpace(text[end:])) > 0 {
		return nil, fmt.Errorf("invalid JSON: more follows the record at byte %d", end)
	}
	return value, nil
}

var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\bNaN\b|-?\bInfinity\b`)

// withoutNaN makes null of what Python writes for a missing number.
func withoutNaN(text []byte) []byte {
	if !bytes.Contains(text, []byte("NaN")) && !bytes.Contains(text, []byte("Infinity")) {
		return text
	}
	return stringOrNaN.ReplaceAllFunc(text, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		return []byte("null")
	})
}

func decodeLine(line []byte, encoding string) (any, error) {
	if len(line) > maxRecordBytes {
		return nil, errTooLarge
	}
	decoder, err := textDecoder(encoding)
	if err == nil {
		line, _, err = transform.Bytes(decoder, line)
	}
	if err != nil {
		return nil, err
	}
	value, err := decodeJSON(line)
	if err == nil && nestsDeeper(value, maxNesting) {
		return nil, errTooDeep
	}
	return value, err
}

func nestsDeeper(value any, levels int) bool {
	switch v := value.(type) {
	case []any:
		for _, inner := range v {
			if levels == 0 || nestsDeeper(inner, levels-1) {
				return true
			}
		}
	case map[string]any:
		for _, inner := range v {
			if levels == 0 || nestsDeeper(inner, levels-1) {
				return true
			}
		}
	}
	return false
}
