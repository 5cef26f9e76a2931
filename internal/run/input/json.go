package input

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
)

var (
	errCut      = errors.New("invalid JSON: the record is cut short, or a quote or bracket is not closed")
	errNoRecord = errors.New("invalid JSON: want a record that opens with {")
)

// envelopes are the keys, level by level, whose arrays are read an element at a time, since they can fill a whole file.
var envelopes = []*regexp.Regexp{
	regexp.MustCompile(`"(simulations|resourceSpans|resource_spans|resourceLogs|resource_logs)"\s*:\s*$`),
	regexp.MustCompile(`"(scopeSpans|scope_spans|scopeLogs|scope_logs)"\s*:\s*$`),
	regexp.MustCompile(`"(spans|logRecords|log_records)"\s*:\s*$`),
}

var (
	opensDocument = regexp.MustCompile(`^(\[|\{$|\{.*[\[{,]$)`)
	oneLineObject = regexp.MustCompile(`^\{.*\}\s*$`)
)

// isLineDelimited tells JSON Lines, whose first line may be broken, from JSON that spreads over lines.
func isLineDelimited(head []byte) bool {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
	second, _, _ := bytes.Cut(bytes.TrimLeft(rest, "\r\n"), []byte("\n"))
	first = bytes.TrimSpace(first)
	if json.Valid(first) || !opensDocument.Match(first) {
		return true
	}
	return first[0] == '{' && oneLineObject.Match(second) && json.Valid(second)
}

// splitter finds where records begin and end. Unlike json.Decoder it goes on after a broken record, and
// holds no more than maxRecordBytes of one.
type splitter struct {
	in   *bufio.Reader
	emit func(rawRecord) error
	// byLine makes a line end close whatever is open.
	byLine bool

	line, count, list int
	buf               []byte
	// resource is what OTLP says of the program that wrote the spans at hand.
	resource any
}

func readJSON(in *bufio.Reader, byLine bool, firstLine int, emit func(rawRecord) error) error {
	s := splitter{in: in, emit: emit, byLine: byLine, line: firstLine}
	for {
		c, err := s.in.ReadByte()
		switch {
		case err != nil:
		case c == '\n':
			s.line++
		case isSeparator(c):
		case c == '\xef' && startsWith(in, "\xbb\xbf"): // the byte-order mark of a file that was appended
			_, err = in.Discard(2)
		default:
			err = s.topLevel(c)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func isSeparator(c byte) bool { return c <= ' ' || c == ',' }

func (s *splitter) topLevel(first byte) error {
	var err error
	before := s.count
	switch s.list, s.buf, s.resource = 1, s.buf[:0], nil; {
	case first == '[' && s.opensRecords():
		s.list = s.line
		err = s.elements(0)
	case first == '{':
		err = s.value(first, 0, true)
	default:
		err = s.skipLine()
	}
	if !errors.Is(err, errCut) {
		return err
	}
	number := s.number(s.count == before || s.line > 1)
	return s.emit(rawRecord{number: number, err: errCut, remains: remainsOf(s.buf)})
}

// opensRecords tells an array of records from a line such as "[INFO] started".
func (s *splitter) opensRecords() bool {
	next, _ := s.in.Peek(1)
	return !s.byLine || len(next) == 0 || next[0] <= ' ' || bytes.ContainsAny(next, "{[]")
}

func (s *splitter) number(topLevel bool) int {
	if s.count++; s.byLine && (topLevel || s.line > 1) {
		return s.line
	}
	return s.count
}

func (s *splitter) skipLine() error {
	number := s.number(true)
	_, err := s.in.ReadSlice('\n')
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = s.in.ReadSlice('\n')
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	s.line++
	return s.emit(rawRecord{number: number, err: errNoRecord})
}

// next reads a byte inside a value.
func (s *splitter) next() (byte, error) {
	c, err := s.in.ReadByte()
	switch {
	case err != nil && errors.Is(err, io.EOF):
		return 0, errCut
	case c == '\n' && s.byLine:
		_ = s.in.UnreadByte()
		return 0, errCut
	case c == '\n':
		s.line++
	}
	return c, err
}

// elements reads the records of an array whose bracket has been read.
func (s *splitter) elements(level int) error {
	for {
		c, err := s.next()
		if err == nil && c != ']' && !isSeparator(c) {
			err = s.value(c, level, false)
		}
		if err != nil || c == ']' {
			return err
		}
	}
}

// value reads the value that opens with c, and emits it or the records in its envelope.
func (s *splitter) value(c byte, level int, topLevel bool) error {
	var (
		depth                       int
		inString, escaped, envelope bool
		refusal, err                error
	)
	s.buf = s.buf[:0]
	for {
		switch {
		case escaped:
			escaped = false
		case inString:
			inString, escaped = c != '"', c == '\\'
		case c == '"':
			inString = true
		case c == '[' && depth == 1 && level < len(envelopes) && envelopes[level].Match(s.buf[max(0, len(s.buf)-32):]):
			if level == 1 {
				before, _ := decodeJSON(append(s.buf, "null}"...)) // without it the spans still read
				s.resource = asObject(before).get("resource")
			}
			if err := s.elements(level + 1); err != nil {
				return err
			}
			envelope, s.buf = true, s.buf[:0]
		case c == '{' || c == '[':
			if depth++; depth > maxNesting {
				refusal = errTooDeep
			}
		case c == '}' || c == ']':
			depth--
		}
		if len(s.buf) >= maxRecordBytes {
			refusal, s.buf = errTooLarge, s.buf[:0]
		}
		if s.buf = append(s.buf, c); inString && !escaped {
			s.takePlainText()
		}
		if depth <= 0 && !inString && s.atEnd(c) {
			break
		}
		if c, err = s.next(); err != nil {
			return err
		}
	}
	if envelope {
		return nil
	}
	record := rawRecord{number: s.number(topLevel), list: s.list, resource: s.resource, err: refusal}
	if refusal == nil {
		record.value, record.err = decodeJSON(s.buf)
	}
	if record.err != nil {
		record.remains = remainsOf(s.buf)
	}
	if record.err != nil && topLevel && s.byLine {
		s.dropRestOfLine()
	}
	return s.emit(record)
}

// takePlainText passes at once over the stretch of a string in which nothing can end.
func (s *splitter) takePlainText() {
	text, _ := s.in.Peek(s.in.Buffered())
	if end := bytes.IndexAny(text, "\"\\\n"); end >= 0 {
		text = text[:end]
	}
	s.buf = append(s.buf, text...)
	_, _ = s.in.Discard(len(text))
}

// atEnd says whether c, outside any bracket or string, is the last byte of its value.
func (s *splitter) atEnd(c byte) bool {
	if c == '}' || c == ']' || c == '"' {
		return true
	}
	next, _ := s.in.Peek(1)
	return len(next) == 0 || isSeparator(next[0]) || next[0] == ']'
}

// dropRestOfLine makes one broken line one rejection.
func (s *splitter) dropRestOfLine() {
	for {
		if _, err := s.next(); err != nil {
			return
		}
	}
}
