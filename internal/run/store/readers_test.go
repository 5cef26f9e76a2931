package store

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"dialogeval/internal/modeltest"
)

// readByOthers gives each file's rows as pyarrow and DuckDB both see them, and leaves the files as Spark saves them.
func readByOthers(t *testing.T, dir string) map[string][]map[string]any {
	t.Helper()
	if exec.Command("python3", "-c", "import pyarrow, duckdb").Run() != nil {
		modeltest.Missing(t, "python3 lacks pyarrow or duckdb")
	}
	var stderr strings.Builder
	python := exec.Command("python3", "testdata/read_parquet.py", dir, "--rewrite")
	python.Stderr = &stderr
	output, err := python.Output()
	if err != nil {
		t.Fatal(err, stderr.String())
	}
	var rows map[string][]map[string]any
	must(t, json.Unmarshal(output, &rows))
	return rows
}

func TestOtherProgramsReadAndRewriteARun(t *testing.T) {
	want := []Dialog{full("a"), bare("b"), full("c")}
	dir := written(t, Manifest{}, want...)
	rows := readByOthers(t, dir)
	messages, sessions := rows["messages/part-000000.parquet"], rows["sessions/part-000000.parquet"]
	sameJSON(t,
		[]any{messages[0]["time"], messages[2]["time"], messages[3]["time"], messages[0]["score"], messages[3]["consistency"], messages[3]["risk"], messages[1]["tool_calls"]},
		json.RawMessage(`["2025-03-01 00:00:00.123456+00:00","9000-01-01 00:00:00+00:00",null,null,0,null,`+
			`[{"arguments":"{\"order\":1}","id":"c1","name":"find"},{"arguments":"","id":"","name":"wait"}]]`))
	sameJSON(t, []any{sessions[0]["meta"], sessions[0]["solved"], sessions[1]["solved"], rows["findings/part-000000.parquet"][0]["claim"]},
		json.RawMessage(`[[["a","1"],["bot","v2"],["渠道",""]],false,null,{"end":3,"message":3,"start":0}]`))

	run, err := OpenOne(dir)
	must(t, err)
	sameJSON(t, collect(t, run.Dialogs()), want)
}

func TestOtherProgramsReadEmptyTables(t *testing.T) {
	sameJSON(t, readByOthers(t, written(t, Manifest{})), json.RawMessage(
		`{"findings/part-000000.parquet":[],"messages/part-000000.parquet":[],"sessions/part-000000.parquet":[]}`))
}
