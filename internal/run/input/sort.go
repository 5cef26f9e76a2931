package input

import (
	"bufio"
	"container/heap"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// sortBudget is how many bytes the sorter holds before it writes them out.
const sortBudget = 4 << 20

type entry struct {
	key   string
	value []byte
}

// sorter is a stable merge sort whose sorted stretches share one scratch file.
type sorter struct {
	dir    string
	budget int

	pending []entry
	size    int
	file    scratchFile
	// ends are the offsets at which the stretches end.
	ends []int64
}

func (s *sorter) add(key string, value []byte) error {
	const overhead = 64
	s.pending = append(s.pending, entry{key, value})
	if s.size += len(key) + len(value) + overhead; s.size < s.budget {
		return nil
	}
	return s.spill()
}

func (s *sorter) sortPending() {
	slices.SortStableFunc(s.pending, func(a, b entry) int { return strings.Compare(a.key, b.key) })
}

func (s *sorter) spill() (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("sorting rows on disk: %w", err)
		}
	}()
	if s.file.File == nil {
		if s.file, err = newScratchFile(s.dir); err != nil {
			return err
		}
	}
	s.sortPending()
	out := bufio.NewWriter(s.file) // it keeps its first error for Flush
	for _, e := range s.pending {
		for _, part := range [][]byte{[]byte(e.key), e.value} {
			_, _ = out.Write(binary.AppendUvarint(out.AvailableBuffer(), uint64(len(part))))
			_, _ = out.Write(part)
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	end, err := s.file.Seek(0, io.SeekCurrent)
	clear(s.pending)
	s.ends, s.pending, s.size = append(s.ends, end), s.pending[:0], 0
	return err
}

// each visits the entries by key, and within a key in the order of their coming.
func (s *sorter) each(visit func(entry) error) error {
	if len(s.ends) == 0 {
		s.sortPending()
		for _, e := range s.pending {
			if err := visit(e); err != nil {
				return err
			}
		}
		return nil
	}
	if err := s.spill(); err != nil {
		return err
	}
	var open stretches
	var start int64
	for rank, end := range s.ends {
		next := &stretch{in: bufio.NewReader(io.NewSectionReader(s.file, start, end-start)), rank: rank}
		if end > start {
			if err := next.advance(); err != nil {
				return err
			}
			heap.Push(&open, next)
		}
		start = end
	}
	for len(open) > 0 {
		if err := visit(open[0].head); err != nil {
			return err
		}
		switch err := open[0].advance(); {
		case errors.Is(err, io.EOF):
			heap.Pop(&open)
		case err != nil:
			return err
		default:
			heap.Fix(&open, 0)
		}
	}
	return nil
}

func (s *sorter) close() { s.file.discard() }

type stretch struct {
	in   *bufio.Reader
	rank int
	head entry
}

func (s *stretch) advance() error {
	var parts [2][]byte
	for i := range parts {
		size, err := binary.ReadUvarint(s.in)
		if err != nil {
			return err
		}
		parts[i] = make([]byte, size)
		if _, err := io.ReadFull(s.in, parts[i]); err != nil {
			return err
		}
	}
	s.head = entry{string(parts[0]), parts[1]}
	return nil
}

type stretches []*stretch

func (h stretches) Len() int      { return len(h) }
func (h stretches) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *stretches) Push(x any)   { *h = append(*h, x.(*stretch)) }

func (h stretches) Less(i, j int) bool {
	if h[i].head.key != h[j].head.key {
		return h[i].head.key < h[j].head.key
	}
	return h[i].rank < h[j].rank
}

func (h *stretches) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
