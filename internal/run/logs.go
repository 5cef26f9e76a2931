package run

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
)

// logFiles lists the logs, less the run's own files: its folder may lie within a folder of logs.
// Skipped are the files and folders that it passed over.
func (j Job) logFiles(masker masker) (files, skipped []string, err error) {
	files, err = input.Files(j.Logs, func(path string) { skipped = append(skipped, path) })
	if err != nil {
		return nil, nil, err
	}
	var own []string
	if j.Out != "" {
		if own, err = ownFiles(j.Out); err != nil {
			return nil, nil, err
		}
	}
	isOwn := map[string]bool{}
	for _, path := range own {
		isOwn[resolved(path)] = true
	}
	for _, log := range j.Logs {
		if isOwn[resolved(log)] {
			return nil, nil, ConflictError(fmt.Sprintf("%s is a file that the run itself writes; choose another --out", log))
		}
	}
	if skipped = slices.DeleteFunc(skipped, func(file string) bool { return isOwn[resolved(file)] }); len(skipped) > 0 {
		names := make([]string, len(skipped))
		for i, path := range skipped {
			names[i] = masker.path(path)
		}
		notify(j.OnSkip, names)
	}
	files = slices.DeleteFunc(files, func(file string) bool { return isOwn[resolved(file)] })
	if len(files) == 0 {
		return nil, nil, errors.New("nothing could be read: there are no logs, only the files of the run")
	}
	return files, skipped, nil
}

// unreadLogs gives the masked names of the skipped files that may hold dialogs.
func (j Job) unreadLogs(ctx context.Context, masker masker, skipped []string) (names []string) {
	for _, path := range skipped {
		if input.MayHoldDialogs(ctx, path, j.inputOptions("")) {
			names = append(names, masker.path(path))
		}
	}
	return names
}

// resolved gives one spelling to all the paths of a file that exists.
func resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		if target, err := filepath.EvalSymlinks(absolute); err == nil {
			return target
		}
	}
	return path
}

// describeInputs hashes the logs, since a size and a time can stay the same through a change, and differ after a copy.
func describeInputs(ctx context.Context, files []string) ([]store.Input, error) {
	inputs := make([]store.Input, len(files))
	for i, path := range files {
		inputs[i].Path = path
		// A pipe can be read only once, and a file that is gone is the reader's to report.
		if info, err := os.Stat(path); path == "-" || err != nil || !info.Mode().IsRegular() {
			continue
		}
		if err := hashInput(ctx, &inputs[i]); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

func hashInput(ctx context.Context, in *store.Input) error {
	file, err := os.Open(in.Path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	for ctx.Err() == nil {
		n, err := io.CopyN(hash, file, 64<<20)
		if in.Bytes += n; errors.Is(err, io.EOF) {
			in.SHA256 = hex.EncodeToString(hash.Sum(nil))
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}
