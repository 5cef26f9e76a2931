package opinion

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"dialogeval/internal/wire"
)

var errNoCallsLeft = errors.New("no calls are left")

// server is a chat server under a cap on calls.
type server struct {
	chat      *wire.Chat
	pacer     wire.Pacer
	timeout   time.Duration
	format    json.RawMessage
	callsLeft atomic.Int64
	// plain is set once the server has refused a schema or a temperature, as some do, and has answered without.
	plain atomic.Bool
}

func (s *server) ask(ctx context.Context, instructions, question string) (string, error) {
	var reply wire.Reply
	var failure error
	plain := s.plain.Load()
	err := s.pacer.Persist(ctx, s.timeout, func(ctx context.Context) error {
		// Returning no error ends the tries, and failure keeps the cause.
		if isFinal(failure) || s.callsLeft.Add(-1) < 0 {
			if failure == nil {
				failure = errNoCallsLeft
			}
			return nil
		}
		request := wire.ChatRequest{Messages: []wire.Message{{Role: wire.System, Content: instructions}, {Role: wire.User, Content: question}}}
		if plain = plain || hasStatus(failure, http.StatusBadRequest, http.StatusUnprocessableEntity); !plain {
			request.Temperature, request.ResponseFormat = new(0.0), s.format
		}
		if reply, failure = s.chat.Complete(ctx, request); failure == nil && plain {
			s.plain.Store(true)
		}
		return failure
	}, func() error { return nil })
	switch {
	case err == nil:
		return reply.Text, failure
	case errors.Is(err, context.DeadlineExceeded):
		return "", fmt.Errorf("no answer within %v; raise review.timeout, or lower --concurrency", s.timeout)
	}
	return "", err
}

// isFinal says that no other case would fare better.
func isFinal(err error) bool {
	return errors.Is(err, wire.ErrLongPause) || hasStatus(err, http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusNotFound)
}

func hasStatus(err error, statuses ...int) bool {
	refusal, isRefusal := errors.AsType[wire.StatusError](err)
	return isRefusal && slices.Contains(statuses, refusal.Status)
}
