// Package retry holds what the HTTP clients share when they ask a server again.
package retry

import (
	"context"
	"net/http"
	"strconv"
	"time"
)

// After reads a response's Retry-After header, which holds seconds or a date.
func After(header http.Header) (wait time.Duration, given bool) {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		const year = 365 * 24 * 60 * 60
		return time.Duration(min(seconds, year) * float64(time.Second)), true
	}
	at, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	// The server's own clock, where it gives it, may differ from ours.
	if now, err := http.ParseTime(header.Get("Date")); err == nil {
		return max(0, at.Sub(now)), true
	}
	return max(0, time.Until(at)), true
}

// Sleep waits, unless the context ends first.
func Sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return ctx.Err()
	}
}
