package run

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

func TestStreamGivesTheRowsOfARun(t *testing.T) {
	job := newJob(t, 3)
	finish(t, job)
	job.Stdin = strings.NewReader(job.Logs[0] + ":1\t" + logText(3))
	var out strings.Builder
	_, err := job.Stream(t.Context(), &out)
	must(t, err)
	if want := `{"format_version":1,` + content(t, job.Out)[1][1:] + "\n"; out.String() != want {
		t.Errorf("got  %s\nwant %s", out.String(), want)
	}
}

func TestStreamAnswersBeforeItsInputEnds(t *testing.T) {
	job := newJob(t)
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	job.Stdin = stdin
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error)
	go func() {
		_, err := job.Stream(ctx, stdout)
		ended <- err
	}()
	lines := bufio.NewReader(answers)
	for _, c := range [][2]string{{logText(1), `"session_id":"d1"`}, {"\n", `"record":2`}} {
		_, err := io.WriteString(questions, c[0])
		must(t, err)
		if line, _ := lines.ReadString('\n'); !strings.Contains(line, c[1]) {
			t.Errorf("got %s, want %s", line, c[1])
		}
	}
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("with its input still open, a cancelled stream gave %v", err)
	}
}

func FuzzStreamWritesALineForEach(f *testing.F) {
	f.Add(logText(1, 0, 1))
	f.Add("\n\r\n{\na.jsonl:7\t[{\"role\":\"user\",\"content\":\"\xff\"}]\n\xff:1\t")
	f.Fuzz(func(t *testing.T, text string) {
		job := newJob(t)
		job.Stdin = strings.NewReader(text)
		var out strings.Builder
		m, err := job.Stream(t.Context(), &out)
		must(t, err)
		balance := 0
		for range strings.Lines(text) {
			balance++
		}
		if m.Counts.Records() != balance {
			t.Errorf("%d lines, counted as %+v", balance, m.Counts)
		}
		for line := range strings.Lines(out.String()) {
			var got streamLine
			must(t, json.Unmarshal([]byte(line), &got))
			if balance--; (got.Dialog == nil) == (got.Rejected == nil) {
				t.Errorf("want rows or a rejection: %s", line)
			}
		}
		if balance != 0 {
			t.Errorf("%d more lines were read than written", balance)
		}
	})
}

func TestABundleIsReadAsPartOfItsLog(t *testing.T) {
	job := newJob(t)
	rows := []string{
		`{"session_id":"a","role":"user","text":"q","time":"2026-03-01"}`,
		`{"session_id":"a","role":"nobody","text":"x"}`,
		`{"session_id":"a","role":"user","text":"r","time":"2026-06-01"}`,
	}
	must(t, os.WriteFile(job.Logs[0], []byte(strings.Join(rows, "\n")), 0o600))
	finish(t, job)
	bundle := ""
	for i, row := range rows {
		bundle += fmt.Sprintf("\x1e%s:%d\t%s", job.Logs[0], i+1, row)
	}
	job.Stdin = strings.NewReader(bundle + "\n")
	var out strings.Builder
	_, err := job.Stream(t.Context(), &out)
	must(t, err)
	var line streamLine
	must(t, json.Unmarshal([]byte(out.String()), &line))
	want := content(t, job.Out)
	if len(line.Results) != 3 || line.Results[0].Rejected.Record != 2 || len(line.Links) != 1 || !strings.Contains(out.String(), want[1]+","+want[2]) {
		t.Errorf("got  %s\nwant %s", out.String(), want)
	}
}
