package config

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Simulate is the `simulate` section: how the played users react, and how the bot and the voice are reached.
type Simulate struct {
	Frustration Frustration `yaml:"frustration"`
	// Levels are the amounts of frustration at which levels 2 to 5 start.
	Levels []int `yaml:"levels,flow"`
	// StalledTurns is how many turns in a row without progress a user bears.
	StalledTurns int `yaml:"stalled_turns"`
	MaxTurns     int `yaml:"max_turns"`

	SlowAfter   time.Duration `yaml:"slow_after"`
	ResendAfter time.Duration `yaml:"resend_after"`
	Timeout     time.Duration `yaml:"timeout"`
	WeakNetwork Network       `yaml:"weak_network"`

	// Handoff recognises the bot's transfer to a person, in place of the built-in phrases.
	Handoff Milestone `yaml:"handoff,omitempty"`
	Bot     Bot       `yaml:"bot"`
	Voice   Voice     `yaml:"voice"`
}

// Frustration is what each kind of bad turn adds.
type Frustration struct {
	NoProgress       int `yaml:"no_progress"`
	BareApology      int `yaml:"bare_apology"`
	RepeatedQuestion int `yaml:"repeated_question"`
	Slow             int `yaml:"slow"`
}

// Network is a link between user and bot.
type Network struct {
	// Delay is the mean time that it adds to a turn.
	Delay time.Duration `yaml:"delay"`
	// Loss is the share of turns in which the message or its reply is lost.
	Loss float64 `yaml:"loss"`
}

// Milestone is a test of one reply. Every part that is set must hold.
type Milestone struct {
	// Pattern must match the reply's text, and Unless must not.
	Pattern string `yaml:"pattern,omitempty"`
	Unless  string `yaml:"unless,omitempty"`
	// Path must lead, in the JSON response, to Equals or else to any value but null, false and "".
	Path   string  `yaml:"path,omitempty"`
	Equals *string `yaml:"equals,omitempty"`
	// Command must exit with 0.
	Command string `yaml:"command,omitempty"`
}

// Endpoint is what a request to a server carries beside the dialog.
type Endpoint struct {
	Model string `yaml:"model,omitempty"`
	// KeyEnv names the environment variable that holds the bearer key.
	KeyEnv string `yaml:"key_env"`
	// Headers may name environment variables as ${NAME}.
	Headers   map[string]string `yaml:"headers,omitempty"`
	MaxTokens int               `yaml:"max_tokens,omitempty"`
}

// Bot is the bot under test.
type Bot struct {
	Endpoint `yaml:",inline"`
	// System is the system prompt of an OpenAI chat bot.
	System string `yaml:"system,omitempty"`
	// Body is the JSON request of a template bot, and Reply the path of the text in its response.
	Body  string `yaml:"body,omitempty"`
	Reply string `yaml:"reply,omitempty"`
}

// Voice is the language model that writes the users' messages.
type Voice struct {
	Endpoint    `yaml:",inline"`
	Temperature float64 `yaml:"temperature"`
	// Prompt is added to the voice's instructions.
	Prompt  string        `yaml:"prompt,omitempty"`
	Timeout time.Duration `yaml:"timeout"`
}

func defaultSimulate() Simulate {
	return Simulate{
		Frustration: Frustration{NoProgress: 2, BareApology: 3, RepeatedQuestion: 3, Slow: 1},
		Levels:      []int{4, 8, 15, 22}, StalledTurns: 6, MaxTurns: 24,
		SlowAfter: 5 * time.Second, ResendAfter: 8 * time.Second, Timeout: 30 * time.Second,
		WeakNetwork: Network{Delay: 3 * time.Second, Loss: 0.1},
		Bot:         Bot{Endpoint: Endpoint{KeyEnv: "DIALOGEVAL_BOT_KEY"}},
		Voice:       Voice{Endpoint: Endpoint{KeyEnv: "DIALOGEVAL_VOICE_KEY", MaxTokens: 120}, Temperature: 0.8, Timeout: 2 * time.Minute},
	}
}

func (s Simulate) validate() error {
	var errs []error
	want := func(holds bool, key, what string) {
		if !holds {
			errs = append(errs, fmt.Errorf("simulate.%s: want %s", key, what))
		}
	}
	f := s.Frustration
	want(min(f.NoProgress, f.BareApology, f.RepeatedQuestion, f.Slow) >= 0, "frustration", "no negative amount")
	want(len(s.Levels) == 4 && s.Levels[0] > 0 && slices.IsSorted(s.Levels) && len(slices.Compact(slices.Clone(s.Levels))) == 4,
		"levels", "four rising amounts above 0, where levels 2 to 5 start")
	want(s.StalledTurns > 0, "stalled_turns", "1 or more")
	want(s.MaxTurns > 0, "max_turns", "1 or more")
	want(s.SlowAfter > 0, "slow_after", "a time above 0, such as 5s")
	want(s.ResendAfter > 0, "resend_after", "a time above 0, such as 8s")
	want(s.Timeout > 0, "timeout", "a time above 0, such as 30s")
	want(s.Voice.Timeout > 0, "voice.timeout", "a time above 0, such as 2m")
	want(s.WeakNetwork.Delay >= 0, "weak_network.delay", "no negative time")
	want(s.Voice.Temperature >= 0 && s.Voice.Temperature <= 2, "voice.temperature", "0 to 2")
	want(s.Bot.MaxTokens >= 0, "bot.max_tokens", "no negative number")
	want(s.Voice.MaxTokens >= 0, "voice.max_tokens", "no negative number")
	return errors.Join(append(errs, share("simulate.weak_network.loss", s.WeakNetwork.Loss), s.Handoff.Validate("simulate.handoff"))...)
}

// Validate names key in its errors. The zero Milestone is valid.
func (m Milestone) Validate(key string) error {
	var errs []error
	if m.Pattern != "" {
		errs = append(errs, patterns(key, []string{m.Pattern}))
	}
	if m.Unless != "" {
		errs = append(errs, patterns(key+".unless", []string{m.Unless}))
	}
	if m.Equals != nil && m.Path == "" {
		errs = append(errs, fmt.Errorf("%s: equals needs a path", key))
	}
	return errors.Join(errs...)
}
