package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// RealismRates names the rates of `simcheck`, in the order of its table.
var RealismRates = []string{"length", "very_short", "closing_punctuation", "politeness", "stock_phrases", "repeats", "bursts", "anger_without_swearing"}

// Simcheck is the `simcheck` section: what a simulator's log must show.
type Simcheck struct {
	// Levels are the target levels that the simulator claims to play.
	Levels []int `yaml:"levels,flow"`
	// MinStep is the rise in measured anger below which two levels count as the same.
	MinStep        float64 `yaml:"min_step"`
	MinCorrelation float64 `yaml:"min_correlation"`
	// Realism turns a rate from advice into a check.
	Realism map[string]RealismLimit `yaml:"realism,omitempty"`
}

// RealismLimit bounds a rate, or its distance from that of real users.
type RealismLimit struct {
	Min    *float64 `yaml:"min,omitempty" json:"min,omitempty"`
	Max    *float64 `yaml:"max,omitempty" json:"max,omitempty"`
	MaxGap *float64 `yaml:"max_gap,omitempty" json:"max_gap,omitempty"`
}

func defaultSimcheck() Simcheck {
	return Simcheck{Levels: []int{1, 2, 3, 4, 5}, MinStep: 0.1, MinCorrelation: 0.5}
}

func (s Simcheck) validate() error {
	errs := []error{share("simcheck.min_step", s.MinStep), share("simcheck.min_correlation", s.MinCorrelation)}
	if l := s.Levels; len(l) < 2 || !slices.IsSorted(l) || len(slices.Compact(slices.Clone(l))) != len(l) || l[0] < 0 || l[len(l)-1] > 5 {
		errs = append(errs, errors.New("simcheck.levels: want two or more rising levels from 0 to 5"))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Realism)) {
		key, limit := "simcheck.realism."+name, s.Realism[name]
		switch {
		case !slices.Contains(RealismRates, name):
			errs = append(errs, fmt.Errorf("%s: no such rate; want one of %s", key, strings.Join(RealismRates, ", ")))
		case limit == RealismLimit{}:
			errs = append(errs, fmt.Errorf("%s: want min, max or max_gap", key))
		case limit.Min != nil && limit.Max != nil && *limit.Min > *limit.Max:
			errs = append(errs, fmt.Errorf("%s: min is above max", key))
		}
		for _, bound := range []*float64{limit.Min, limit.Max, limit.MaxGap} {
			if bound != nil && name != "length" {
				errs = append(errs, share(key, *bound))
			}
		}
	}
	return errors.Join(errs...)
}
