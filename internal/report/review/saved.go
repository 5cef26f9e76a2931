package review

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"dialogeval/internal/atomicfile"
)

// SavedFile holds the marks in a run's folder. It is no result of `score`, so nothing that rewrites the run touches it.
const SavedFile = "marks.json"

// SavedIn lists the files of marks that some folders have.
func SavedIn(dirs ...string) (paths []string) {
	for _, dir := range dirs {
		path := filepath.Join(dir, SavedFile)
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			paths = append(paths, path)
		}
	}
	return paths
}

// Save adds marks to those of a run. It never replaces a file that it cannot read.
func Save(dir string, marks File) error {
	return update(dir, func(saved File) []File { return []File{saved, marks} })
}

// Import adds marks to those of a run, and keeps the run's own unless the new ones are known to be newer.
func Import(dir string, marks File) error {
	return update(dir, func(saved File) []File { return []File{marks, saved} })
}

func update(dir string, inOrder func(saved File) []File) error {
	path := filepath.Join(dir, SavedFile)
	return atomicfile.Locked(path, func() error {
		saved, err := readFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: %w", path, err)
		}
		var set Set
		for _, file := range inOrder(saved) {
			set.Add(file)
		}
		merged := set.File()
		if err := merged.Validate(); err != nil {
			return err
		}
		return merged.Write(path)
	})
}
