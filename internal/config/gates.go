package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Gates are the suites of quality_gates, by name.
type Gates map[string]Suite

// Suite is a set of limits that must all hold. The gate checks the names of the metrics.
type Suite struct {
	Enabled *bool `yaml:"enabled,omitempty"`
	// Schedule is for the user's CI, and has no effect here.
	Schedule string `yaml:"schedule,omitempty"`
	// Cases is the least number of dialogs that were checked for each metric.
	Cases   int              `yaml:"cases,omitempty"`
	Metrics map[string]Limit `yaml:"metrics,omitempty"`
}

// Limit bounds one metric. Both bounds are inclusive.
type Limit struct {
	Min *float64 `yaml:"min,omitempty"`
	Max *float64 `yaml:"max,omitempty"`
	// Cases is the least number of cases behind the metric's value. It stands in for the suite's.
	Cases int `yaml:"cases,omitempty"`
	// Rare skips the limit on a run that gave the metric nothing to look at.
	Rare bool `yaml:"rare,omitempty"`
}

// On says whether the suite is to be checked.
func (s Suite) On() bool { return s.Enabled == nil || *s.Enabled }

func (g Gates) validate() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(g)) {
		suite, key := g[name], "quality_gates."+name
		if suite.Cases < 0 {
			errs = append(errs, fmt.Errorf("%s.cases: %d is below 0", key, suite.Cases))
		}
		for _, metric := range slices.Sorted(maps.Keys(suite.Metrics)) {
			if err := suite.Metrics[metric].validate(); err != nil {
				errs = append(errs, fmt.Errorf("%s.metrics.%s: %w", key, metric, err))
			}
		}
	}
	return errors.Join(errs...)
}

func (l Limit) validate() error {
	notFinite := func(bound *float64) bool { return bound != nil && (math.IsNaN(*bound) || math.IsInf(*bound, 0)) }
	switch {
	case l.Min == nil && l.Max == nil:
		return errors.New("want min, max or both")
	case notFinite(l.Min) || notFinite(l.Max):
		return errors.New("want a finite number")
	case l.Min != nil && l.Max != nil && *l.Min > *l.Max:
		return fmt.Errorf("min %v is above max %v", *l.Min, *l.Max)
	case l.Cases < 0:
		return fmt.Errorf("cases %d is below 0", l.Cases)
	case l.Rare && l.Cases > 0:
		return errors.New("want rare or cases, not both")
	}
	return nil
}
