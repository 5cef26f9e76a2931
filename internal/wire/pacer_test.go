package wire

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func busyFor(wait time.Duration) error { return busyError{errors.New("HTTP 429"), wait, true} }

// These tests run on synctest's clock, so nothing really waits.
func TestPacerWaitsAsAsked(t *testing.T) {
	const s = time.Second
	unsaid := busyError{error: errors.New("HTTP 429")}
	for name, c := range map[string]struct {
		answers []error
		sentAt  []time.Duration
		want    error
	}{
		"longer than the timeout": {[]error{busyFor(40 * s), nil}, []time.Duration{0, 40 * s}, nil},
		"no header":               {[]error{unsaid}, []time.Duration{0, s / 2, 3 * s / 2, 7 * s / 2, 15 * s / 2, 31 * s / 2}, unsaid},
		"too long":                {[]error{busyFor(time.Hour)}, []time.Duration{0}, ErrLongPause},
		"another failure":         {[]error{errors.ErrUnsupported}, []time.Duration{0}, errors.ErrUnsupported},
	} {
		synctest.Test(t, func(t *testing.T) {
			var sentAt []time.Duration
			started := time.Now()
			took, err := new(Pacer).Do(t.Context(), s, func(context.Context) error {
				sentAt = append(sentAt, time.Since(started))
				return c.answers[min(len(sentAt), len(c.answers))-1]
			})
			if !errors.Is(err, c.want) || took != 0 || !slices.Equal(sentAt, c.sentAt) {
				t.Errorf("%s: sent at %v, took %v, %v", name, sentAt, took, err)
			}
		})
	}
}

func TestEveryRequestGetsThroughARateLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pacer Pacer
		var mu sync.Mutex
		var next time.Time
		var dialogs sync.WaitGroup
		for range 30 {
			dialogs.Go(func() {
				_, err := pacer.Do(t.Context(), time.Second, func(context.Context) error {
					mu.Lock()
					defer mu.Unlock()
					if wait := time.Until(next); wait > 0 {
						return busyFor(wait)
					}
					next = time.Now().Add(time.Second)
					return nil
				})
				if err != nil {
					t.Error(err)
				}
			})
		}
		dialogs.Wait()
	})
}
