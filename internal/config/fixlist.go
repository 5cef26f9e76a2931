package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"dialogeval/internal/fault"
)

// FixList weighs the rows of the fix list. The zero value gives the defaults.
type FixList struct {
	// By is the meta key that names a dialog's scenario.
	By string `yaml:"by,omitempty"`
	// Risk is the business risk of a fault, by its name.
	Risk map[string]float64 `yaml:"risk,omitempty"`
	// Reach is a scenario's share of real traffic, where that is not its share of the run.
	Reach map[string]float64 `yaml:"reach,omitempty"`
}

var riskBySeverity = map[string]float64{"critical": 20, "high": 5, "medium": 2, "low": 1}

// ScenarioKey is the meta key that names a dialog's scenario.
func (l FixList) ScenarioKey() string { return cmp.Or(l.By, "scenario") }

// RiskOf is the business risk of a fault.
func (l FixList) RiskOf(f fault.Fault) float64 {
	if risk, set := l.Risk[f.Name]; set {
		return risk
	}
	return riskBySeverity[f.Severity]
}

func (l FixList) validate(faults fault.List) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(l.Risk)) {
		if _, known := faults.ByName(name); !known {
			errs = append(errs, fmt.Errorf("fix_list.risk.%s: no such fault; want one of %s", name, strings.Join(faults.Names(), ", ")))
		}
		if risk := l.Risk[name]; risk < 0 || risk > 1e6 || math.IsNaN(risk) {
			errs = append(errs, fmt.Errorf("fix_list.risk.%s: %v is not between 0 and a million", name, risk))
		}
	}
	for _, scenario := range slices.Sorted(maps.Keys(l.Reach)) {
		errs = append(errs, share("fix_list.reach."+scenario, l.Reach[scenario]))
	}
	return errors.Join(errs...)
}
