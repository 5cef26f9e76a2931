package run

import (
	"os"
	"path/filepath"

	"dialogeval/internal/run/store"
)

// replacementDir holds the tables of a run that is to overwrite another, until all its logs have been read and scored.
const replacementDir = ".replacement"

func (f *folder) replacement() *folder { return &folder{dir: filepath.Join(f.dir, replacementDir)} }

// workplace gives the folder in which the planned job writes: this one, unless that would cost the run in it.
func (f *folder) workplace(plan store.Manifest, overwrite bool) (*folder, error) {
	saved, err := f.state()
	if err != nil || isEmpty(saved) {
		return f, err
	}
	next := f.replacement()
	if overwrite {
		if err := os.RemoveAll(next.dir); err != nil {
			return nil, err
		}
		return next, os.Mkdir(next.dir, 0o700)
	}
	if begun, _ := next.state(); !isEmpty(begun) && difference(begun, plan) == "" { // a damaged one is not resumed
		return next, nil
	}
	return f, nil
}

// adopt puts the tables that were saved in from in the place of the folder's own. A kill on the way leaves an unfinished run with nothing saved.
func (f *folder) adopt(from *folder, plan, saved store.Manifest) error {
	if from == f {
		return os.RemoveAll(f.replacement().dir)
	}
	files, err := ownFiles(from.dir)
	if err != nil {
		return err
	}
	if err := f.clear(plan); err != nil {
		return err
	}
	if err := f.removeUnsaved(plan); err != nil {
		return err
	}
	for _, file := range files {
		target := filepath.Join(f.dir, file[len(from.dir):])
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.Rename(file, target); err != nil {
			return err
		}
	}
	if err := f.checkpoint(saved); err != nil {
		return err
	}
	return os.RemoveAll(from.dir)
}
