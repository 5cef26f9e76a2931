// Package voice writes what a simulated user says: from seeded phrase lists, or with a language model.
package voice

import (
	"context"
	"math/rand/v2"

	"dialogeval/internal/wire"
)

// Act is what a message is for.
type Act string

// The acts of a user.
const (
	Ask         Act = "ask"         // make a request for the first time
	Nag         Act = "nag"         // repeat it after a reply that did not help
	Rebuff      Act = "rebuff"      // repeat it after a bare apology
	Give        Act = "give"        // give a fact
	GiveAgain   Act = "give_again"  // give it once more
	Dodge       Act = "dodge"       // withhold it
	Person      Act = "person"      // ask for a person
	Solved      Act = "solved"      // close a dialog that met the goal
	Transferred Act = "transferred" // close one that was handed off
	Leave       Act = "leave"       // give up
)

// Cue says what the next message must do, and how angrily.
type Cue struct {
	Act         Act
	Level       int
	Lang        string
	Temperament string
	// Request is the open request in full, and Demand in a few words. With Person, Request is set only if it is yet to be said.
	Request, Demand string
	// Facts must stand in the message as they are.
	Facts   []Fact
	History []wire.Message
	// Single forbids a burst.
	Single bool
}

// Fact is a value and what the user calls it.
type Fact struct{ Name, Value string }

// Voice writes one message, or a burst of several. All its chance comes from rng.
type Voice interface {
	Say(ctx context.Context, cue Cue, rng *rand.Rand) ([]string, error)
}
