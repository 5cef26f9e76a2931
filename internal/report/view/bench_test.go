package view

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
)

// BenchmarkLargeRun serves 100,000 dialogs of ten messages, a third of them with a fault. Its MB is the heap that the server keeps.
func BenchmarkLargeRun(b *testing.B) {
	const parts, dialogsPerPart = 200, 500
	dir := b.TempDir()
	manifest := store.Manifest{FormatVersion: store.FormatVersion, Tail: 0.05, Checks: fault.Names(), Parts: store.EachTable(parts)}
	for part := range parts {
		var dialogs []store.Dialog
		for n := part * dialogsPerPart; len(dialogs) < dialogsPerPart; n++ {
			c := runtest.New(fmt.Sprint("chat-", n))
			for turn := range 5 {
				c.User(turn, fmt.Sprintf("Where is parcel %d? It was due on Monday.", n)).Bot(float64((n+turn)*37%1000)/1000, strings.Repeat("It is on its way to you. ", 6))
			}
			if n%3 == 0 {
				c.Fault(fault.RudeReply, 0.9)
			}
			dialogs = append(dialogs, c.Rows())
		}
		must(b, store.WritePart(dir, part, dialogs))
		manifest.Counts = manifest.Counts.Plus(store.Count(dialogs))
	}
	must(b, store.WriteJSON(filepath.Join(dir, store.ManifestFile), manifest))
	b.ResetTimer()
	s := serve(b, dir)
	start := b.Elapsed()
	for name, query := range map[string]string{"search": "text=chat-77777&term=chat-77777", "link": "set=tail/rude-reply"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, ids := s.ask(query); len(ids) == 0 {
					b.Fatal("nothing was found")
				}
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB")
			b.ReportMetric(start.Seconds(), "s/start")
		})
	}
}
