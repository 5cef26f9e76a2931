package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/fault"
)

// Scoring is the part of the config on which a dialog's result depends.
type Scoring struct {
	Weights Weights `yaml:"weights"`
	// Encoder is a folder with a team's own ONNX embedding model, for the classic method.
	Encoder string           `yaml:"encoder,omitempty"`
	Anger   Anger            `yaml:"anger"`
	Flags   Flags            `yaml:"flags"`
	Checks  map[string]Check `yaml:"checks,omitempty"`
	// Taught is a list, so that a later file replaces it whole.
	Taught []Lesson `yaml:"taught,omitempty"`
	// CallsLogged says that the log shows every tool call, so that an action with none did not happen.
	CallsLogged bool `yaml:"calls_logged,omitempty"`
	// Cues adds a team's own patterns to the built-in phrase lists, by list name.
	Cues map[string][]string `yaml:"cues,omitempty"`
	// Rules are written in flow style, for the reason that layer gives.
	Rules Rules `yaml:"rules,omitempty,flow"`
}

// Weights mix a reply's two measures into its score. They are scaled to sum to 1.
type Weights struct {
	Coherence   float64 `yaml:"coherence"`
	Consistency float64 `yaml:"consistency"`
}

// Mix gives the score of two measures.
func (w Weights) Mix(coherence, consistency float64) float64 {
	return (w.Coherence*coherence + w.Consistency*consistency) / (w.Coherence + w.Consistency)
}

// Anger turns the continuous score into a level.
type Anger struct {
	// Cuts are the scores at which levels 1 to 5 begin.
	Cuts []float64 `yaml:"cuts,flow"`
}

// Flags are the scores from which a user's message is flagged.
type Flags struct {
	Handoff float64 `yaml:"handoff"`
	Threat  float64 `yaml:"threat"`
	Risk    float64 `yaml:"risk"`
}

// Check tunes the check of one fault.
type Check struct {
	Enabled *bool `yaml:"enabled,omitempty"`
	// Threshold is the confidence from which a finding is reported.
	Threshold *float64 `yaml:"threshold,omitempty"`
	// Phrases are patterns that make a reply a case of this fault; Except, patterns that excuse it.
	Phrases []string `yaml:"phrases,omitempty"`
	Except  []string `yaml:"except,omitempty"`
}

// Enabled says whether the check of a fault is switched on.
func (s Scoring) Enabled(name string) bool {
	on := s.Checks[name].Enabled
	return on == nil || *on
}

// Threshold is the confidence from which the check of a fault reports.
func (s Scoring) Threshold(name string) float64 {
	if t := cmp.Or(s.Checks[name].Threshold, s.Rules[name].Threshold); t != nil {
		return *t
	}
	return fault.Threshold(name)
}

// YAML is the text that Parse reads back to the same scoring settings.
func (s Scoring) YAML() []byte {
	text, err := yaml.Marshal(s)
	if err != nil {
		panic(err) // plain data always marshals
	}
	return text
}

func defaultScoring() Scoring {
	return Scoring{
		Weights: Weights{Coherence: 0.6, Consistency: 0.4},
		Anger:   Anger{Cuts: []float64{0.5, 1.5, 2.5, 3.5, 4.3}},
		Flags:   Flags{Handoff: 0.5, Threat: 0.5, Risk: 0.5},
	}
}

func (s Scoring) validate() error {
	errs, faults := []error{s.Rules.validate(), validateLessons(s.Taught)}, s.Faults()
	if w := s.Weights; !(w.Coherence >= 0 && w.Consistency >= 0 && w.Coherence+w.Consistency > 0) {
		errs = append(errs, errors.New("weights: want no negative weight, and one above 0"))
	}
	if len(s.Anger.Cuts) != 5 || !slices.IsSorted(s.Anger.Cuts) {
		errs = append(errs, errors.New("anger.cuts: want five rising scores, where levels 1 to 5 begin"))
	}
	errs = append(errs, share("flags.handoff", s.Flags.Handoff), share("flags.threat", s.Flags.Threat), share("flags.risk", s.Flags.Risk))
	for _, name := range slices.Sorted(maps.Keys(s.Checks)) {
		key := "checks." + name
		if _, known := faults.ByName(name); !known {
			errs = append(errs, fmt.Errorf("%s: no such check; want one of %s", key, strings.Join(faults.Names(), ", ")))
		}
		if _, isRule := s.Rules[name]; isRule && len(s.Checks[name].Phrases) > 0 {
			errs = append(errs, fmt.Errorf("%s.phrases: a rule takes its pattern as rules.%s.pattern", key, name))
		}
		errs = append(errs, share(key+".threshold", s.Threshold(name)),
			patterns(key+".phrases", s.Checks[name].Phrases), patterns(key+".except", s.Checks[name].Except))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Cues)) {
		errs = append(errs, patterns("cues."+name, s.Cues[name]))
	}
	return errors.Join(errs...)
}

func share(key string, value float64) error {
	if value >= 0 && value <= 1 {
		return nil
	}
	return fmt.Errorf("%s: %v is not between 0 and 1", key, value)
}

func patterns(key string, list []string) error {
	for i, text := range list {
		if err := pattern(fmt.Sprintf("%s, pattern %d", key, i+1), text); err != nil {
			return err
		}
	}
	return nil
}

func pattern(key, text string) error {
	err := compiles(key, text)
	if err == nil && regexp.MustCompile(text).MatchString("") {
		return fmt.Errorf("%s: %q matches every text", key, text)
	}
	return err
}

func compiles(key, text string) error {
	if _, err := regexp.Compile(text); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}
