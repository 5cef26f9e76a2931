package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headSize is how much of a file is looked at to tell its layout.
const headSize = 64 << 10

var (
	jsonName  = regexp.MustCompile(`(?i)\.(json|jsonl|ndjson)(\.\w+)?$`)
	jsonStart = regexp.MustCompile(`(?m)\A\s*(\{|\[\s*([\[\]{]|\z))|^\{"`)
	tableName = regexp.MustCompile(`(?i)\.[ct]sv(\.\w+)?$`)
)

// readFile unpacks and decodes one file, and hands its records to emit.
func (r *reader) readFile(name string, emit func(rawRecord) error) error {
	source := r.options.Stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return errors.Unwrap(err) // the caller names the file
		}
		defer func() { _ = file.Close() }()
		source = file
	} else if source == nil {
		return errors.New("there is no standard input to read")
	}

	packed := bufio.NewReader(source)
	inPlace := name != "-" && startsWith(packed, "PAR1")
	unpacked, err := decompress(packed)
	if err != nil {
		return err
	}
	defer func() { _ = unpacked.Close() }()
	plain := bufio.NewReader(unpacked)
	switch {
	case startsWith(plain, "PK\x03\x04"):
		return r.readWorkbook(name, plain, emit)
	case startsWith(plain, "\xd0\xcf\x11\xe0"):
		return errors.New("this workbook is in the old .xls format, or has a password; save it as a plain .xlsx or CSV")
	case startsWith(plain, "PAR1"):
		return r.readParquet(name, source, plain, inPlace, emit)
	}

	decoder, err := textDecoder(r.options.Encoding)
	if err != nil {
		return err
	}
	text := bufio.NewReaderSize(transform.NewReader(plain, decoder), headSize)
	head, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return explainCut(err)
	}
	if len(bytes.TrimSpace(head)) == 0 && len(head) < headSize {
		return nil
	}
	if line, _, _ := bytes.Cut(head, []byte("\n")); bytes.Count(line, []byte("\r")) > 2 { // a Macintosh CSV ends its lines with CR alone
		text = bufio.NewReaderSize(lineFeeds{text}, headSize)
		head, _ = text.Peek(headSize)
	}
	if tableName.MatchString(name) && !bytes.HasPrefix(head, []byte(`{"`)) || !jsonName.MatchString(name) && !jsonStart.Match(head) {
		return explainCut(r.parser.readTable(name, text, head, emit))
	}
	return explainCut(readJSON(text, isLineDelimited(head), 1, emit))
}

func decompress(r *bufio.Reader) (io.ReadCloser, error) {
	switch {
	case startsWith(r, "\x1f\x8b"):
		unpacked, err := gzip.NewReader(r)
		return unpacked, explainCut(err)
	case startsWith(r, "\x28\xb5\x2f\xfd"), startsWith(r, "\x50\x2a\x4d\x18"): // pzstd opens with a skippable frame
		unpacked, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return unpacked.IOReadCloser(), nil
	}
	return io.NopCloser(r), nil
}

func explainCut(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the compressed file is cut short: %w", err)
	}
	return err
}

// CheckEncoding says whether Options.Encoding may have this value.
func CheckEncoding(name string) error {
	_, err := textDecoder(name)
	return err
}

// textDecoder leaves UTF-8 as it is, so that a bad byte stops the run and is not replaced unseen.
func textDecoder(name string) (transform.Transformer, error) {
	if name == "" {
		return unicode.BOMOverride(transform.Nop), nil
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; want one such as gb18030, big5, windows-1252 or utf-16le", name)
	}
	return unicode.BOMOverride(encoding.NewDecoder()), nil
}

func startsWith(r *bufio.Reader, magic string) bool {
	head, _ := r.Peek(len(magic)) // the next read meets the error again
	return string(head) == magic
}

// lineFeeds turns each CR into LF.
type lineFeeds struct{ io.Reader }

func (l lineFeeds) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}

// scratchFile is owner-only and, where the system allows it, has no name, so that a kill leaves nothing behind.
type scratchFile struct{ *os.File }

func newScratchFile(dir string) (scratchFile, error) {
	file, err := os.CreateTemp(dir, ".dialogeval-*")
	if err == nil {
		_ = os.Remove(file.Name())
	}
	return scratchFile{file}, err
}

func (s scratchFile) discard() {
	if s.File != nil {
		_ = s.Close()
		_ = os.Remove(s.Name())
	}
}
