package input

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// maxNoteBytes is the size up to which a file is read to tell a log from a note. A larger one is taken for a log.
const maxNoteBytes = 1 << 20

var (
	// dataName matches archives, formats that are not read, and a log's name with a further ending, such as chat.jsonl.bak.
	dataName = regexp.MustCompile(`(?i)\.(json|jsonl|ndjson|csv|tsv|parquet|log|xls[xmb]?|ods|avro|orc|db|sqlite3?|zip|tar|tgz|7z|rar|gz|zstd?|bz2|xz|lz4|snappy|br)([._~-]|$)`)
	// asideName matches what people keep beside logs, whatever its size or the rest of its name.
	asideName = regexp.MustCompile(`(?i)\.(md5|sha\d*|sha\d+sum|sig|asc|lock|pid|pdf|docx?|pptx?)$`)
)

// MayHoldDialogs tells, of a file or folder that Files passed over, a part of the log from a note or a script.
// What cannot be opened may be either.
func MayHoldDialogs(ctx context.Context, path string, o Options) bool {
	found := false
	err := filepath.WalkDir(canonical(path), func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && isRun(file) {
			return fs.SkipDir
		}
		if found = err == nil && !entry.IsDir() && fileMayHoldDialogs(ctx, file, o); found {
			return fs.SkipAll
		}
		return err
	})
	return found || err != nil
}

func fileMayHoldDialogs(ctx context.Context, path string, o Options) bool {
	name := filepath.Base(path)
	switch info, err := os.Stat(path); {
	case clutterName.MatchString(name), asideName.MatchString(name):
		return false
	case err != nil:
		return true
	case !info.Mode().IsRegular(), info.Size() == 0:
		return false
	case info.Size() > maxNoteBytes, dataName.MatchString(name), logName.MatchString(name):
		return true
	}
	// A wrong encoding must not make a log pass for a note.
	if o.Encoding == "" {
		o.Encoding = "utf-8"
	}
	for record, err := range Read(ctx, []string{path}, o) {
		if err == nil && record.Err == nil {
			return true
		}
	}
	return false
}
