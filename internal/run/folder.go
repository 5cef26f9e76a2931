package run

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/run/store"
)

// The files by which a folder is shared between attempts.
const (
	// checkpointFile is a manifest of the parts saved so far. It also marks the folder as a run's.
	checkpointFile = ".checkpoint.json"
	lockFile       = ".lock"
	scratchDir     = ".scratch" + atomicfile.TempSuffix
)

// ConflictError says that the folder holds something else than the job would write.
type ConflictError string

func (e ConflictError) Error() string { return string(e) }

// folder is a run's folder, held by this process alone.
type folder struct {
	dir  string
	lock *flock.Flock
}

// lockFolder takes a lock that the system frees when its holder dies, so a kill leaves nothing to clear away.
func lockFolder(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	// A folder with other things in it keeps its permissions. The run's files are private either way.
	if entries, err := os.ReadDir(dir); err == nil && len(entries) == 0 {
		_ = os.Chmod(dir, 0o700) // fails on a mount point that someone else owns
	}
	f := &folder{dir, flock.New(filepath.Join(dir, lockFile))}
	if held, err := f.lock.TryLock(); err != nil {
		return nil, err
	} else if !held {
		return nil, fmt.Errorf("another `dialogeval score` is writing to %s; wait for it, or choose another --out", dir)
	}
	return f, nil
}

func (f *folder) release() error {
	// A reader that was cancelled may still be in them; the next attempt clears them.
	_, _ = os.RemoveAll(f.scratch()), os.RemoveAll(f.replacement().scratch())
	return f.lock.Unlock()
}

// scratch is where the logs are sorted: on the run's disk, as private as the run, and cleared after a kill.
func (f *folder) scratch() string { return filepath.Join(f.dir, scratchDir) }

func (f *folder) checkpoint(m store.Manifest) error {
	return store.WriteJSON(filepath.Join(f.dir, checkpointFile), m)
}

func (f *folder) conflict(what string) error {
	return ConflictError(fmt.Sprintf("%s holds a run with %s; add --overwrite to replace it, or choose another --out", f.dir, what))
}

// prepare readies the folder for the planned job, and gives the manifest of what is saved of it.
func (f *folder) prepare(plan store.Manifest, overwrite bool) (store.Manifest, error) {
	saved, err := f.state()
	if err != nil {
		return plan, err
	}
	if overwrite || isEmpty(saved) {
		saved, err = plan, f.clear(plan)
	} else if what := difference(saved, plan); what != "" {
		err = f.conflict(what)
	}
	if err != nil {
		return plan, err
	}
	if err := f.removeUnsaved(saved); err != nil {
		return plan, err
	}
	if _, err := store.OpenPending(f.dir, saved); err != nil {
		return plan, err
	}
	return saved, os.Mkdir(f.scratch(), 0o700)
}

// isEmpty knows an attempt that saved no dialog, say for a wrong mapping, and so leaves nothing to protect.
func isEmpty(saved store.Manifest) bool { return saved.Finished.IsZero() && saved.Counts.Dialogs == 0 }

// state reads the manifest or, failing that, the checkpoint. It is zero for a folder without a run.
func (f *folder) state() (store.Manifest, error) {
	var m store.Manifest
	for _, name := range []string{store.ManifestFile, checkpointFile} {
		switch err := store.ReadJSON(filepath.Join(f.dir, name), &m); {
		case err == nil && m.Fingerprint != "":
			return m, nil
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return m, ConflictError(fmt.Sprintf("%v; remove it, or choose another --out", err))
		}
	}
	own, err := ownFiles(f.dir)
	if len(own) > 0 {
		err = ConflictError(fmt.Sprintf("%s is no run, and a run would replace %s; choose another --out", f.dir, own[0]))
	}
	return store.Manifest{}, err
}

// difference names what keeps a saved run from being the planned one.
func difference(saved, plan store.Manifest) string {
	switch {
	case saved.Shard == nil != (plan.Shard == nil), saved.Shard != nil && *saved.Shard != *plan.Shard:
		return "another --shard (each shard needs a folder of its own)"
	case saved.Config != plan.Config:
		return "another config"
	case saved.Masked != plan.Masked:
		return "another choice of --no-mask"
	case !slices.Equal(saved.Inputs, plan.Inputs): // after those two, which change how a path is masked
		for _, in := range plan.Inputs {
			if slices.ContainsFunc(saved.Inputs, func(old store.Input) bool { return old.Path == in.Path && old != in }) {
				return "other input (" + in.Path + " has changed)"
			}
		}
		return "other input files"
	case saved.Encoding != plan.Encoding:
		return "another --encoding"
	case saved.Fingerprint != plan.Fingerprint, !maps.Equal(saved.Models, plan.Models):
		return "another method, engine or model"
	case saved.Release != plan.Release:
		return "the results of another release, " + saved.Release
	}
	return ""
}

// clear removes a run's own files and no others. In this order, a kill at any point leaves an unfinished run with nothing saved.
func (f *folder) clear(plan store.Manifest) error {
	if err := f.checkpoint(plan); err != nil {
		return err
	}
	own, err := ownFiles(f.dir)
	if err != nil {
		return err
	}
	for _, path := range own {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

// removeUnsaved deletes what a broken attempt left: half-written files, and parts after the checkpoint.
func (f *folder) removeUnsaved(saved store.Manifest) error {
	leftovers := append(halfWritten(f.dir, store.Files...), halfWritten(f.dir, checkpointFile)...)
	for _, table := range store.Tables {
		parts, err := store.PartFiles(f.dir, table)
		if err != nil {
			return err
		}
		if saved.Finished.IsZero() {
			leftovers = append(leftovers, parts[min(saved.Parts[table], len(parts)):]...)
		}
		leftovers = append(leftovers, halfWritten(filepath.Join(f.dir, string(table)), "part-")...)
	}
	for _, path := range leftovers {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return os.RemoveAll(f.scratch())
}

// halfWritten finds the temporary files of atomicfile for the names that begin with one of prefixes.
func halfWritten(dir string, prefixes ...string) []string {
	var paths []string
	entries, _ := os.ReadDir(dir) // a folder that is not there holds none
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, atomicfile.TempSuffix) && slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, "."+p) }) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// ownFiles lists the files in dir that have the names of a run's results, the manifest first.
func ownFiles(dir string) ([]string, error) {
	var own []string
	for _, name := range store.Files {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			own = append(own, filepath.Join(dir, name))
		}
	}
	for _, table := range store.Tables {
		parts, err := store.PartFiles(dir, table)
		if err != nil {
			return nil, err
		}
		own = append(own, parts...)
	}
	return own, nil
}
