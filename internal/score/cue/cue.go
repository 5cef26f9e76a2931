// Package cue holds the English and Chinese phrase rules, to which a team can add its own.
package cue

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/width"

	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// BuiltIn is the text of the built-in rules.
//
//go:embed cues.yaml
var BuiltIn []byte

// Sure is the probability that a phrase gives its tag.
const Sure = 0.99

// declined is the most that a tag keeps beside a phrase that denies it.
const declined = 0.2

// Patterns match a text if any one does, in any letter case. The zero value matches nothing.
type Patterns struct{ any *regexp.Regexp }

// Compile joins patterns that the config has validated.
func Compile(patterns []string) Patterns {
	if len(patterns) == 0 {
		return Patterns{}
	}
	return Patterns{regexp.MustCompile("(?i)(?:" + strings.Join(patterns, ")|(?:") + ")")}
}

// Find gives the byte offsets of the first match, or nil.
func (p Patterns) Find(s string) []int {
	if p.any == nil {
		return nil
	}
	return p.any.FindStringIndex(s)
}

// Set holds the rules of each tag that has some.
type Set struct{ rules []rule }

type rule struct {
	speaker                  dialog.Role
	probability              func(*tagger.Reading) *float64
	any, except, denied, own Patterns
}

// New adds a team's patterns, by the name of their tag, to the built-in ones.
func New(own map[string][]string) (*Set, error) {
	var builtIn map[string]struct{ Any, Except, Denied []string }
	if err := yaml.Unmarshal(BuiltIn, &builtIn); err != nil {
		return nil, err
	}
	names := slices.Concat(tagger.RiskNames[:], tagger.TagNames[:tagger.Rude])
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("cues.%s: no such list; want one of %s", name, strings.Join(names, ", "))
		}
	}
	set := &Set{}
	for i, name := range names {
		r := rule{dialog.User, func(m *tagger.Reading) *float64 { return &m.Risks[i] },
			Compile(builtIn[name].Any), Compile(builtIn[name].Except), Compile(builtIn[name].Denied), Compile(own[name])}
		if tag := tagger.Tag(i - len(tagger.RiskNames)); tag >= 0 {
			r.speaker, r.probability = tag.Speaker(), func(m *tagger.Reading) *float64 { return &m.Tags[tag] }
		}
		if len(builtIn[name].Any)+len(own[name]) > 0 {
			set.rules = append(set.rules, r)
		}
	}
	return set, nil
}

// Apply settles the tags of a message whose phrases it has.
func (s *Set) Apply(role dialog.Role, reading *tagger.Reading) {
	said := reading.Text
	clauses := strings.FieldsFunc(strings.ReplaceAll(width.Fold.String(said), "’", "'"), func(r rune) bool { return strings.ContainsRune(".,!?;。\n", r) })
	for _, r := range s.rules {
		if r.speaker != role {
			continue
		}
		if p := r.probability(reading); *p > declined && slices.ContainsFunc(clauses, func(clause string) bool { return r.denied.Find(clause) != nil }) {
			*p = declined
		}
		if r.own.Find(said) != nil || slices.ContainsFunc(clauses, func(clause string) bool {
			return r.any.Find(strings.TrimSpace(clause)) != nil && r.except.Find(clause) == nil
		}) {
			*r.probability(reading) = max(*r.probability(reading), Sure)
		}
	}
}
