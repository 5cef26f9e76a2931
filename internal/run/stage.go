package run

import (
	"context"
	"iter"
)

// produce runs a reader in a goroutine that nobody waits for: a read of
// standard input cannot be cancelled, and must not hold up Ctrl-C. Wait gives
// the reader's error, or the context's if that ends first.
func produce[T any](ctx context.Context, read func(send func(T) bool) error) (values <-chan T, wait func() error) {
	out, result := make(chan T), make(chan error, 1)
	go func() {
		defer close(out)
		result <- read(func(value T) bool { return send(ctx, out, value) })
	}()
	return out, func() error {
		select {
		case err := <-result:
			if ctx.Err() == nil {
				return err
			}
		case <-ctx.Done():
		}
		return ctx.Err()
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// receive ends with the channel or with the context.
func receive[T any](ctx context.Context, from <-chan T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for {
			select {
			case value, open := <-from:
				if !open || !yield(value) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}
