// Package taught fits what a team's marks teach the checks, and applies it.
//
// A lesson knows features by name and texts by hash and sentence vector, so it outlasts a refit of the checks.
package taught

import (
	"cmp"
	"context"
	"slices"

	"dialogeval/internal/fault"
)

// Dialog is what the checks made of a dialog, before any lesson.
type Dialog struct {
	ID string
	// Encoder names the one that gave every vector.
	Encoder    string
	Replies    []Reply
	Suspicions []Suspicion
}

// Reply has the vectors of a reply, and of the user's latest message before it.
type Reply struct {
	Message       int
	Vector, Asked []float32
}

// Suspicion is a fault that a check suspects.
type Suspicion struct {
	Fault      string
	Message    int
	Confidence float64
	// Rule names the rule that proved it. It is empty for a model's suspicion, which has Features.
	Rule     string
	Features map[string]float64
	// Claim is the faulty part of the message, Sentence the one in which it begins, and Evidence the text that would prove the fault.
	Claim, Sentence, Evidence string
	// Vector is the claim's. It is nil for a message that was not encoded.
	Vector []float32
}

// kind is what one lesson is about.
type kind struct{ family, rule string }

func (s Suspicion) kind() kind { return kind{fault.Family(s.Fault), s.Rule} }

// suspected lists the suspicions of one family on a message, the surest first.
func (d Dialog) suspected(message int, family string) (found []Suspicion) {
	for _, s := range d.Suspicions {
		if s.Message == message && fault.Family(s.Fault) == family {
			found = append(found, s)
		}
	}
	slices.SortStableFunc(found, surestFirst)
	return found
}

// An Observer is shown each dialog that is scored, from several goroutines at once.
type Observer func(Dialog)

type observerKey struct{}

// WithObserver lets `calibrate` see into the pipeline, whose public API has no place for features.
func WithObserver(ctx context.Context, o Observer) context.Context {
	return context.WithValue(ctx, observerKey{}, o)
}

// ObserverOf gives nil for a context with none.
func ObserverOf(ctx context.Context) Observer {
	o, _ := ctx.Value(observerKey{}).(Observer)
	return o
}

func surestFirst(a, b Suspicion) int { return cmp.Compare(b.Confidence, a.Confidence) }
