package config

import (
	"cmp"
	"errors"
	"fmt"
)

// Coverage is the `coverage` section: how much of a log may be missing from a gate's verdict.
type Coverage struct {
	MaxRejectedShare   *float64 `yaml:"max_rejected_share,omitempty"`
	MaxUnansweredShare *float64 `yaml:"max_unanswered_share,omitempty"`
	MaxUncheckedShare  *float64 `yaml:"max_unchecked_share,omitempty"`
	MaxSkippedFiles    int      `yaml:"max_skipped_files,omitempty"`
}

// CoverageLimits are the shares of records or dialogs above which a gate fails.
type CoverageLimits struct {
	Rejected   float64 `json:"rejected"`
	Unanswered float64 `json:"unanswered"`
	Unchecked  float64 `json:"unchecked"`
}

// CoverageLimits fills in the defaults. Unlike `score`, a gate is no more lenient with a small log.
func (c Config) CoverageLimits() CoverageLimits {
	return CoverageLimits{
		Rejected:   *cmp.Or(c.Coverage.MaxRejectedShare, c.Run.MaxRejectedShare, new(0.05)),
		Unanswered: *cmp.Or(c.Coverage.MaxUnansweredShare, new(0.05)),
		Unchecked:  *cmp.Or(c.Coverage.MaxUncheckedShare, new(0.1)),
	}
}

func (c Coverage) validate() error {
	if c.MaxSkippedFiles < 0 {
		return fmt.Errorf("coverage.max_skipped_files: %d is below 0", c.MaxSkippedFiles)
	}
	limits := Config{Coverage: c}.CoverageLimits()
	return errors.Join(
		share("coverage.max_rejected_share", limits.Rejected),
		share("coverage.max_unanswered_share", limits.Unanswered),
		share("coverage.max_unchecked_share", limits.Unchecked),
	)
}
