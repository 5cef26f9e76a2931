package config

import (
	"errors"
	"fmt"
)

// Run is the `run` section: how `score` works through the logs. No row depends on it.
type Run struct {
	// MaxRejectedShare is the share of rejected records above which `score` fails.
	MaxRejectedShare *float64 `yaml:"max_rejected_share,omitempty"`
	// WindowMessages is how many messages are scored at once and saved as one part.
	WindowMessages int `yaml:"window_messages"`
}

// RejectedLimit is the share of so many records that may be rejected. The
// default is lenient with a small log, where one record is already a large share.
func (r Run) RejectedLimit(records int) float64 {
	switch {
	case r.MaxRejectedShare != nil:
		return *r.MaxRejectedShare
	case records < 100:
		return 0.5
	}
	return 0.05
}

func defaultRun() Run { return Run{WindowMessages: 4096} }

func (r Run) validate() error {
	err := share("run.max_rejected_share", r.RejectedLimit(0))
	if r.WindowMessages < 1 {
		err = errors.Join(err, fmt.Errorf("run.window_messages: %d is below 1", r.WindowMessages))
	}
	return err
}
