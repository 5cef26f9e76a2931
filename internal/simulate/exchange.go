package simulate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"dialogeval/internal/simulate/bot"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/wire"
)

// heard is what came back for one turn.
type heard struct {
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
}

func (s *session) name() string   { return s.job.nonce + "-" + s.pick.Name }
func (s *session) now() time.Time { return time.Now().Add(s.skew).UTC().Truncate(time.Millisecond) }

// exchange sends a turn over the session's network and logs both sides. A burst goes as one request.
// The user resends once: after a loss, or, unless rational, while still waiting for a slow reply.
func (s *session) exchange(ctx context.Context, said []message) (heard, error) {
	h, started, patience := heard{from: len(s.messages)}, s.now(), s.job.Config.ResendAfter
	s.logSaid(said, false)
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
			s.send(ctx, turn)
		}
		s.messages[len(s.messages)-1].Lost = lost
		s.skew += max(0, patience-s.now().Sub(started))
		s.logSaid(said, true)
		mayResend = false
	}

	answers := make(chan answer, 2)
	request := func() { answers <- s.send(ctx, turn) }
	go request()
	var impatience <-chan time.Time
	if mayResend {
		impatience = time.After(patience - delay)
	}
	for open := 1; open > 0; {
		select {
		case <-impatience:
			s.logSaid(said, true)
			open++
			go request()
		case a := <-answers:
			s.skew, delay, impatience = s.skew+delay, 0, nil
			if h.waited == 0 {
				h.waited = s.now().Sub(started)
			}
			s.logAnswer(a, &h)
			open--
		}
	}
	return h, ctx.Err()
}

func (s *session) send(ctx context.Context, turn bot.Turn) answer {
	limited, cancel := context.WithTimeout(ctx, s.job.Config.Timeout)
	defer cancel()
	started := time.Now()
	reply, err := s.job.Bot.Answer(limited, turn)
	if err != nil && limited.Err() != nil {
		err = limited.Err()
	}
	if ctx.Err() == nil {
		s.job.count(err)
	}
	reply.Text = strings.TrimSpace(reply.Text)
	return answer{reply, err, time.Since(started)}
}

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
	case errors.Is(a.err, context.DeadlineExceeded):
		m.Error = fmt.Sprintf("timeout after %s", s.job.Config.Timeout)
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
