package config

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"

	"dialogeval/internal/fault"
)

// Lesson is what a team's marks taught one check. `calibrate` writes it, and it holds no text.
type Lesson struct {
	// Fault is the first of its family. Rule names the rule whose proofs were marked, and is empty for a model's suspicions.
	Fault string `yaml:"fault"`
	Rule  string `yaml:"rule,omitempty"`

	// Cleared are hashes of wordings that are no such fault, and Confirmed of those that were one.
	Cleared   []string `yaml:"cleared,flow,omitempty"`
	Confirmed []string `yaml:"confirmed,flow,omitempty"`

	Correction `yaml:",inline"`

	// Missed are replies that had the fault and no finding, and Fine similar ones that did not have it.
	Missed []Exchange `yaml:"missed,omitempty"`
	Fine   []Exchange `yaml:"fine,omitempty"`
}

// Correction is the terms of a change to a suspicion's log-odds.
type Correction struct {
	Bias     float64            `yaml:"bias,omitempty"`
	Features map[string]Slope   `yaml:"features,flow,omitempty"`
	Examples []WeightedSentence `yaml:"examples,omitempty"`
}

// Slope weighs a feature's distance from its mean among the marks, so that leaving it out shifts nothing on average.
type Slope struct {
	Mean   float64 `yaml:"mean"`
	Weight float64 `yaml:"weight"`
}

// WeightedSentence is a marked claim. Its weight counts for a suspicion as far as their vectors are alike.
type WeightedSentence struct {
	Weight  float64 `yaml:"weight"`
	Encoder string  `yaml:"encoder"`
	Vector  Vector  `yaml:"vector"`
}

// Exchange is a reply and the user's message before it.
type Exchange struct {
	Encoder string `yaml:"encoder"`
	Reply   Vector `yaml:"reply"`
	Asked   Vector `yaml:"asked"`
}

// Vector is a direction, with a signed byte for each dimension. Its text is base64.
type Vector []byte

// MarshalText implements encoding.TextMarshaler.
func (v Vector) MarshalText() ([]byte, error) { return base64.StdEncoding.AppendEncode(nil, v), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Vector) UnmarshalText(text []byte) (err error) {
	if *v, err = base64.StdEncoding.AppendDecode(nil, text); err != nil {
		return fmt.Errorf("taught: a vector is damaged; run `calibrate` again: %w", err)
	}
	return nil
}

// A lesson of a rule that the config no longer has is no mistake: it finds nothing to apply to.
func validateLessons(lessons []Lesson) error {
	var errs []error
	seen := map[[2]string]bool{}
	for i, l := range lessons {
		sum := l.Bias
		for _, slope := range l.Features {
			sum += slope.Mean + slope.Weight
		}
		for _, e := range l.Examples {
			sum += e.Weight
		}
		switch kind := [2]string{l.Fault, l.Rule}; {
		case !fault.IsName(l.Fault):
			errs = append(errs, fmt.Errorf("taught, lesson %d: want the name of a fault", i+1))
		case seen[kind]:
			errs = append(errs, fmt.Errorf("taught, lesson %d: an earlier one has its fault and rule; give `calibrate` all the marks at once", i+1))
		case math.IsNaN(sum) || math.IsInf(sum, 0):
			errs = append(errs, fmt.Errorf("taught, lesson %d: a weight is no number", i+1))
		default:
			seen[kind] = true
		}
	}
	return errors.Join(errs...)
}
