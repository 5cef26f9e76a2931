package lang

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Data holds each language's words, patterns and explanations.
//
//go:embed en zh
var Data embed.FS

// Languages are those that have a folder of data.
var Languages = []string{English, Chinese}

// Load reads one file of each language. The files are embedded and tested, so a mistake in one is a bug and panics.
func Load[T any](file string) map[string]T {
	loaded := map[string]T{}
	for _, language := range Languages {
		var parsed T
		content, err := Data.ReadFile(language + "/" + file)
		if err == nil {
			err = yaml.Unmarshal(content, &parsed)
		}
		if err != nil {
			panic(language + "/" + file + ": " + err.Error())
		}
		loaded[language] = parsed
	}
	return loaded
}

// lists are by file, language, name and group.
var lists = sync.OnceValue(func() map[string]map[string]map[string]map[string]string {
	all := map[string]map[string]map[string]map[string]string{}
	for _, file := range []string{"text", "values", "tools", "links", "checks"} {
		all[file] = Load[map[string]map[string]string](file + ".yaml")
	}
	return all
})

var patterns = sync.OnceValue(func() map[string]map[string][]string { return Load[map[string][]string]("patterns.yaml") })

// Pattern matches what any language's patterns of that name match. It is compiled on first use.
func Pattern(name string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		var alternatives []string
		for _, language := range Languages {
			alternatives = append(alternatives, patterns()[language][name]...)
		}
		if len(alternatives) == 0 {
			panic("patterns.yaml has no list " + name)
		}
		all := strings.Join(alternatives, ")|(?:")
		// Only a pattern that is anchored as a whole is spared a search from every place.
		if !slices.ContainsFunc(alternatives, func(s string) bool { return !strings.HasPrefix(s, "^") }) {
			return regexp.MustCompile("(?i)^(?:(?:" + all + "))")
		}
		return regexp.MustCompile("(?i)(?:" + all + ")")
	})
}

var explanations = sync.OnceValue(func() map[string]map[string]string { return Load[map[string]string]("explanations.yaml") })

// Say fills in a template, with English for a language that has none. The values are pairs of a slot and its text.
func Say(language, template string, values ...string) string {
	if explanations()[language] == nil {
		language = English
	}
	return strings.NewReplacer(values...).Replace(explanations()[language][template])
}
