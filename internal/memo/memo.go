// Package memo remembers what a pure function made of recent texts.
package memo

import (
	"strings"
	"sync"
	"sync/atomic"
)

// Of wraps compute, whose results must never be changed. It forgets everything once its texts pass mostBytes. It is safe for concurrent use.
func Of[T any](mostBytes int, compute func(string) T) func(string) T {
	var known sync.Map
	var bytes atomic.Int64
	return func(text string) T {
		if value, ok := known.Load(text); ok {
			return value.(T)
		}
		if len(text) > mostBytes {
			return compute(text)
		}
		text = strings.Clone(text) // it may be part of a far longer one
		value := compute(text)
		if bytes.Add(int64(len(text))) > int64(mostBytes) {
			known.Clear()
			bytes.Store(int64(len(text)))
		}
		known.Store(text, value)
		return value
	}
}
