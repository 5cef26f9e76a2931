package wire

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"dialogeval/internal/retry"
)

const (
	// maxRefusals counts a request's tries while the server takes no request at all.
	maxRefusals  = 6
	longestPause = 5 * time.Minute
)

// ErrLongPause is wrapped by the error for a server that asks for a longer pause than is worth waiting out.
var ErrLongPause = errors.New("the server asks for a long pause")

// busyError is a server's request to come back later.
type busyError struct {
	error
	// wait is what Retry-After asked for, if it was given.
	wait  time.Duration
	given bool
}

// Pacer holds back every request to a server while that asks for a pause. The zero value is ready.
type Pacer struct {
	mu       sync.Mutex
	resumeAt time.Time
	answered int
}

// Do gives request the timeout for each try, and tries again after a pause that the server asks for.
// Took is the time of the last try alone.
func (p *Pacer) Do(ctx context.Context, timeout time.Duration, request func(context.Context) error) (took time.Duration, err error) {
	for refusals, answeredBefore := 0, 0; ; {
		if err := p.await(ctx); err != nil {
			return 0, err
		}
		took, err = timed(ctx, timeout, request)
		busy, isBusy := errors.AsType[busyError](err)

		p.mu.Lock()
		if err == nil {
			p.answered++
		}
		// Under a rate limit the dialogs take turns, so a try counts only if none of them got through.
		if p.answered > answeredBefore {
			refusals, answeredBefore = 0, p.answered
		}
		if !busy.given {
			busy.wait = time.Second / 2 << refusals
		}
		if until := time.Now().Add(busy.wait); isBusy && until.After(p.resumeAt) {
			p.resumeAt = until
		}
		p.mu.Unlock()

		if refusals++; !isBusy || refusals == maxRefusals {
			return took, err
		}
	}
}

// Attempts is how often Persist tries.
const Attempts = 3

// Persist is Do, and tries again after any other failure too: after a pause if the request failed, and at once if accept refused its answer.
func (p *Pacer) Persist(ctx context.Context, timeout time.Duration, request func(context.Context) error, accept func() error) (err error) {
	for attempt := range Attempts {
		if _, err = p.Do(ctx, timeout, request); errors.Is(err, ErrLongPause) {
			return err
		}
		if err == nil {
			if err = accept(); err == nil {
				return nil
			}
		} else if err := retry.Sleep(ctx, time.Duration(Attempts-1-attempt)*time.Second/2); err != nil {
			return err
		}
	}
	return err
}

func (p *Pacer) await(ctx context.Context) error {
	for {
		wait := time.Until(p.ResumeAt())
		switch {
		case wait <= 0:
			return ctx.Err()
		case wait > longestPause:
			return fmt.Errorf("%w, of %v, by Retry-After", ErrLongPause, wait.Round(time.Second))
		}
		if err := retry.Sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// ResumeAt is the end of the latest pause.
func (p *Pacer) ResumeAt() time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.resumeAt
}

func timed(ctx context.Context, timeout time.Duration, request func(context.Context) error) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	started := time.Now()
	err := request(ctx)
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return time.Since(started), err
}
