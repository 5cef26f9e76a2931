package view

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"slices"

	"dialogeval/internal/atomicfile"
)

// spool keeps one record for each dialog on disk, so that memory does not grow with the text.
type spool struct {
	file   *os.File
	writer *bufio.Writer
	// bounds has the start of each record, and the end of the last.
	bounds []int64
}

// newSpool makes its file in the run's folder, which is as private as the dialogs need.
func newSpool(dir string) (*spool, error) {
	file, err := os.CreateTemp(dir, ".view.*"+atomicfile.TempSuffix)
	if err != nil {
		return nil, err
	}
	// Without its name the file goes even after a kill. Windows refuses, and leaves it to close.
	_ = os.Remove(file.Name())
	return &spool{file, bufio.NewWriter(file), []int64{0}}, nil
}

func (s *spool) add(record []byte) error {
	s.bounds = append(s.bounds, s.bounds[len(s.bounds)-1]+int64(len(record)))
	_, err := s.writer.Write(record)
	return err
}

func (s *spool) at(i int) ([]byte, error) {
	record := make([]byte, s.bounds[i+1]-s.bounds[i])
	_, err := s.file.ReadAt(record, s.bounds[i])
	return record, err
}

// each lends visit every record in turn.
func (s *spool) each(ctx context.Context, visit func(i int, record []byte)) error {
	reader := bufio.NewReaderSize(io.NewSectionReader(s.file, 0, s.bounds[len(s.bounds)-1]), 1<<20)
	var record []byte
	for i, end := range s.bounds[1:] {
		size := int(end - s.bounds[i])
		record = slices.Grow(record[:0], size)[:size]
		if _, err := io.ReadFull(reader, record); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		visit(i, record)
	}
	return nil
}

func (s *spool) close() error {
	defer func() { _ = os.Remove(s.file.Name()) }()
	return s.file.Close()
}
