package config

import (
	"errors"
	"time"
)

// Review is the `review` section: how the chat server that gives a second opinion is asked.
type Review struct {
	Endpoint `yaml:",inline"`
	Timeout  time.Duration `yaml:"timeout"`
	// ContextChars bounds how much of a dialog one call shows.
	ContextChars int `yaml:"context_chars"`
}

func defaultReview() Review {
	return Review{Endpoint: Endpoint{KeyEnv: "DIALOGEVAL_LLM_KEY"}, Timeout: 2 * time.Minute, ContextChars: 24000}
}

func (r Review) validate() error {
	switch {
	case r.Timeout <= 0:
		return errors.New("review.timeout: want a time above 0, such as 2m")
	case r.MaxTokens < 0:
		return errors.New("review.max_tokens: want no negative number")
	case r.ContextChars < 1000:
		return errors.New("review.context_chars: want 1000 or more")
	}
	return nil
}
