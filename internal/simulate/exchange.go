package simulate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"dialogeval/internal/reasoning"
	"dialogeval/internal/retry"
	"dialogeval/internal/simulate/bot"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/wire"
)

// heard is what came back for one turn.
type heard struct {
	// replies is empty if every request failed.
	replies []wire.Reply
	waited  time.Duration
	// from is where the turn starts among the session's messages.
	from int
}

func (h heard) text() string {
	texts := make([]string, len(h.replies))
	for i, reply := range h.replies {
		texts[i] = reply.Text
	}
	return strings.Join(texts, "\n")
}

type answer struct {
	reply wire.Reply
	err   error
	took  time.Duration
	// paused is the time for which the server had requests held back. That is the test's doing, and no wait of the user's.
	paused time.Duration
}

func (s *session) name() string   { return s.job.nonce + "-" + s.pick.Name }
func (s *session) now() time.Time { return time.Now().Add(s.skew).UTC().Truncate(time.Millisecond) }

// tries is how often a user sends a turn whose requests fail, before leaving.
const tries = 3

// pauseAfterFailure keeps a bot that fails at once from being flooded.
var pauseAfterFailure = time.Second / 2

// insist sends a turn until it is answered. A failed request says nothing of what the bot would have replied.
func (s *session) insist(ctx context.Context, said []message) (heard, error) {
	h := heard{from: len(s.messages)}
	for try := 1; ; try++ {
		if err := s.exchange(ctx, said, &h); err != nil || len(h.replies) > 0 || try == tries {
			return h, err
		}
		if err := retry.Sleep(ctx, pauseAfterFailure); err != nil {
			return h, err
		}
	}
}

func (s *session) sendOnce(ctx context.Context, said []message) (heard, error) {
	h := heard{from: len(s.messages)}
	err := s.exchange(ctx, said, &h)
	return h, err
}

// exchange sends a turn over the session's network and logs both sides. A burst goes as one request.
// The user resends once: after a loss, or, unless rational, while still waiting for a slow reply.
func (s *session) exchange(ctx context.Context, said []message, h *heard) (err error) {
	started, patience := s.now(), s.job.Config.ResendAfter
	s.logSaid(said, len(s.messages) > h.from)
	turn := bot.Turn{
		Session: s.name(), Message: transcript(said)[0].Content, Messages: transcript(s.messages),
		Lang: s.pick.Lang, Channel: s.pick.Channel,
	}
	delay := time.Duration(2 * s.rng.Float64() * float64(s.network.Delay))
	mayResend := len(s.pick.Script) == 0 && s.pick.Tags[cases.Temperament] != cases.Rational
	if chance := s.rng.Float64(); chance < s.network.Loss {
		lost := "message"
		if chance < s.network.Loss/2 {
			lost = "reply"
			started = started.Add(s.send(ctx, turn).paused)
		}
		s.messages[len(s.messages)-1].Lost = lost
		s.skew += max(0, patience-s.now().Sub(started))
		s.logSaid(said, true)
		mayResend = false
	}

	sent := time.Now()
	answers := make(chan answer, 2)
	request := func() { answers <- s.send(ctx, turn) }
	go request()
	var impatience <-chan time.Time
	if mayResend {
		impatience = time.After(patience - delay)
	}
	for open, first := 1, true; open > 0; {
		select {
		case <-impatience:
			if s.job.pacer.ResumeAt().After(sent) {
				continue
			}
			s.logSaid(said, true)
			open++
			go request()
		case a := <-answers:
			s.skew, delay, impatience = s.skew+delay, 0, nil
			if first {
				h.waited, first = h.waited+s.now().Sub(started)-a.paused, false
			}
			if errors.Is(a.err, wire.ErrLongPause) {
				err = fmt.Errorf("the bot: %w", a.err)
			}
			s.logAnswer(a, h)
			open--
		}
	}
	return cmp.Or(ctx.Err(), err)
}

func (s *session) send(ctx context.Context, turn bot.Turn) (a answer) {
	started := time.Now()
	a.took, a.err = s.job.pacer.Do(ctx, s.job.Config.Timeout, func(ctx context.Context) (err error) {
		a.reply, err = s.job.Bot.Answer(ctx, turn)
		return err
	})
	a.paused = time.Since(started) - a.took
	if errors.Is(a.err, context.DeadlineExceeded) {
		a.err = timeout(s.job.Config.Timeout)
	}
	if ctx.Err() == nil {
		s.job.count(a.err)
	}
	a.reply.Text = strings.TrimSpace(reasoning.Strip(a.reply.Text))
	return a
}

// timeout is the failure of a request that got no answer within that time.
type timeout time.Duration

func (t timeout) Error() string { return fmt.Sprintf("timeout after %s", time.Duration(t)) }

func (s *session) logSaid(said []message, resend bool) {
	for _, m := range said {
		m.Time, m.Resend = s.now(), resend
		s.messages = append(s.messages, m)
	}
}

// logAnswer leaves out an answer to a resend that only repeats the first: the repeat is the user's doing.
func (s *session) logAnswer(a answer, h *heard) {
	m := message{Role: wire.Assistant, Time: s.now(), LatencyMS: new(float64(a.took.Microseconds()) / 1000)}
	switch {
	case a.err != nil:
		m.Error = a.err.Error()
	case slices.ContainsFunc(h.replies, func(r wire.Reply) bool { return r.Text == a.reply.Text }):
		return
	default:
		m.Content, m.ToolCalls = a.reply.Text, a.reply.ToolCalls
		h.replies = append(h.replies, a.reply)
	}
	s.messages = append(s.messages, m)
}
