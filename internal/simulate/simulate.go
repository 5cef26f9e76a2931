// Package simulate plays angry users against a bot, and writes a log that `score` reads.
package simulate

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"dialogeval/internal/config"
	"dialogeval/internal/parallel"
	"dialogeval/internal/simulate/bot"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/voice"
	"dialogeval/internal/wire"
)

// Job is one simulation.
type Job struct {
	Picks []cases.Pick
	// Probes each become a group of five dialogs that differ only in the level of the last message.
	Probes []cases.Pick
	Bot    bot.Bot
	Voice  voice.Voice
	Config config.Simulate
	Seed   uint64
	// Concurrency is how many dialogs run at once, apart from those whose pressure is "alone".
	Concurrency int
	// Network lies under every dialog. A weak-network case gets the worse of it and the config's.
	Network config.Network

	Out       string
	Overwrite bool
	// OnDone hears how many picks and probes are finished.
	OnDone func(done int)
}

// SetupError is a mistake in what the job was asked to do.
type SetupError struct{ error }

// Tally counts what was written.
type Tally struct {
	// Ends counts the dialogs by why they ended.
	Ends                        map[string]int
	Replies, Timeouts, Failures int
}

// Dialogs is the number of dialogs in the log.
func (t Tally) Dialogs() (n int) {
	for _, count := range t.Ends {
		n += count
	}
	return n
}

// running is what the dialogs of a job share.
type running struct {
	Job
	// nonce keeps a bot that stores sessions from mixing this run up with an earlier one.
	nonce string
	log   logFile
	pacer wire.Pacer

	mu          sync.Mutex
	tally       Tally
	done        int
	lastFailure error
}

// Run writes each dialog as it ends, so the log and the tally hold the finished ones after any error.
func (j Job) Run(ctx context.Context) (Tally, error) {
	r := &running{
		Job: j, nonce: strings.ToLower(rand.Text()[:8]),
		log: logFile{path: j.Out, overwrite: j.Overwrite}, tally: Tally{Ends: map[string]int{}},
	}
	if err := r.log.check(); err != nil {
		return r.tally, err
	}
	isAlone := func(p cases.Pick) bool { return p.Tags[cases.Pressure] == cases.Alone }
	together := slices.DeleteFunc(slices.Clone(j.Picks), isAlone)
	alone := slices.DeleteFunc(slices.Clone(j.Picks), func(p cases.Pick) bool { return !isAlone(p) })

	err := r.playAll(ctx, together, j.Concurrency, (*session).play)
	if err == nil {
		err = r.playAll(ctx, alone, 1, (*session).play)
	}
	if err == nil {
		err = r.playAll(ctx, j.Probes, j.Concurrency, (*session).probe)
	}
	if lost := r.tally.Ends[EndUnanswered]; err == nil && 2*lost > r.tally.Dialogs()-r.tally.Ends[EndProbe] {
		err = fmt.Errorf("the bot left %d dialogs unanswered, which is most of them: %w", lost, r.lastFailure)
	}
	return r.tally, errors.Join(err, r.log.close())
}

func (r *running) playAll(outer context.Context, picks []cases.Pick, concurrency int, play func(*session, context.Context) ([]record, error)) error {
	// The first error also ends the dialogs that are under way.
	ctx, cancel := context.WithCancelCause(outer)
	defer cancel(nil)
	err := parallel.For(ctx, concurrency, len(picks), func(i int) error {
		records, err := play(newSession(r, picks[i], min(concurrency, len(picks))), ctx)
		if err == nil {
			err = r.save(records)
		}
		if err != nil {
			cancel(err)
		}
		return err
	})
	if err != nil && outer.Err() == nil {
		return context.Cause(ctx)
	}
	return err
}

func (r *running) save(records []record) error {
	if err := r.unreachable(); err != nil {
		return err
	}
	if err := r.log.write(records); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, saved := range records {
		r.tally.Ends[saved.Meta["end_reason"]]++
	}
	if r.done++; r.OnDone != nil {
		r.OnDone(r.done)
	}
	return nil
}

// count notes how a request to the bot went.
func (r *running) count(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case err == nil:
		r.tally.Replies++
	case errors.As(err, new(timeout)):
		r.tally.Timeouts++
		r.lastFailure = err
	default:
		r.tally.Failures++
		r.lastFailure = err
	}
}

// unreachable is an error if every request has failed: after a whole dialog of that, the bot is misaddressed or down.
func (r *running) unreachable() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tally.Replies > 0 {
		return nil
	}
	return fmt.Errorf("the bot answered no request: %w", r.lastFailure)
}
