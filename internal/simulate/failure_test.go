package simulate

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/bot"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/wire"
)

func TestMain(m *testing.M) {
	pauseAfterFailure = 0
	os.Exit(m.Run())
}

const transfer = "I'm transferring you to an agent."

// failing counts its requests from 1.
func failing(fails func(request int32) bool, otherwise botFunc) botFunc {
	var requests atomic.Int32
	return func(ctx context.Context, turn bot.Turn) (wire.Reply, error) {
		if fails(requests.Add(1)) {
			return wire.Reply{}, errors.New("HTTP 500")
		}
		return otherwise(ctx, turn)
	}
}

func hasError(m message) bool { return m.Error != "" }

func TestOnlyTimeoutsFailTheRun(t *testing.T) {
	job := newJob(t, botFunc(func(ctx context.Context, _ bot.Turn) (wire.Reply, error) {
		<-ctx.Done()
		return wire.Reply{}, errors.New("gone")
	}), 3, plain)
	job.Config.Timeout = 5 * time.Millisecond
	if tally, err := job.Run(t.Context()); err == nil || err.Error() != "the bot answered no request: timeout after 5ms" || tally.Timeouts < tries {
		t.Errorf("%+v, %v", tally, err)
	}
}

func TestAFailedRequestIsSentAgainAndNotJudged(t *testing.T) {
	b := failing(func(request int32) bool { return request == 2 || request == 3 }, says("What is your order number?", transfer))
	r := run(t, newJob(t, b, 1, plain+" pressure=handoff"))[0]
	if judgements(r) != "progress progress" || r.Meta["end_reason"] != EndHandedOff || r.Meta["frustration"] != "0" || countMessages(r, hasError) != 2 {
		t.Errorf("%s, %v, %+v", judgements(r), r.Meta, r.Messages)
	}
}

func TestAnOutageIsNoRefusal(t *testing.T) {
	job := newJob(t, failing(func(request int32) bool { return request > 1 }, says("Hm.")), 2, plain+" pressure=handoff")
	scripts, _ := cases.Array(builtin(t, cases.BuiltinScripts), 0, nil, 1)
	job.Picks, job.Concurrency = append(job.Picks, scripts[0]), 1
	tally, err := job.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "left 3 dialogs unanswered") || tally.Ends[EndUnanswered] != 3 {
		t.Fatalf("%+v, %v", tally, err)
	}
	var judged string
	for _, r := range readLog(t, job.Out) {
		if judged += judgements(r); !hasError(r.Messages[len(r.Messages)-1]) || *r.Solved {
			t.Errorf("%+v", r)
		}
	}
	if judged != "no_progress" {
		t.Errorf("one reply was judged as %q", judged)
	}
}

func TestARateLimitLeavesNoMarkOnTheDialog(t *testing.T) {
	var requests atomic.Int32
	limited := func(retryAfter string) Job {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1)%2 == 1 {
				w.Header().Set("Retry-After", retryAfter)
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "`+transfer+`"}}]}`)
		}))
		t.Cleanup(server.Close)
		return newJob(t, open(t, server.URL, config.Bot{}), 1, plain)
	}
	if r := run(t, limited("0"))[0]; countMessages(r, hasError) > 0 || r.Meta["end_reason"] != EndHandedOff || requests.Load() != 4 {
		t.Errorf("%d requests, %+v", requests.Load(), r)
	}
	if _, err := limited("3600").Run(t.Context()); !errors.Is(err, wire.ErrLongPause) || requests.Load() != 5 {
		t.Errorf("%d requests, %v", requests.Load(), err)
	}
}

func TestReasoningIsNeitherLoggedNorJudged(t *testing.T) {
	r := run(t, newJob(t, says("<think>"+transfer+"</think> Hm."), 1, plain))[0]
	if r.Meta["end_reason"] != EndPersonRefused || countMessages(r, func(m message) bool { return m.Role == wire.Assistant && m.Content != "Hm." }) > 0 {
		t.Errorf("%+v", r)
	}
}
