package input

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
)

func parquetOf[T any](tb testing.TB, rows ...T) string {
	tb.Helper()
	var out bytes.Buffer
	if err := parquet.Write(&out, rows, parquet.MaxRowsPerRowGroup(2)); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func nestedParquet(tb testing.TB) string {
	tb.Helper()
	type call struct {
		Name string `parquet:"name"`
	}
	type message struct {
		Role    string  `parquet:"role"`
		Content *string `parquet:"content"`
		Calls   []call  `parquet:"tool_calls,list"`
	}
	type chat struct {
		ID       uint64            `parquet:"id"`
		Messages []message         `parquet:"messages,list"`
		Meta     map[string]string `parquet:"meta"`
		Reward   *float64          `parquet:"reward"`
	}
	return parquetOf(tb,
		chat{18446744073709551615, []message{{"user", new("退款"), nil}, {"assistant", nil, []call{{"f"}, {"g"}}}, {"assistant", new("好"), nil}}, map[string]string{"v": "1"}, new(0.0)},
		chat{ID: 2},
		chat{ID: 3, Messages: []message{{"user", new("q"), nil}}})
}

func TestNestedParquet(t *testing.T) {
	content := nestedParquet(t)
	want := "18446744073709551615 map[v:1] solved=false | user:退款 | bot:[{ f } { g }] | bot:好\nrejected 2: the record has no messages\n3 | user:q"
	for name, content := range map[string]string{"plain": content, "gzip": packed(t, content, inGzip)} {
		for _, file := range []string{write(t, t.TempDir(), "log", content), "-"} {
			o := Options{Stdin: strings.NewReader(content), TempDir: t.TempDir()}
			if got := sketch(collect(t, o, file)); got != want {
				t.Errorf("%s in %s: got %s", name, file, got)
			}
		}
	}
}

func TestParquetTimes(t *testing.T) {
	type row struct {
		Session int64            `parquet:"session_id,decimal(0:18)"`
		Role    string           `parquet:"role"`
		Text    string           `parquet:"text"`
		Millis  time.Time        `parquet:"millis,timestamp(millisecond)"`
		Micros  time.Time        `parquet:"micros,timestamp(microsecond)"`
		Nanos   time.Time        `parquet:"nanos,timestamp(nanosecond)"`
		Spark   deprecated.Int96 `parquet:"spark"`
	}
	at := time.Date(2026, 3, 20, 0, 0, 1, 0, time.UTC)
	content := parquetOf(t, row{123456789012345678, "user", "q", at, at, at, deprecated.Int96{1e9, 0, 2461120}})
	for _, column := range []string{"millis", "micros", "nanos", "spark"} {
		records, err := readText(t, "input: {fields: {time: "+column+"}}", content)
		if sketch(records, err) != "123456789012345678 | user:q" || !records[0].Dialog.Messages[0].Time.Equal(at) {
			t.Errorf("%s gave %v, %v", column, records, err)
		}
	}
}

func TestParquetJSONColumn(t *testing.T) {
	type row struct {
		Session string `parquet:"session_id"`
		Role    string `parquet:"role"`
		Content string `parquet:"content,json"`
	}
	content := parquetOf(t, row{"a", "user", `"退款"`}, row{"a", "bot", `[{"type":"text","text":"好的"}]`})
	if got := sketch(readText(t, "", content)); got != smallWant {
		t.Error(got)
	}
}
