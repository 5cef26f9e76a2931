package summary

import (
	"cmp"
	"slices"

	"dialogeval/internal/run/store"
)

// binWidth is the width of the histogram's bins, in ticks.
const binWidth = 200

// scoreTally adds up the scores of every reply.
type scoreTally struct {
	distribution
	score, coherence, consistency sample
	grid                          map[[2]int]int
}

func (t *scoreTally) addReply(m *store.Message) {
	t.add(*rounded(*m.Score), 1)
	t.score.add(*m.Score)
	if m.Coherence == nil || m.Consistency == nil {
		return
	}
	t.coherence.add(*m.Coherence)
	t.consistency.add(*m.Consistency)
	t.grid[[2]int{gridEdge(*m.Coherence), gridEdge(*m.Consistency)}]++
}

// gridEdge is the lower edge of a value's cell, in ticks.
func gridEdge(value float64) int { return floorTo(min(ticks(value), 1e4-1), ticks(GridStep)) }

func (t *scoreTally) result() Scores {
	at := func(share float64) *float64 { return t.percentile(share).Value }
	s := Scores{
		Replies: t.total, Mean: t.score.mean(), Coherence: t.coherence.mean(), Consistency: t.consistency.mean(),
		Min: at(0), P5: at(0.05), P25: at(0.25), Median: at(0.5), P75: at(0.75), P95: at(0.95), Max: at(1),
		Bins: []Bin{}, Grid: []Cell{},
	}
	if t.total == 0 {
		return s
	}
	histogram := newBinning(min(0, *s.Min), 1, binWidth)
	for score, count := range t.counts {
		histogram.binOf(score).Count += count
	}
	s.Bins = histogram.bins
	for edges, count := range t.grid {
		s.Grid = append(s.Grid, Cell{float64(edges[0]) / 1e4, float64(edges[1]) / 1e4, count})
	}
	slices.SortFunc(s.Grid, func(a, b Cell) int {
		return cmp.Or(cmp.Compare(a.Coherence, b.Coherence), cmp.Compare(a.Consistency, b.Consistency))
	})
	return s
}

// tail is the first pass of the cut: it finds the score at which the tail ends.
func (t *scoreTally) tail(share float64) Tail {
	tail := Tail{Share: share, Bins: []Bin{}, Worst: []Incident{}}
	if t.total > 0 {
		tail.Count = rankOf(share, t.total)
		cut, lower := t.at(tail.Count)
		tail.Cut, tail.Ties, tail.TiesKept = &cut, t.counts[cut], tail.Count-lower
	}
	return tail
}
