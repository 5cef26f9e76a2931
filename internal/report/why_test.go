package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"dialogeval/internal/report/summary"
	"dialogeval/internal/runtest"
)

func TestWhySentence(t *testing.T) {
	// night has a topic for each pair of solved and all dialogs.
	night := func(counts ...int) (chats []*runtest.Chat) {
		for kind, pair := range slices.Collect(slices.Chunk(counts, 2)) {
			for i := range pair[1] {
				request := []string{"roaming data", "invoice copy", "password reset"}[kind]
				chats = append(chats, runtest.New(fmt.Sprint(kind, "-", i)).Asks(request).Bot(0.9, "Done.").Solved(i < pair[0]))
			}
		}
		return chats
	}
	for want, nights := range map[string][2][]int{
		"Solved fell 30 points; 22 come from “roaming data” (11 of 21 → 2 of 21)":                                              {{11, 21, 19, 19}, {2, 21, 16, 19}},
		"Solved fell 40 points; no topic, tool or meta value stands out":                                                       {{90, 100, 90, 100}, {50, 100, 50, 100}},
		"Solved fell 30 points; 27 come from more traffic in “roaming data” (10.0% → 40.0% of the dialogs)":                    {{0, 20, 180, 180}, {0, 80, 120, 120}},
		"Solved went from 60.0% to 60.0%; -10.0 points from “roaming data” (20 of 20 → 0 of 20)":                               {{20, 20, 100, 180}, {0, 20, 120, 180}},
		"Solved fell 25 points; 15 come from “invoice copy” (30 of 30 → 0 of 30); 10 from “roaming data” (20 of 20 → 0 of 20)": {{20, 20, 30, 30, 150, 150}, {0, 20, 0, 30, 150, 150}},
		"nothing changed beyond noise": {{15, 20, 30, 40}, {14, 20, 32, 40}},
	} {
		baseline := runtest.Write(t, filepath.Join(t.TempDir(), "monday"), night(nights[0]...)...)
		_, s := written(t, Options{Options: summary.Options{Baseline: baseline}}, night(nights[1]...)...)
		wantAll(t, Text(s, nil), "\nAgainst monday: "+want+".\n")
	}
}
