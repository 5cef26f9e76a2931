package input

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"
)

// The library holds a packed workbook in memory, and unpacks its large sheets to disk.
const (
	maxWorkbookBytes = 256 << 20
	maxUnpackedBytes = 2 << 30
)

// readWorkbook reads each sheet that has the header of a known shape.
func (r *reader) readWorkbook(name string, in io.Reader, emit func(rawRecord) error) error {
	limited := &io.LimitedReader{R: in, N: maxWorkbookBytes}
	// Raw values keep a date clear of the way in which its cell shows it.
	book, err := excelize.OpenReader(limited, excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpackedBytes, TmpDir: r.options.TempDir})
	if book != nil {
		defer func() { _ = book.Close() }()
	}
	switch {
	case limited.N == 0:
		return fmt.Errorf("the workbook is larger than %d MiB; save its sheets as CSV", maxWorkbookBytes>>20)
	case err != nil:
		return fmt.Errorf("this is a damaged workbook, or a zip archive, which has to be unpacked: %w", err)
	case book.SheetCount == 0:
		return errors.New("this is a zip archive and no .xlsx workbook; unpack it")
	}
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return err
	}
	var widest []string
	var unread []string
	read := false
	for i, title := range book.GetSheetList() {
		s := sheet{parser: r.parser, book: book, title: title, list: i + 1, from1904: properties.Date1904 != nil && *properties.Date1904}
		if err := s.read(emit); errors.As(err, new(shapeError)) {
			return fmt.Errorf("%s: sheet %s: %w", name, quoteName(title), err)
		} else if err != nil {
			return fmt.Errorf("sheet %s: %w", quoteName(title), err)
		}
		if read = read || s.header != nil; s.header == nil && s.widest != nil {
			unread = append(unread, title)
		}
		if len(s.widest) > len(widest) {
			widest = s.widest
		}
	}
	if !read && widest != nil {
		return r.parser.unknownHeader(name, widest, slices.ContainsFunc(widest, func(cell string) bool { return r.parser.roles[foldWord(cell)] != "" }))
	}
	for _, title := range unread {
		r.warn(name, 0, fmt.Sprintf("sheet %s was passed over: no row names the columns of a known shape", quoteName(title)))
	}
	return nil
}

type sheet struct {
	parser *parser
	book   *excelize.File
	title  string
	list   int
	// from1904 is set where days are counted as on early Macs.
	from1904 bool
	// widest is the likeliest header while none is known.
	header, widest []string
	// merged has, for each column, the ranges that span rows. It costs the whole sheet's memory, so it waits for an empty id.
	merged map[int][]mergedRange
}

type mergedRange struct {
	top, bottom int
	value       string
}

func (s *sheet) read(emit func(rawRecord) error) error {
	rows, err := s.book.Rows(s.title)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for number := 1; rows.Next() && (s.header != nil || number <= maxTitleRows); number++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		switch cells = trimCells(cells); {
		case err != nil, len(cells) == 0, slices.Equal(cells, s.header):
		case s.header != nil:
			if cells, err = s.fillMerged(cells, number); err == nil {
				s.countFrom1900(cells)
				err = emit(rawRecord{number: number, list: s.list, value: rowOf(s.header, cells)})
			}
		case s.parser.isHeader(cells):
			s.header = cells
			err = s.parser.checkMapped(asObject(rowOf(cells, nil)))
		case len(cells) > len(s.widest) && len(s.widest) < 3:
			s.widest = cells
		}
		if err != nil {
			return err
		}
	}
	return rows.Error()
}

func (s *sheet) countFrom1900(cells []string) {
	const daysBetween = 1462
	for i, name := range s.header {
		if s.from1904 && (slices.Contains(s.parser.time, fold(name)) || slices.Contains(lexicon.Date, fold(name))) {
			if days, ok := asNumber(cells[i]); ok && days >= 1 && days < 1e5 {
				cells[i] = asText(days + daysBetween)
			}
		}
	}
}

// fillMerged gives a row the values that it shares with the row above it, as a dialog's id often is.
func (s *sheet) fillMerged(cells []string, number int) ([]string, error) {
	cells = append(cells, make([]string, max(0, len(s.header)-len(cells)))...)
	id := slices.IndexFunc(s.header, func(name string) bool { return slices.Contains(s.parser.session, fold(name)) })
	if s.merged == nil && id >= 0 && cells[id] == "" {
		if err := s.findMerged(); err != nil {
			return nil, err
		}
	}
	for column, ranges := range s.merged {
		for len(ranges) > 0 && ranges[0].bottom < number {
			ranges = ranges[1:]
		}
		if s.merged[column] = ranges; len(ranges) > 0 && ranges[0].top < number && column < len(cells) {
			cells[column] = ranges[0].value
		}
	}
	return cells, nil
}

func (s *sheet) findMerged() error {
	all, err := s.book.GetMergeCells(s.title, true)
	if err != nil {
		return err
	}
	s.merged = map[int][]mergedRange{}
	for _, cell := range all {
		column, top, topErr := excelize.CellNameToCoordinates(cell.GetStartAxis())
		_, bottom, bottomErr := excelize.CellNameToCoordinates(cell.GetEndAxis())
		value, valueErr := s.book.GetCellValue(s.title, cell.GetStartAxis(), excelize.Options{RawCellValue: true})
		if err := errors.Join(topErr, bottomErr, valueErr); err != nil {
			return err
		}
		s.merged[column-1] = append(s.merged[column-1], mergedRange{top, bottom, value})
	}
	for _, ranges := range s.merged {
		slices.SortFunc(ranges, func(a, b mergedRange) int { return a.top - b.top })
	}
	return nil
}
