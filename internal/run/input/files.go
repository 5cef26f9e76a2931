package input

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// logName matches a log in a folder: perhaps rotated or compressed, or one of Hive's and Spark's bare part files.
	logName = regexp.MustCompile(`(?i)(\.(json|jsonl|ndjson|csv|tsv|parquet|xlsx|log)([._-][\d._-]+)?|^part-[\w-]+(\.txt)?|^\d+_\d+)(\.(gz|zst|zstd))?$`)
	// clutterName matches what surely holds no dialogs: hidden files, the marks and locks of other programs, documents and configs.
	clutterName = regexp.MustCompile(`(?i)^(\.|~\$|_(success|temporary|started|committed|metadata|common_metadata|spark_metadata|delta_log|_macosx)|thumbs\.db$)|\.(md|ya?ml|png|jpe?g|crc)$`)
)

// Files lists the logs that the arguments name, each once: in the arguments' order, and within a folder by name.
// It tells onSkip, which may be nil, of whatever else in a folder could be a log.
func Files(args []string, onSkip func(path string)) ([]string, error) {
	var files []string
	seen := map[string]bool{}
	w := walker{visited: map[string]bool{}}
	for _, arg := range args {
		found, err := w.expand(arg)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			if identity := canonical(file); !seen[identity] {
				seen[identity] = true
				files = append(files, file)
			}
		}
	}
	if len(files) == 0 {
		return nil, errors.New("no log was named")
	}
	for _, path := range w.skipped {
		if onSkip != nil && !seen[canonical(path)] && !slices.ContainsFunc(args, func(arg string) bool { return filepath.Clean(arg) == path }) {
			onSkip(path)
		}
	}
	return files, nil
}

// walker follows links, which filepath.WalkDir does not; visited ends their cycles.
type walker struct {
	visited map[string]bool
	skipped []string
}

func (w *walker) expand(arg string) ([]string, error) {
	if arg == "-" {
		return []string{arg}, nil
	}
	info, err := os.Stat(arg)
	if err != nil || !info.IsDir() {
		return []string{arg}, err
	}
	clear(w.visited)
	files, err := w.walk(arg)
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: the folder holds no .json, .jsonl, .csv, .tsv, .xlsx, .parquet or .log file; name any other log itself", arg)
	}
	return files, err
}

func (w *walker) walk(dir string) ([]string, error) {
	identity := canonical(dir)
	if w.visited[identity] || isRun(dir) {
		return nil, nil
	}
	w.visited[identity] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case clutterName.MatchString(name):
		case name[0] == '_' && !strings.Contains(name, "="):
			w.skipped = append(w.skipped, path)
		case isDir(path):
			inner, err := w.walk(path)
			if err != nil {
				return nil, err
			}
			files = append(files, inner...)
		case logName.MatchString(name):
			files = append(files, path)
		default:
			w.skipped = append(w.skipped, path)
		}
	}
	return files, nil
}

// isRun keeps a run that was written inside the log folder from being read as a log.
func isRun(dir string) bool {
	return isDir(filepath.Join(dir, "messages")) && isDir(filepath.Join(dir, "sessions")) && isDir(filepath.Join(dir, "findings"))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func canonical(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
			return resolved
		}
	}
	return path
}

// hivePartitions reads the key=value folders on a file's path.
func hivePartitions(file string) map[string]string {
	partitions := map[string]string{}
	for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(file)), "/") {
		key, value, ok := strings.Cut(folder, "=")
		if !ok || key == "" || value == "__HIVE_DEFAULT_PARTITION__" {
			continue
		}
		if plain, err := url.PathUnescape(value); err == nil {
			value = plain
		}
		partitions[key] = strings.ToValidUTF8(value, "\uFFFD")
	}
	return partitions
}
