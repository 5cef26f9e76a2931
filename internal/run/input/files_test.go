package input

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

const (
	smallChat  = `{"id":"a","messages":[{"role":"user","content":"退款"},{"role":"assistant","content":"好的"}]}` + "\n"
	smallTable = "session_id,role,text\na,user,退款\na,bot,好的\n"
	smallWant  = "a | user:退款 | bot:好的"
)

func packed(tb testing.TB, text string, pack func(io.Writer) io.WriteCloser) string {
	tb.Helper()
	var out bytes.Buffer
	w := pack(&out)
	if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		tb.Fatal("packing failed")
	}
	return out.String()
}

func inGzip(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }

func inZstd(w io.Writer) io.WriteCloser {
	z, _ := zstd.NewWriter(w) // only options can fail
	return z
}

func TestSavedForms(t *testing.T) {
	for _, log := range []string{smallChat, smallTable} {
		encoded := func(e encoding.Encoding) string {
			text, err := e.NewEncoder().String(log)
			if err != nil {
				t.Fatal(err)
			}
			return text
		}
		gb := encoded(simplifiedchinese.GB18030)
		for name, form := range map[string]struct{ content, encoding string }{
			"mark":            {"\ufeff" + log, ""},
			"mark beats flag": {"\ufeff" + log, "gb18030"},
			"utf-16le":        {encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), ""},
			"utf-16be":        {encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)), ""},
			"gb18030":         {gb, "GB18030"},
			"crlf and blanks": {"\r\n" + strings.ReplaceAll(log, "\n", "\r\n\r\n"), ""},
			"cr":              {strings.ReplaceAll(log, "\n", "\r"), ""},
			"padded":          {strings.ReplaceAll(log, ",", ", "), ""},
			"no last newline": {strings.TrimSpace(log), ""},
			"gzip":            {packed(t, log, inGzip), ""},
			"zstd":            {packed(t, log, inZstd), ""},
		} {
			o := Options{Encoding: form.encoding}
			if got := sketch(collect(t, o, write(t, t.TempDir(), "log", form.content))); got != smallWant {
				t.Errorf("%s: got %s", name, got)
			}
		}
		if got := sketch(readText(t, "", gb)); !strings.Contains(got, "--encoding gb18030") {
			t.Errorf("GB18030 without the flag gave %s", got)
		}
	}
}

func TestFatalErrorsNameTheCause(t *testing.T) {
	whole := packed(t, strings.Repeat(smallChat, 100), inGzip)
	for content, want := range map[string]string{
		whole[:len(whole)-12]: "log: the compressed file is cut short",
		"PAR1 and no more":    "log: the Parquet file is cut short or damaged",
		"PK\x03\x04":          "log: this is a damaged workbook, or a zip archive",
	} {
		if _, err := collect(t, Options{}, write(t, t.TempDir(), "log", content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := collect(t, Options{}, filepath.Join(t.TempDir(), "gone")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestFolders(t *testing.T) {
	dir := t.TempDir()
	first := write(t, dir, "day=20/shop=a%20b/part-0.csv", "session_id,role,text\na,user,退款\n")
	second := write(t, dir, "day=21/shop=__HIVE_DEFAULT_PARTITION__/000000_0", `{"session_id":"a","role":"bot","text":"好的"}`)
	rotated := write(t, dir, "empty.jsonl.1", "")
	for _, name := range []string{"_SUCCESS", ".part-0.csv.crc", "README.md", "_temporary/x.csv", "run/messages/part-0.parquet", "run/sessions/x", "run/findings/x"} {
		write(t, dir, name, "?")
	}
	unread := []string{write(t, dir, "_export.csv", "?"), write(t, dir, "chats.txt", "?"), write(t, dir, "old.jsonl.bz2", "?")}
	var skipped []string
	files, err := Files([]string{dir, second, "-"}, func(path string) { skipped = append(skipped, path) })
	if !slices.Equal(skipped, unread) {
		t.Errorf("told of %v, want %v", skipped, unread)
	}
	if err != nil || !slices.Equal(files, []string{first, second, rotated, "-"}) {
		t.Fatal(files, err)
	}
	if got := sketch(collect(t, Options{}, files[:3]...)); got != "a map[day:20 shop:a b] | user:退款 | bot:好的" {
		t.Error(got)
	}
	if _, err := Files([]string{t.TempDir()}, nil); err == nil {
		t.Error("an empty folder gave no error")
	}
}

func TestLimits(t *testing.T) {
	image := func(size int) string {
		return `{"id":"a","messages":[{"role":"user","content":[{"type":"text","text":"look"},{"type":"image_url","image_url":{"url":"` + strings.Repeat("A", size) + "\"}}]}]}\n"
	}
	for _, c := range []struct{ log, want string }{
		{image(12 << 20), "a | user:look (media)"},
		{image(maxRecordBytes), "rejected 1: " + errTooLarge.Error()},
		{`{"x":` + strings.Repeat("[", 1e5) + strings.Repeat("]", 1e5) + "}\n", "rejected 1: " + errTooDeep.Error()},
		{`{"messages":[` + strings.Repeat(`{},`, maxMessages) + "{}]}\n", "rejected 1: " + errTooLong.Error()},
	} {
		if got := sketch(readText(t, "", c.log+smallChat)); got != c.want+"\n"+smallWant {
			t.Errorf("got %.200s, want %s", got, c.want)
		}
	}
	if got := sketch(readText(t, "", smallTable+strings.Repeat("b,user,q\n", maxMessages+1))); got != smallWant+"\nrejected 4: "+errTooLong.Error() {
		t.Errorf("got %.200s", got)
	}
}

func TestReadStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range Read(ctx, []string{"-"}, Options{Stdin: strings.NewReader(smallChat + smallChat)}) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("a cancelled read ended with %v", last)
	}
	for range Read(t.Context(), []string{"-"}, Options{Stdin: strings.NewReader(smallChat + smallChat)}) {
		break // the runtime panics if Read yields again
	}
}

func TestParseLine(t *testing.T) {
	for line, want := range map[string]string{
		smallChat: smallWant,
		`{"history":"用户:一\n客服:甲\n用户:二","response":"乙"}`: " | user:一 | bot:甲 (context) | user:二 | bot:乙",
		`[{"role":"user","content":"q"}]`:               " | user:q",
		`{"session_id":"a","role":"user","text":"q"}`:   "rejected 0: want exactly one whole dialog on the line",
		`{"messages":`: "rejected 0: " + errCut.Error(),
	} {
		d, err := ParseLine([]byte(line), Options{})
		if got := sketch([]Record{{Dialog: d, Err: err}}, nil); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
