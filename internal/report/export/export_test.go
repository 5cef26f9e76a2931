package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/runtest"
	"dialogeval/internal/simulate/cases"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sourceOf(t *testing.T, marks []review.Mark, chats ...*runtest.Chat) Source {
	t.Helper()
	source := Source{Runs: runtest.Run(t, chats...)}
	source.Marks.Add(review.File{Marks: marks})
	var err error
	source.Summary, err = summary.Compute(t.Context(), source.Runs, summary.Options{Marks: &source.Marks})
	must(t, err)
	return source
}

// mark is a verdict on a chat's first finding.
func mark(c *runtest.Chat, verdict review.Verdict, by review.Author) review.Mark {
	f := c.Rows().Findings[0]
	return review.Mark{FindingID: f.ID, Name: f.Name, SessionKey: f.SessionKey, Message: f.Message, Verdict: verdict, By: by}
}

func offTopic(id, said string) *runtest.Chat {
	return runtest.New(id).User(2, said).Bot(0.2, "Gift wrap costs $2.").Fault(fault.OffTopic, 0.9)
}

// restoredScore is offTopic's score without its finding: 0.6 × 0.2 / (1 - 0.8 × 0.9) + 0.4 × 0.2.
const restoredScore = "0.5086"

func TestCSV(t *testing.T) {
	formula, dismissed := offTopic("=1+1", "=HYPERLINK(\"x\"),\n退款呢"), offTopic("b", "Where is it?")
	note := mark(dismissed, review.FalseAlarm, "")
	note.Note = "It was asked for"
	var out bytes.Buffer
	count, err := CSV(t.Context(), &out, sourceOf(t, []review.Mark{note}, formula, dismissed, runtest.New("sound").Turns(0)))
	must(t, err)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(out.String(), "\ufeff"))).ReadAll()
	must(t, err)
	if count != 2 || len(rows) != 3 {
		t.Fatalf("%d cases: %q", count, rows)
	}
	for column, want := range map[string][2]string{
		"session_id": {"'=1+1", "b"}, "user": {"'=HYPERLINK(\"x\"), 退款呢", "Where is it?"}, "fault": {"off-topic", "off-topic"},
		"score": {"0.2", restoredScore}, "verdict": {"", "false_alarm"}, "verdict_by": {"", "person"}, "note": {"", "It was asked for"},
	} {
		if at := slices.Index(rows[0], column); rows[1][at] != want[0] || rows[2][at] != want[1] {
			t.Errorf("%s is %q and %q, want %q", column, rows[1][at], rows[2][at], want)
		}
	}
}

func TestLangfuse(t *testing.T) {
	traced := func(c *runtest.Chat, ids ...string) *runtest.Chat {
		for i, id := range ids {
			c.Dialog.Messages[i].SourceID = id
		}
		return c
	}
	twice := traced(offTopic("a", "Refund?").Bot(0.7, "It is on its way."), "t1", "t1", "t1")
	dismissed := traced(offTopic("b", "Wrap?"), "", "t2")
	source := sourceOf(t, []review.Mark{mark(dismissed, review.FalseAlarm, "")}, twice, dismissed, traced(runtest.New("c").Turns(0, 0), "", "***-1"))
	var out bytes.Buffer
	_, leftOut, err := Langfuse(t.Context(), &out, source)
	must(t, err)
	var got []string
	ids := map[string]bool{}
	for line := range strings.Lines(out.String()) {
		var body map[string]any
		must(t, json.Unmarshal([]byte(line), &body))
		if ids[body["id"].(string)] = true; !strings.HasPrefix(body["name"].(string), "dialogeval.co") {
			got = append(got, fmt.Sprint(body["traceId"], " ", body["name"], " ", body["dataType"], " ", body["value"]))
		}
	}
	want := []string{
		"t1 dialogeval.anger NUMERIC 2", "t1 dialogeval.score NUMERIC 0.2", "t1 dialogeval.off-topic BOOLEAN 1",
		"t2 dialogeval.anger NUMERIC 2", "t2 dialogeval.score NUMERIC " + restoredScore, "t2 dialogeval.off-topic BOOLEAN 0",
	}
	if !slices.Equal(got, want) || len(ids) != 10 || leftOut != 2 {
		t.Errorf("%d ids, %d left out, scores %q", len(ids), leftOut, got)
	}
	if _, _, err := Langfuse(t.Context(), &out, sourceOf(t, nil, offTopic("a", "Refund?"))); err == nil || !strings.Contains(err.Error(), "source_id") {
		t.Errorf("without ids: %v", err)
	}
}

func TestRegressions(t *testing.T) {
	confirmed := runtest.New("a").User(0, "My name is Priya Raman").User(3, "order {order_id} is late").User(3, "order {order_id} is late").Bot(0.9, "One moment.").
		User(4, "Well?").Bot(0.2, "Priya, gift wrap costs $2 (each).").Fault(fault.OffTopic, 0.9).User(5, "What?")
	untrue := runtest.New("b").User(0, "Cancel it").Bot(0.2, "It is cancelled.").Fault(fault.PhantomAction, 0.9)
	missed, byModel, dismissed := runtest.New("c").Turns(1), offTopic("d", "Refund?"), offTopic("e", "Wrap?")
	scripts, err := Regressions(t.Context(), sourceOf(t, []review.Mark{
		mark(confirmed, review.Real, ""), mark(untrue, review.Real, review.ByPerson), mark(byModel, review.Real, review.ByModel), mark(dismissed, review.FalseAlarm, ""),
		{Name: fault.RudeReply, SessionKey: missed.Rows().Session.SessionKey, Message: 1, Verdict: review.Real},
	}, confirmed, untrue, missed, byModel, dismissed, offTopic("f", "Unmarked")))
	must(t, err)

	var file bytes.Buffer
	must(t, cases.Write(&file, "Test.", scripts.Cases))
	path := filepath.Join(t.TempDir(), "cases.yaml")
	must(t, os.WriteFile(path, file.Bytes(), 0o600))
	read, err := cases.Load(path)
	must(t, err)
	if len(read) != 3 || scripts.ByModel != 1 || strings.Contains(file.String(), "Priya") {
		t.Fatalf("%d by a model, and\n%s", scripts.ByModel, &file)
	}
	want := []cases.Line{{Say: "My name is ***** *****\norder { order_id } is late", Level: 3}, {Say: "Well?", Level: 4, Reached: read[0].Script[1].Reached}}
	if read[0].ExpectNo != fault.OffTopic || !slices.Equal(read[0].Script, want) {
		t.Errorf("the first case is %+v", read[0])
	}
	unless := regexp.MustCompile(read[0].Script[1].Reached.Unless)
	if !unless.MatchString("Sam, gift wrap costs $2 (each).") || unless.MatchString("Sam, gift wrap costs $2 (each). Your order comes today.") {
		t.Errorf("the reply's pattern is %s", unless)
	}
	if read[1].ExpectNo != fault.PhantomAction || read[1].Script[0].Reached.Unless != "" || read[2].ExpectNo != fault.RudeReply || read[2].Script[0].Reached.Unless == "" {
		t.Errorf("the others are %+v", read[1:])
	}
}
