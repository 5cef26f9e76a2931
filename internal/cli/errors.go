package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// ErrCheckFailed, wrapped or not, means exit code 3: the command did its work, and a gate or check failed.
var ErrCheckFailed = errors.New("check failed")

// UsageError is a mistake in the command line, which means exit code 2.
type UsageError struct{ Err error }

func (e *UsageError) Error() string { return e.Err.Error() }
func (e *UsageError) Unwrap() error { return e.Err }

func usagef(format string, args ...any) error {
	return &UsageError{fmt.Errorf(format, args...)}
}

// checkFailedf is ErrCheckFailed with a message of its own.
func checkFailedf(format string, args ...any) error {
	return &worded{fmt.Sprintf(format, args...), ErrCheckFailed}
}

// worded gives an error another message.
type worded struct {
	message string
	cause   error
}

func (w *worded) Error() string { return w.message }
func (w *worded) Unwrap() error { return w.cause }

// interrupted replaces the wording of the context package, unless a command has given its own.
func interrupted(err error) error {
	if errors.Is(err, context.Canceled) && !errors.As(err, new(*worded)) {
		return &worded{"interrupted", err}
	}
	return err
}

// Describe gives an error's message, safe for a terminal even if it holds a name taken from a log.
func Describe(err error) string { return withoutControls(err.Error()) }

// withoutControls replaces whatever could steer a terminal, and keeps line breaks and tabs.
func withoutControls(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
