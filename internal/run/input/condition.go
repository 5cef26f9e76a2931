package input

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/config"
)

// condition is a config.Condition with its names folded.
type condition []term

type term struct {
	path   string
	values []string
}

func newCondition(c config.Condition) condition {
	var terms condition
	for path, values := range c {
		if len(values) == 0 {
			values = config.OneOrMore{""}
		}
		terms = append(terms, term{fold(path), values})
	}
	// A path may have to open JSON in a string, so plain names go first.
	slices.SortFunc(terms, func(a, b term) int {
		return cmp.Or(strings.Count(a.path, ".")-strings.Count(b.path, "."), strings.Compare(a.path, b.path))
	})
	return terms
}

func newConditions(list []config.Condition) []condition {
	conditions := make([]condition, len(list))
	for i, c := range list {
		conditions[i] = newCondition(c)
	}
	return conditions
}

// UnmarshalYAML reads a condition as the config does.
func (c *condition) UnmarshalYAML(node *yaml.Node) error {
	var written config.Condition
	err := node.Decode(&written)
	*c = newCondition(written)
	return err
}

// holds looks for a field in the row, and then in the record that lists the row.
func (c condition) holds(row, record object) bool {
	valueAt := func(path string) any {
		value, ok := row.lookup(path)
		if !ok {
			value, _ = record.lookup(path)
		}
		return value
	}
	for _, t := range c {
		value := valueAt(t.path)
		wanted, anyWanted := false, false
		for _, pattern := range t.values {
			pattern, negated := strings.CutPrefix(pattern, "!")
			if path, ok := strings.CutPrefix(pattern, "$"); ok {
				pattern = cmp.Or(asText(valueAt(fold(path))), "\x00") // which nothing equals
			}
			found := matches(value, pattern)
			if negated && found {
				return false
			}
			wanted, anyWanted = wanted || found, anyWanted || !negated
		}
		if anyWanted && !wanted {
			return false
		}
	}
	return true
}

// matches is true for a list if it is for any entry.
func matches(value any, pattern string) bool {
	if pattern == "" || pattern == "*" {
		return isSet(value) == (pattern == "*")
	} else if !isSet(value) {
		return false
	}
	prefix, open := strings.CutSuffix(pattern, "*")
	return slices.ContainsFunc(listOrOne(value), func(entry any) bool {
		if isNested(entry) {
			return false
		} else if open {
			return strings.HasPrefix(fold(asText(entry)), fold(prefix))
		} else if pattern == "true" || pattern == "false" { // which a table may spell as t, 1 or yes
			return isYes(entry) == (pattern == "true")
		}
		return foldWord(asText(entry)) == foldWord(pattern)
	})
}

// skips says whether the config's filters leave a row out.
func (p *parser) skips(row object) bool {
	return !p.only.holds(row, p.record) || slices.ContainsFunc(p.skip, func(c condition) bool { return c.holds(row, p.record) })
}
