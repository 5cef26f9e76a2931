package input

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

// checkRead holds for any bytes: the same result twice, and dialogs that can be stored.
func checkRead(t *testing.T, log string) {
	t.Helper()
	records, err := collect(t, Options{Stdin: strings.NewReader(log)}, "-")
	if first, again := sketch(records, err), sketch(collect(t, Options{Stdin: strings.NewReader(log)}, "-")); first != again {
		t.Fatalf("one read gave\n%s\nand the next\n%s", first, again)
	}
	for _, r := range records {
		if r.Number < 1 || r.Err == nil && (r.Dialog.ID == "" || len(r.Dialog.Messages) == 0) {
			t.Fatalf("incomplete record %+v", r)
		}
		for _, m := range r.Dialog.Messages {
			if !slices.Contains([]dialog.Role{dialog.User, dialog.Bot, dialog.Agent, dialog.Tool, dialog.System}, m.Role) || !utf8.ValidString(m.Text) {
				t.Fatalf("bad message %+v", m)
			}
		}
	}
}

func fuzzCases(f *testing.F, inJSON bool) {
	for _, c := range loadCases(f) {
		if jsonStart.MatchString(c["log"]) == inJSON {
			f.Add(c["log"])
		}
	}
	f.Fuzz(checkRead)
}

// FuzzJSON reaches the splitter and, through the seeds, every shape.
func FuzzJSON(f *testing.F)  { fuzzCases(f, true) }
func FuzzTable(f *testing.F) { fuzzCases(f, false) }

func FuzzParquet(f *testing.F) {
	f.Add(nestedParquet(f))
	f.Fuzz(checkRead)
}

func FuzzParseLine(f *testing.F) {
	for _, c := range loadCases(f) {
		line, _, _ := strings.Cut(c["log"], "\n")
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		d, err := ParseLine(line, Options{})
		if _, unstorable := json.Marshal(d); err == nil && (len(d.Messages) == 0 || unstorable != nil) {
			t.Fatalf("got %+v, %v", d, unstorable)
		}
	})
}

func FuzzTranscript(f *testing.F) {
	f.Add("用户：一\n短信通知：二\r\nassistant: None\ntool: 三")
	p := newParser(config.Input{}, func(string) {})
	f.Fuzz(func(t *testing.T, transcript string) {
		messages, _ := p.readTranscript(transcript)
		for _, m := range messages {
			for line := range strings.SplitSeq(m.Text, "\n") {
				if !strings.Contains(transcript, line) {
					t.Fatalf("%q was invented", line)
				}
			}
		}
	})
}

func FuzzTime(f *testing.F) {
	for _, seed := range []string{"2026-03-20 21:05:00.5 +0800", "March 20th, 2026 1:05 pm", "2026年3月20日下午1时05分", "1774011900.25"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if at, err := parseTime(text, ""); err == nil {
			if again, err := parseTime(at.Format(time.RFC3339Nano), ""); err != nil || !again.Equal(at) {
				t.Fatalf("%q gave %v, which reads back as %v, %v", text, at, again, err)
			}
		}
	})
}
