package store

import (
	"encoding/json"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dialogeval/pipeline/dialog"
)

// full has a value in every column, and zeros where a null would be wrong.
func full(id string) Dialog {
	d := dialog.Dialog{ID: id, Meta: map[string]string{"bot": "v2", "渠道": "", "a": "1"}, GaveUp: true, Messages: []dialog.Message{
		{Role: dialog.User, Text: "退款呢？！", Time: time.Date(2025, 3, 1, 8, 0, 0, 123456789, time.FixedZone("", 8*3600)),
			TargetLevel: new(0), Intent: "refund", ExpectedIntent: "refund_status", IntentConfidence: new(0.0)},
		{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{{ID: "c1", Name: "find", Arguments: `{"order":1}`}, {Name: "wait"}}},
		{Role: dialog.Tool, ToolCallID: "c1", Time: time.Date(9000, 1, 1, 0, 0, 0, 0, time.UTC)},
		{Role: dialog.Bot, Text: "已退款", LatencyMS: new(0.0), Error: "slow"},
	}}
	return NewDialog("log.jsonl", d, dialog.Result{
		Lang: "zh", NotRun: []string{"tool-loop", "re-ask"}, Solved: new(false), SolvedFrom: "log",
		HandedOff: new(true), RiskSeen: new(true), RiskHandled: new(false),
		Messages: []dialog.MessageResult{
			{Lang: "zh", User: &dialog.UserLabels{Anger: 3, AngerScore: 3.2, Risk: "danger", RiskScore: 0.9}},
			{Unscored: "no text"}, {},
			{Lang: "zh", Reply: &dialog.ReplyScores{Coherence: 0.5, Score: 0.3}, Truncated: true, Transfer: true},
		},
		Findings: []dialog.Finding{
			{Message: 3, Name: "contradiction", Severity: "high", Explanation: "x", Confidence: 0.8, Incident: 3,
				Claim: dialog.Span{Message: 3, End: 3}, Evidence: []dialog.Span{{End: 2}, {Message: 2}}},
			{Message: 3, Name: "contradiction", Severity: "high"},
		},
	}, "f1")
}

func bare(id string) Dialog {
	d := dialog.Dialog{ID: id, Messages: []dialog.Message{{Role: dialog.Bot, Text: "Hello"}}}
	return NewDialog("log.jsonl", d, dialog.Result{Messages: make([]dialog.MessageResult, 1)}, "f1")
}

func written(t *testing.T, m Manifest, dialogs ...Dialog) string {
	t.Helper()
	dir := t.TempDir()
	must(t, Write(dir, m, dialogs))
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func collect[T any](t *testing.T, rows iter.Seq2[T, error]) []T {
	t.Helper()
	var all []T
	for row, err := range rows {
		must(t, err)
		all = append(all, row)
	}
	return all
}

func sameJSON(t *testing.T, got, want any) {
	t.Helper()
	a, err := json.Marshal(got)
	must(t, err)
	b, err := json.Marshal(want)
	must(t, err)
	if string(a) != string(b) {
		t.Errorf("got  %s\nwant %s", a, b)
	}
}

func TestRowsReadBack(t *testing.T) {
	want := []Dialog{full("a"), bare("b"), full("c")}
	run, err := OpenOne(written(t, Manifest{}, want...))
	must(t, err)
	sameJSON(t, collect(t, run.Dialogs()), want)

	type scoreOnly struct {
		Score *float64 `parquet:"score"`
	}
	scores := collect(t, Rows[scoreOnly](run, Messages))
	if len(scores) != 9 || scores[0].Score != nil || *scores[3].Score != 0.3 {
		t.Errorf("scores: %v", scores)
	}
	for _, err := range Rows[scoreOnly](run, Sessions) {
		if err == nil || !strings.Contains(err.Error(), "no column score") {
			t.Errorf("a column that the table lacks: %v", err)
		}
	}
}

func TestShardsJoinInOrder(t *testing.T) {
	second := written(t, Manifest{Shard: &Shard{1, 2}, Digest: "d"}, bare("b"))
	first := written(t, Manifest{Shard: &Shard{0, 2}, Digest: "d"}, full("a"))
	runs, err := Open(second, written(t, Manifest{}), first)
	must(t, err)
	if len(runs) != 2 || runs[0].Manifest.Counts.Messages != 5 || runs[0].Manifest.Shard != nil {
		t.Fatalf("got %d runs, the first with %+v", len(runs), runs[0].Manifest)
	}
	sameJSON(t, collect(t, runs[0].Dialogs()), []Dialog{full("a"), bare("b")})
}

func TestOpenRefuses(t *testing.T) {
	without := func(name string) string {
		dir := written(t, Manifest{}, bare("a"))
		must(t, os.Remove(filepath.Join(dir, name)))
		return dir
	}
	shard := func(index int, digest, fingerprint string) string {
		return written(t, Manifest{Shard: &Shard{index, 2}, Digest: digest, Fingerprint: fingerprint})
	}
	newer, whole := t.TempDir(), written(t, Manifest{})
	must(t, os.WriteFile(filepath.Join(newer, ManifestFile), []byte(`{"format_version": 2, "counts": []}`), 0o600))
	for want, dirs := range map[string][]string{
		"unfinished":                   {without(ManifestFile)},
		"has 0 part files":             {without("findings/part-000000.parquet")},
		"not a run":                    {t.TempDir()},
		"format version 2":             {newer},
		"named twice":                  {whole, whole + "/."},
		"shard 0/2 of the same logs":   {shard(1, "d", "")},
		"shard 1/2 of the same logs":   {shard(0, "d", ""), shard(1, "other", "")},
		"both shard 0/2":               {shard(0, "d", ""), shard(0, "d", "")},
		"different configs, models or": {shard(0, "d", "f1"), shard(1, "d", "f2")},
	} {
		if _, err := Open(dirs...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestLostRowsAreAnError(t *testing.T) {
	dir := written(t, Manifest{}, bare("a"), bare("b"))
	must(t, WriteFile(PartPath(dir, Messages, 0), bare("a").Messages))
	run, err := OpenOne(dir)
	must(t, err)
	for _, err = range run.Dialogs() {
		continue
	}
	if err == nil || !strings.Contains(err.Error(), "has 1 rows, and the run wrote 2") {
		t.Error(err)
	}
}
