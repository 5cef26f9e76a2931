package summary

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/run/store"
)

const (
	worstShown  = 5
	maxTailBins = 40
)

// tailEntry places a reply in the tail. Its row waits on disk, so that memory does not grow with the text.
type tailEntry struct {
	sessionKey          string
	score, message, run int32
	size                int32
	offset              int64
}

// worstFirst breaks ties by dialog and position, so the order of the log has no say.
func worstFirst(a, b tailEntry) int {
	return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(a.sessionKey, b.sessionKey), cmp.Compare(a.message, b.message), cmp.Compare(a.run, b.run))
}

// tailRow is what waits on disk.
type tailRow struct {
	Row      store.Message
	Incident Incident
	// Unexplained is true of a reply that counts in metrics, is not cleared, and never had a finding.
	Unexplained bool
}

// CutTail reads the runs a second time, and hands write the rows of the tail, worst first.
// It fills in Tail.Bins and Tail.Worst, and adds to Incidents the worst replies that have
// no finding. Call it once. Meanwhile it keeps a temporary file in dir.
func (s *Summary) CutTail(ctx context.Context, dir string, write func(store.Message) error) (err error) {
	if s.Tail.Count == 0 {
		return nil
	}
	spill, err := os.CreateTemp(dir, ".tail.*"+atomicfile.TempSuffix)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, spill.Close(), os.Remove(spill.Name())) }()
	entries, err := s.spillTail(ctx, bufio.NewWriter(spill))
	if err != nil {
		return err
	}
	histogram, unexplained := newBinning(*s.Scores.Min, *s.Tail.Cut, tailBinWidth(*s.Scores.Min, *s.Tail.Cut)), 0
	for _, entry := range entries {
		var reply tailRow
		encoded := make([]byte, entry.size)
		if _, err := spill.ReadAt(encoded, entry.offset); err != nil {
			return err
		}
		if err := cmp.Or(ctx.Err(), json.Unmarshal(encoded, &reply)); err != nil {
			return err
		}
		if err := write(reply.Row); err != nil {
			return err
		}
		histogram.binOf(*reply.Row.Score).count(reply.Incident.Fault)
		if len(s.Tail.Worst) < worstShown {
			s.Tail.Worst = append(s.Tail.Worst, reply.Incident)
		}
		if reply.Unexplained && unexplained < IncidentsPerFault {
			s.Incidents, unexplained = append(s.Incidents, reply.Incident), unexplained+1
		}
	}
	s.Tail.Bins, s.tailEnd = histogram.bins, new(entries[len(entries)-1])
	return nil
}

func (b *Bin) count(fault string) {
	b.Count++
	if fault == "" {
		return
	}
	if b.Faults == nil {
		b.Faults = map[string]int{}
	}
	b.Faults[fault]++
}

// tailBinWidth is the narrowest round width, in ticks, that needs no more than maxTailBins.
func tailBinWidth(lowest, cut float64) int {
	for _, width := range []int{10, 20, 50, 100, 200} {
		if ticks(cut)-ticks(lowest) < width*maxTailBins {
			return width
		}
	}
	return 500
}

// spillTail writes the replies below the cut, and those at the cut that may yet be kept, and gives the tail in order.
func (s *Summary) spillTail(ctx context.Context, spill *bufio.Writer) ([]tailEntry, error) {
	below, ties := make([]tailEntry, 0, s.Tail.Count), best[tailEntry]{limit: s.Tail.TiesKept, order: worstFirst}
	cut, offset := int32(ticks(*s.Tail.Cut)), int64(0)
	err := eachDialog(ctx, s.runs, s.options.Marks, func(run int, d *store.Dialog) error {
		for i := range d.Messages {
			m := &d.Messages[i]
			if m.Score == nil {
				continue
			}
			entry := tailEntry{sessionKey: d.Session.SessionKey, score: int32(ticks(*m.Score)), message: int32(i), run: int32(run), offset: offset}
			if entry.score > cut || entry.score == cut && !ties.admits(entry) {
				continue
			}
			encoded, err := json.Marshal(s.tailRow(run, d, i))
			if err != nil {
				return err
			}
			if _, err := spill.Write(encoded); err != nil {
				return err
			}
			entry.size, offset = int32(len(encoded)), offset+int64(len(encoded))
			if entry.score == cut {
				ties.add(entry)
			} else {
				below = append(below, entry)
			}
		}
		return nil
	})
	slices.SortFunc(below, worstFirst)
	return append(below, ties.sorted()...), errors.Join(err, spill.Flush())
}

// tailRow describes a reply by its most harmful finding.
func (s *Summary) tailRow(run int, d *store.Dialog, message int) tailRow {
	plain := incidentAt(run, d, message, KindLowScore)
	row := tailRow{d.Messages[message], plain, !isProbe(&d.Session) && !cleared(s.options.Marks, d.Session.SessionKey, message)}
	for _, f := range d.Findings {
		if f.Message != message {
			continue
		}
		row.Unexplained = false
		blamed := plain
		blamed.blame(f)
		if !dismissed(s.options.Marks, f) && byHarm(blamed, row.Incident) < 0 {
			row.Incident = blamed
		}
	}
	return row
}
