// Package cue holds the English and Chinese phrase rules, to which a team can add its own.
package cue

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"dialogeval/internal/lang"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// Sure is the probability that a phrase gives its tag.
const Sure = 0.99

// declined is the most that a tag keeps beside a phrase that denies it.
const declined = 0.2

// exceptReach is how many bytes after a phrase can change its sense. A rant may run on with no mark.
const exceptReach = 16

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
	type lists struct{ Any, Except, Denied []string }
	builtIn, byLanguage := map[string]lists{}, lang.Load[map[string]lists]("cues.yaml")
	for _, language := range lang.Languages {
		for name, more := range byLanguage[language] {
			all := builtIn[name]
			builtIn[name] = lists{append(all.Any, more.Any...), append(all.Except, more.Except...), append(all.Denied, more.Denied...)}
		}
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
	clauses := clausesOf(said)
	for _, r := range s.rules {
		if r.speaker != role {
			continue
		}
		if p := r.probability(reading); *p > declined && slices.ContainsFunc(clauses, func(clause string) bool { return r.denied.Find(clause) != nil }) {
			*p = declined
		}
		if r.own.Find(said) != nil || slices.ContainsFunc(clauses, func(clause string) bool {
			at := r.any.Find(clause)
			return at != nil && r.except.Find(clause[:min(len(clause), at[1]+exceptReach)]) == nil
		}) {
			*r.probability(reading) = max(*r.probability(reading), Sure)
		}
	}
}
