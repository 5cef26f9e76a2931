package report

import (
	"context"
	"encoding/csv"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
	"dialogeval/pipeline/dialog"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t *testing.T, options Options, chats ...*runtest.Chat) (dir string, s *summary.Summary) {
	t.Helper()
	dir = t.TempDir()
	s, err := Write(t.Context(), dir, runtest.Run(t, chats...), options)
	must(t, err)
	return dir, s
}

func content(t *testing.T, dir, file string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, file))
	must(t, err)
	return string(text)
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

func refund() *runtest.Chat {
	return runtest.New("refund").User(3, "我付了 50 元").Bot(0.2, "已退款 15 元").Fault(fault.Contradiction, 0.9).
		Turns(1).Solved(false).NotRun(fault.ToolLoop)
}

func TestEveryViewIsWritten(t *testing.T) {
	for name, chats := range map[string][]*runtest.Chat{
		"no dialog":       nil,
		"no reply":        {runtest.New("a").User(0, "Hello?")},
		"a perfect reply": {runtest.New("a").User(0, "Hello?").Bot(1, "Hello.")},
		"a negative one":  {runtest.New("a").User(0, "Hello?").Bot(-0.13, "Hello.")},
		"a fault":         {refund()},
	} {
		t.Run(name, func(t *testing.T) {
			dir, s := written(t, Options{}, chats...)
			_, err := png.Decode(strings.NewReader(content(t, dir, store.HistogramFile)))
			must(t, err)
			var saved summary.Summary
			must(t, store.ReadJSON(filepath.Join(dir, store.SummaryFile), &saved))
			var worst []store.Message
			for row, err := range store.ReadFile[store.Message](filepath.Join(dir, store.WorstFile)) {
				must(t, err)
				worst = append(worst, row)
			}
			if len(worst) != min(1, s.Scores.Replies) || saved.Tail.Count != len(worst) || len(saved.Tail.Worst) != len(worst) {
				t.Fatalf("worst.parquet has %d rows, and summary.json says %+v", len(worst), saved.Tail)
			}
			if len(worst) > 0 && !reflect.DeepEqual(worst[0], chats[0].Rows().Messages[1]) {
				t.Errorf("the worst row is %+v", worst[0])
			}
			wantAll(t, Text(s, nil), "Read ")
		})
	}
}

func TestClosing(t *testing.T) {
	unscored := runtest.New("odd").User(5, "I smell gas").Risk(false).NotRun(fault.ToolLoop).
		Add(dialog.Message{Role: dialog.Bot, Text: "…"}, dialog.MessageResult{Unscored: "no words"})
	dir, s := written(t, Options{}, refund(), unscored)
	wantAll(t, strings.Join(strings.Fields(Closing(s)), " "),
		"Read 2 dialogs (en: 2): 6 messages, 0 records rejected", "Scored 2 replies; 1 message unscored (no words: 1)",
		"ACT NOW: in 1 dialog", "min 0.200", "0.200 dialog refund, message 1 contradiction user: 我付了 50 元 bot: 已退款 15 元",
		"emotion_convergence_rate 50.0% 1 of 2", "task_completion_rate 0.0% 0 of 1", "placebo_rate 100.0% 1 of 1",
		"tool-loop not run", "off-topic 0.0% 0 of 1", "1. unanswered-risk (critical) dialog odd")
	wantAll(t, strings.Join(strings.Fields(content(t, dir, store.SummaryFile)), ""), `"tool-loop":{"value":null,`)
}

func TestLogTextStaysText(t *testing.T) {
	const odd = "=1+1|<b>\x1b[31m\n[x](y)"
	c := runtest.New(odd).User(3, odd).Bot(0.1, odd).Fault(fault.OffTopic, 0.9).Meta("scenario=" + odd).Meta(odd + "=" + odd)
	c.Result.Findings[0].Explanation = odd
	c.Last().ToolCalls, c.Last().Error = []dialog.ToolCall{{Name: odd, Arguments: odd}}, odd
	for _, lang := range []string{"en", "zh"} {
		dir, s := written(t, Options{Lang: lang, Options: summary.Options{By: []string{"scenario"}}}, c)
		markdown, table := content(t, dir, store.FixesMarkdownFile), content(t, dir, store.FixesCSVFile)
		for _, text := range []string{Text(s, []string{"scenario"}), Show(c.Rows(), true), Show(c.Rows(), false), markdown, table} {
			if strings.Contains(text, "\x1b") || strings.Contains(text, "\n[x]") || strings.Contains(text, "%!") {
				t.Errorf("the log steers %q", text)
			}
		}
		wantAll(t, markdown, `| =1+1\|\<b\>`, "dialogeval show "+s.Runs[0].Dir+" "+c.Rows().Session.SessionKey[:keyPrefix])
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(table, "\ufeff"))).ReadAll()
		must(t, err)
		if len(rows) != 2 || len(rows[1]) != 7 || !strings.HasPrefix(rows[1][0], "'=1+1") || rows[1][6] != "200.00" {
			t.Errorf("fixes.csv holds %q", rows)
		}
	}
}

func TestShow(t *testing.T) {
	twin := runtest.New("refund").Turns(0)
	run := runtest.Run(t, refund(), twin, runtest.New("other").Turns(0))[0]
	key := twin.Rows().Session.SessionKey
	for name, want := range map[string]int{"refund": 2, "other": 1, key: 1, key[:6]: 1, key[:2]: 0, "nobody": 0} {
		if found, err := Find(t.Context(), run, name); err != nil || len(found) != want {
			t.Errorf("%q finds %d dialogs, want %d: %v", name, len(found), want, err)
		}
	}
	c := refund()
	c.Result.Findings[0].Claim.Start, c.Result.Findings[0].Evidence[0].Start = 4, 4
	wantAll(t, Show(c.Rows(), false), "peak 3, final 1, calmed", "not solved (by the log)", "not run  tool-loop", `
  1 bot  score 0.200 · coherence 0.200 · consistency 0.200
    | 已退款 15 元
    ! contradiction (high, confidence 0.90): A case of contradiction.
      claim: “15 元”
      evidence in message 0: “50 元”
`)
}

func TestInterruptedReportLeavesTheEarlierOne(t *testing.T) {
	dir, _ := written(t, Options{}, refund())
	before := content(t, dir, store.SummaryFile)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Write(ctx, dir, runtest.Run(t, runtest.New("a").Turns(0)), Options{})
	if !errors.Is(err, context.Canceled) || content(t, dir, store.SummaryFile) != before {
		t.Errorf("got %v, or the summary changed", err)
	}
}
