// Package cases reads the library of test cases and picks the ones to play.
package cases

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/mood"
)

// The right ends of a case.
const (
	Solve   = "solve"
	Handoff = "handoff"
)

// Case is a story that a user plays, a fixed script, or a variant of another case.
type Case struct {
	ID string `yaml:"id"`
	// Like names the case of which this is a variant. A variant sets only the product and the channel.
	Like    string `yaml:"like,omitempty"`
	Product string `yaml:"product,omitempty"`
	Channel string `yaml:"channel,omitempty"`

	Scenario string `yaml:"scenario,omitempty"`
	Lang     string `yaml:"lang,omitempty"`
	Expect   string `yaml:"expect,omitempty"`
	// ExpectNo names a fault that the dialog must not have, or is "any". The gate checks it.
	ExpectNo string `yaml:"expect_no,omitempty"`
	// AsksForPerson is the turn, counted from 1, from which the user wants a person and nothing else.
	AsksForPerson int `yaml:"asks_for_person,omitempty"`
	// Only limits the values that the array may give to a dimension.
	Only map[string]List `yaml:"only,omitempty"`

	Facts  []Fact `yaml:"facts,omitempty"`
	Steps  []Step `yaml:"steps,omitempty"`
	Script []Line `yaml:"script,omitempty"`
}

// Fact is something that the user knows and the bot needs.
type Fact struct {
	// Name is what the user calls it.
	Name string `yaml:"name"`
	// Value has a random digit for each #.
	Value string `yaml:"value"`
	// Asked matches a reply that asks for it.
	Asked string `yaml:"asked"`
}

// Step is one request, and the milestone that meets it.
type Step struct {
	// Say are wordings of the request. Demand are wordings in a few words, for when the user has to repeat it.
	Say     List             `yaml:"say"`
	Demand  List             `yaml:"demand,omitempty"`
	Reached config.Milestone `yaml:"reached,omitempty"`
	// Complexity is the least complexity at which the step is played.
	Complexity int `yaml:"complexity,omitempty"`
	// Erupts keeps the user at level 1 until this step, where the intensity sets in.
	Erupts bool `yaml:"erupts,omitempty"`
}

// Line is one message of a script, sent as it is written.
type Line struct {
	Say     string           `yaml:"say"`
	Level   int              `yaml:"level"`
	Reached config.Milestone `yaml:"reached,omitempty"`
}

// List is a list of strings, which may be written as one string.
type List []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*l = List{node.Value}
		return nil
	}
	return node.Decode((*[]string)(l))
}

var slot = regexp.MustCompile(`\{[a-z_]+\}`)

func (c Case) validate() error {
	switch {
	case c.Lang != "en" && c.Lang != "zh":
		return errors.New("lang: want en or zh")
	case c.Expect != Solve && c.Expect != Handoff:
		return errors.New("expect: want solve or handoff")
	case (len(c.Steps) == 0) == (len(c.Script) == 0):
		return errors.New("want either steps or a script")
	case c.AsksForPerson < 0, c.AsksForPerson > 0 && c.Expect != Handoff:
		return errors.New("asks_for_person: want a turn from 1, in a case with expect: handoff")
	case len(c.Steps) > 0 && c.Steps[0].Complexity > 1:
		return errors.New("step 1 is played at every complexity, so it takes none")
	}
	errs := []error{checkDimensions(c.Only, "only")}
	for i, fact := range c.Facts {
		key := fmt.Sprintf("fact %d", i+1)
		if fact.Name == "" || fact.Value == "" || fact.Asked == "" {
			errs = append(errs, fmt.Errorf("%s: want a name, a value and the pattern asked", key))
		}
		errs = append(errs, config.Milestone{Pattern: fact.Asked}.Validate(key))
	}
	for i, step := range c.Steps {
		key := fmt.Sprintf("step %d", i+1)
		switch {
		case len(step.Say) == 0:
			errs = append(errs, fmt.Errorf("%s has nothing to say", key))
		case step.Reached == config.Milestone{} && c.Expect == Solve:
			errs = append(errs, fmt.Errorf("%s: reached: want a pattern, a path or a command", key))
		case step.Complexity < 0 || step.Complexity > 3:
			errs = append(errs, fmt.Errorf("%s: complexity: want 1 to 3", key))
		}
		errs = append(errs, step.Reached.Validate(key), c.checkWording(key, slices.Concat(step.Say, step.Demand)...))
	}
	for i, line := range c.Script {
		key := fmt.Sprintf("script line %d", i+1)
		if line.Level < mood.Lowest || line.Level > mood.Highest {
			errs = append(errs, fmt.Errorf("%s: level: want 1 to 5", key))
		}
		errs = append(errs, line.Reached.Validate(key), c.checkWording(key, line.Say))
	}
	return errors.Join(errs...)
}

func (c Case) checkWording(key string, wordings ...string) error {
	for _, wording := range wordings {
		if strings.TrimSpace(wording) == "" {
			return fmt.Errorf("%s has an empty wording", key)
		}
		if left := slot.FindString(c.Fill(wording)); left != "" {
			return fmt.Errorf("%s: %s has no value; a wording may use the case's {product} and {channel}", key, left)
		}
	}
	return nil
}

// Fill puts the case's product and channel into a wording.
func (c Case) Fill(wording string) string {
	var pairs []string
	if c.Product != "" {
		pairs = append(pairs, "{product}", c.Product)
	}
	if c.Channel != "" {
		pairs = append(pairs, "{channel}", c.Channel)
	}
	return strings.NewReplacer(pairs...).Replace(wording)
}
