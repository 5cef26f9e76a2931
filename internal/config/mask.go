package config

import "errors"

// Mask adjusts the masking of personal data. The zero value masks the built-in kinds.
type Mask struct {
	// Patterns are a team's own regular expressions. With a group, only the first group is masked.
	Patterns []string `yaml:"patterns,omitempty"`
	// Keep are regular expressions for what the built-in kinds must leave readable, such as a hotline.
	Keep []string `yaml:"keep,omitempty"`
	// SessionID applies every rule to the logged id of a dialog, and not just those for phone numbers and e-mail addresses.
	SessionID bool `yaml:"session_id,omitempty"`
}

func (m Mask) validate() error {
	return errors.Join(patterns("mask.patterns", m.Patterns), patterns("mask.keep", m.Keep))
}
