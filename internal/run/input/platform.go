package input

import (
	_ "embed"
	"maps"
	"reflect"
	"slices"

	"dialogeval/internal/config"
)

//go:embed platforms.yaml
var platformsFile []byte

// platform is a mapping that applies by itself to the records that meet any of its conditions.
type platform struct {
	Name  string
	When  []condition
	Input config.Input
}

var platforms = mustDecode[[]platform](platformsFile)

// under gives the platform's mapping with the user's laid over it.
func (f platform) under(user config.Input) config.Input {
	c := user
	own, fields := reflect.ValueOf(f.Input.Fields), reflect.ValueOf(&c.Fields).Elem()
	for i := range fields.NumField() {
		if fields.Field(i).Len() == 0 {
			fields.Field(i).Set(own.Field(i))
		}
	}
	c.Roles = map[string]string{}
	for _, roles := range []map[string]string{f.Input.Roles, user.Roles} {
		for _, word := range slices.Sorted(maps.Keys(roles)) {
			c.Roles[foldWord(word)] = roles[word]
		}
	}
	if len(user.Fields.Latency) == 0 {
		c.LatencyUnit = f.Input.LatencyUnit
	}
	c.Skip, c.Speakers = slices.Concat(user.Skip, f.Input.Skip), slices.Concat(user.Speakers, f.Input.Speakers)
	c.HTML = user.HTML || f.Input.HTML
	return c
}

// dialect gives the parser of the platform that wrote a record, or p. A user who says where the texts are has the last word.
func (p *parser) dialect(o object) *parser {
	f := p.mapped
	if p.platform != "" || len(f.Messages)+len(f.Role)+len(f.Text)+len(f.Question)+len(f.Response) > 0 {
		return p
	}
	for i := range platforms {
		if slices.ContainsFunc(platforms[i].When, func(c condition) bool { return c.holds(o, object{}) }) {
			return p.parserOf(platforms[i].Name)
		}
	}
	return p
}

func (p *parser) parserOf(name string) *parser {
	if p.dialects[name] == nil {
		f := platforms[slices.IndexFunc(platforms, func(f platform) bool { return f.Name == name })]
		q := newParser(f.under(p.config), p.warn)
		q.platform, q.mapped, p.dialects[name] = name, p.mapped, q
	}
	return p.dialects[name]
}

// isPlatformHeader says whether a table has all the columns, three at least, by which some platform is known.
func isPlatformHeader(columns object) bool {
	fits := func(c condition) bool {
		return len(c) > 2 && !slices.ContainsFunc(c, func(t term) bool { return columns.mayHave(t.path) == (t.values[0] == "") })
	}
	return slices.ContainsFunc(platforms, func(f platform) bool { return slices.ContainsFunc(f.When, fits) })
}
