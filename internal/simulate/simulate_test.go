package simulate

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/bot"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/voice"
	"dialogeval/internal/wire"
)

func TestSoundBotMeetsEveryCase(t *testing.T) {
	job := newJob(t, open(t, "demo:sound", config.Bot{}), 200, "")
	for _, r := range run(t, job) {
		want := map[string]string{cases.Solve: EndSolved, cases.Handoff: EndHandedOff}[r.Meta["expect"]]
		if r.Meta["end_reason"] != want || (r.Meta["concurrency"] == "1") != (r.Meta[cases.Pressure] == cases.Alone) {
			t.Errorf("%s: %v", r.ID, r.Meta)
		}
	}
	if info, err := os.Stat(job.Out); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the log is %v, %v", info.Mode(), err)
	}
}

func TestDialogsDependOnTheSeedAlone(t *testing.T) {
	play := func(seed uint64, concurrency int) (all []wire.Message) {
		job := newJob(t, open(t, "demo:faulty", config.Bot{}), 20, "")
		job.Seed, job.Concurrency = seed, concurrency
		for _, r := range run(t, job) {
			all = append(all, transcript(r.Messages)...)
		}
		return all
	}
	if first := play(1, 1); !slices.Equal(first, play(1, 20)) || slices.Equal(first, play(2, 1)) {
		t.Error("want the same dialogs at any concurrency, and others from another seed")
	}
}

func TestFiftyAtOnce(t *testing.T) {
	var arrived atomic.Int32
	full := make(chan struct{})
	job := newJob(t, botFunc(func(ctx context.Context, _ bot.Turn) (wire.Reply, error) {
		if arrived.Add(1) == 50 {
			close(full)
		}
		select {
		case <-full:
			return wire.Reply{Text: "I'm transferring you to an agent."}, nil
		case <-ctx.Done():
			return wire.Reply{}, ctx.Err()
		}
	}), 60, plain)
	job.Concurrency = 50
	if tally, err := job.Run(t.Context()); err != nil || tally.Timeouts > 0 || tally.Ends[EndHandedOff] != 60 {
		t.Errorf("%+v, %v", tally, err)
	}
}

func TestImpatientUserResendsWhileWaiting(t *testing.T) {
	// The bot answers only when a second request meets the first.
	meet := make(chan struct{})
	job := newJob(t, botFunc(func(ctx context.Context, _ bot.Turn) (wire.Reply, error) {
		select {
		case meet <- struct{}{}:
		case <-meet:
		case <-ctx.Done():
		}
		return wire.Reply{Text: "I'm transferring you to an agent."}, ctx.Err()
	}), 1, plain+" temperament=impatient")
	job.Voice, job.Config.ResendAfter = voiceThatSays("refund"), time.Millisecond
	m := run(t, job)[0].Messages
	if len(m) != 6 || m[0].Resend || !m[1].Resend || m[1].Content != "refund" || m[2].Error != "" || m[3].Role != wire.User {
		t.Errorf("%+v", m)
	}
}

func TestLossAndDelay(t *testing.T) {
	var requests atomic.Int32
	job := newJob(t, botFunc(func(context.Context, bot.Turn) (wire.Reply, error) {
		requests.Add(1)
		return wire.Reply{Text: "Hm."}, nil
	}), 1, plain)
	job.Voice, job.Network = voiceThatSays("refund"), config.Network{Loss: 1, Delay: time.Hour}
	r := run(t, job)[0]
	const turns = 9
	lostMessages := countMessages(r, func(m message) bool { return m.Lost == "message" })
	lostReplies := countMessages(r, func(m message) bool { return m.Lost == "reply" })
	if lostMessages == 0 || lostReplies == 0 || lostMessages+lostReplies != turns || int(requests.Load()) != turns+lostReplies {
		t.Errorf("%d messages and %d replies lost, %d requests", lostMessages, lostReplies, requests.Load())
	}
	if took := r.Messages[len(r.Messages)-1].Time.Sub(r.Messages[0].Time); took < 4*time.Hour || r.Meta["frustration"] != "24" {
		t.Errorf("the dialog took %s, and left a frustration of %s", took, r.Meta["frustration"])
	}
}

func TestInterruptKeepsFinishedDialogs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := newJob(t, open(t, "demo:faulty", config.Bot{}), 100, "")
	job.OnDone = func(done int) {
		if done == 7 {
			cancel()
		}
	}
	tally, err := job.Run(ctx)
	records := readLog(t, job.Out)
	if !errors.Is(err, context.Canceled) || len(records) != tally.Dialogs() || len(records) < 7 || len(records) > 7+job.Concurrency {
		t.Fatalf("%d dialogs, %+v, %v", len(records), tally, err)
	}
	for _, r := range records {
		if countMessages(r, func(m message) bool { return m.Error != "" }) > 0 {
			t.Errorf("%s blames the bot for the interrupt", r.ID)
		}
	}
}

func TestUnreachableBotReplacesNothing(t *testing.T) {
	job := newJob(t, botFunc(func(context.Context, bot.Turn) (wire.Reply, error) { return wire.Reply{}, errors.New("HTTP 404") }), 50, "")
	if err := os.WriteFile(job.Out, []byte("earlier"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := job.Run(t.Context()); !errors.As(err, new(SetupError)) {
		t.Errorf("without Overwrite: %v", err)
	}
	job.Overwrite = true
	_, err := job.Run(t.Context())
	if text, _ := os.ReadFile(job.Out); err == nil || err.Error() != "the bot answered no request: HTTP 404" || string(text) != "earlier" {
		t.Errorf("%v; the log holds %q", err, text)
	}
}

// TestRealServer has one language model play both sides. .ci/with-chat-server starts one.
func TestRealServer(t *testing.T) {
	address := os.Getenv("DIALOGEVAL_TEST_CHAT_URL")
	if address == "" {
		t.Skip("DIALOGEVAL_TEST_CHAT_URL is not set")
	}
	c := config.Default().Simulate
	c.MaxTurns, c.Timeout, c.Bot.MaxTokens, c.Voice.MaxTokens, c.Bot.System = 1, c.Voice.Timeout, 16, 16, "You are the support bot of a shop."
	model, err := voice.NewModel(wire.Guard{}, address, c.Voice)
	if err != nil {
		t.Fatal(err)
	}
	defer model.Close()
	job := newJob(t, open(t, "openai:"+address, c.Bot), 2, "scenario=refund-missing cost=low pressure=concurrent temperament=rational")
	job.Config, job.Voice = c, model
	records := run(t, job)
	if len(records) != 2 {
		t.Fatalf("%d dialogs", len(records))
	}
	for _, r := range records {
		chat := transcript(r.Messages)
		t.Logf("%s: %q", r.ID, chat)
		if len(chat) != 4 || !strings.Contains(chat[0].Content, "KD") || countMessages(r, func(m message) bool { return m.Error != "" }) > 0 {
			t.Errorf("%+v", r.Messages)
		}
	}
}
