package input

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// BenchmarkReadTrace shows that time grows in step with a trace, be it wide or deep.
func BenchmarkReadTrace(b *testing.B) {
	for _, form := range []string{"wide", "deep"} {
		for _, spans := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(form, "=", spans), func(b *testing.B) {
				var log strings.Builder
				const span = `{"traceId":"t","id":"%d","parentObservationId":"%d","type":%q,"name":"f","startTime":%[1]d,"input":%[4]q,"output":%[4]q}` + "\n"
				parent := 0
				for i := 1; i < spans; i++ {
					if form == "wide" {
						fmt.Fprintf(&log, span, i, parent, "TOOL", "x")
					} else {
						fmt.Fprintf(&log, span, i, parent, "SPAN", "")
						parent = i
					}
				}
				fmt.Fprintf(&log, span, spans, parent, "GENERATION", "Hello there")
				for b.Loop() {
					if records, err := collect(b, Options{Stdin: strings.NewReader(log.String())}, "-"); err != nil || len(records) != 1 {
						b.Fatal(sketch(records, err))
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*spans), "µs/span")
			})
		}
	}
}

// BenchmarkRead shows how time and the live heap grow with a log whose dialogs are interleaved from end to end.
func BenchmarkRead(b *testing.B) {
	const perDialog = 10
	for _, messages := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint("rows=", messages), func(b *testing.B) {
			file, err := os.Create(filepath.Join(b.TempDir(), "rows.jsonl"))
			if err != nil {
				b.Fatal(err)
			}
			out, dialogs := bufio.NewWriter(file), messages/perDialog
			for i := range messages {
				_, _ = fmt.Fprintf(out, `{"session_id":"s%d","seq":%d,"role":%q,"text":"Order A-%d is with the carrier and should reach you on Friday."}`+"\n",
					i%dialogs, i/dialogs, []string{"user", "bot"}[i/dialogs%2], i)
			}
			if out.Flush() != nil || file.Close() != nil {
				b.Fatal("writing the log failed")
			}
			var live runtime.MemStats
			for b.Loop() {
				seen := 0
				for record, err := range Read(b.Context(), []string{file.Name()}, Options{TempDir: b.TempDir()}) {
					if err != nil || len(record.Dialog.Messages) != perDialog {
						b.Fatal(record, err)
					}
					if seen++; seen == dialogs/2 {
						runtime.GC()
						runtime.ReadMemStats(&live)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*messages), "µs/message")
			b.ReportMetric(float64(live.HeapAlloc)/(1<<20), "live-MiB")
		})
	}
}
