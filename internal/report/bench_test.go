package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
)

// BenchmarkMillionRows reports on 100,000 dialogs of ten messages. Its MB is all the memory that
// the Go runtime has taken from the system, in writing the run too, and so bounds the report's peak.
func BenchmarkMillionRows(b *testing.B) {
	const parts, dialogsPerPart = 200, 500
	dir, random := b.TempDir(), rand.New(rand.NewPCG(1, 2))
	manifest := store.Manifest{FormatVersion: store.FormatVersion, Tail: 0.05, Checks: fault.Names(), Parts: store.EachTable(parts)}
	for part := range parts {
		dialogs := make([]store.Dialog, dialogsPerPart)
		for i := range dialogs {
			dialogs[i] = randomChat(random, part*dialogsPerPart+i).Rows()
		}
		must(b, store.WritePart(dir, part, dialogs))
		manifest.Counts = manifest.Counts.Plus(store.Count(dialogs))
	}
	must(b, store.WriteJSON(filepath.Join(dir, store.ManifestFile), manifest))
	for b.Loop() {
		runs, err := store.Open(dir)
		must(b, err)
		s, err := Write(b.Context(), dir, runs, Options{})
		must(b, err)
		if s.Counts.Messages != 1_000_000 || s.Tail.Count != 25_000 {
			b.Fatalf("%d rows, %d in the tail", s.Counts.Messages, s.Tail.Count)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
}

func randomChat(random *rand.Rand, id int) *runtest.Chat {
	words := strings.Fields("order refund parcel the your my when is was please today address 订单 退款 快递 今天 还没 已经")
	sentence := func(length int) string {
		var text strings.Builder
		for range length {
			text.WriteString(words[random.IntN(len(words))] + " ")
		}
		return text.String()
	}
	c := runtest.New(fmt.Sprint(id)).Solved(random.IntN(3) > 0).Meta(fmt.Sprint("user=", id))
	for key, values := range map[string]int{"scenario": 20, "channel": 4, "bot_version": 3, "concurrency": 5} {
		c.Meta(fmt.Sprint(key, "=", id%values))
	}
	for range 5 {
		c.User(random.IntN(4), sentence(15)).Bot(math.Round(math.Pow(random.Float64(), 0.3)*1e4)/1e4, sentence(40))
		c.Last().LatencyMS = new(random.ExpFloat64() * 800)
		if random.IntN(10) == 0 {
			c.Fault(fault.All[random.IntN(len(fault.All))].Name, 0.5+random.Float64()/2)
		}
	}
	return c
}
