package input

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// logName matches a log in a folder: perhaps rotated or compressed, or one of Hive's and Spark's bare part files.
var logName = regexp.MustCompile(`(?i)(\.(json|jsonl|ndjson|csv|tsv|parquet|log)([._-][\d._-]+)?|^part-[\w-]+(\.txt)?|^\d+_\d+)(\.(gz|zst|zstd))?$`)

// Files lists the logs that the arguments name, each once: in the arguments' order, and within a folder by name.
func Files(args []string) ([]string, error) {
	var files []string
	seen := map[string]bool{}
	for _, arg := range args {
		found, err := expand(arg)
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
	return files, nil
}

func expand(arg string) ([]string, error) {
	if arg == "-" {
		return []string{arg}, nil
	}
	info, err := os.Stat(arg)
	if err != nil || !info.IsDir() {
		return []string{arg}, err
	}
	files, err := walk(arg, map[string]bool{})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: the folder holds no .json, .jsonl, .csv, .tsv, .parquet or .log file", arg)
	}
	return files, err
}

// walk follows links, which filepath.WalkDir does not; visited ends their cycles.
func walk(dir string, visited map[string]bool) ([]string, error) {
	identity := canonical(dir)
	if visited[identity] || isRun(dir) {
		return nil, nil
	}
	visited[identity] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case name[0] == '.', name[0] == '_' && !strings.Contains(name, "="):
		case isDir(path):
			inner, err := walk(path, visited)
			if err != nil {
				return nil, err
			}
			files = append(files, inner...)
		case logName.MatchString(name):
			files = append(files, path)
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
