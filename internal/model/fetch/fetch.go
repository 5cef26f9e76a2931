// Package fetch finds the models and ONNX Runtime on disk, checks that they are whole, and downloads what is missing.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// Store is a folder of models. The zero value is the user's cache folder.
type Store struct {
	Dir     string
	Offline bool
	// OnDownload hears how many of a file's bytes have arrived. The total is -1 when it is unknown.
	OnDownload func(file string, done, total int64)
}

// CacheDir is the product's folder in the user's cache.
func CacheDir() (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder: %w; name a folder with --models", err)
	}
	return filepath.Join(dir, "dialogeval"), nil
}

// Root is the folder in use.
func (s Store) Root() (string, error) {
	if s.Dir != "" {
		return s.Dir, nil
	}
	return CacheDir()
}

// Model gives the folder of a model, with every file of it whole.
func (s Store) Model(ctx context.Context, repo Repo) (string, error) {
	root, err := s.Root()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, filepath.FromSlash(repo.Name))
	hub := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	for _, file := range repo.Files {
		path := filepath.Join(dir, filepath.FromSlash(file.Path))
		err := s.ensure(ctx, path, file, func() error {
			return s.save(ctx, download{
				url: strings.Join([]string{hub, repo.Name, "resolve", repo.Revision, file.Path}, "/"), token: strings.TrimSpace(os.Getenv("HF_TOKEN")),
				label: repo.Name + "/" + file.Path, file: file,
			}, path)
		})
		if err != nil {
			return "", err
		}
	}
	return dir, nil
}

// ensure calls fetch unless the file at path is whole. It replaces a damaged file in the
// cache alone: in a folder that the user names, the file may be their own work.
func (s Store) ensure(ctx context.Context, path string, file File, fetch func() error) error {
	err := file.check(path)
	damaged, offline := errors.Is(err, ErrDamaged), s.offlineBy()
	switch {
	case !damaged && !errors.Is(err, fs.ErrNotExist):
		return err
	case damaged && s.Dir != "":
		return fmt.Errorf("%w; delete it, and run `dialogeval models fetch --models %s`", err, s.Dir)
	case offline != "":
		if !damaged {
			err = fmt.Errorf("%s is missing", path)
		}
		return fmt.Errorf("%w, and %s forbids a download; run `dialogeval models fetch` where there is a network", err, offline)
	}

	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	// Shards that start together download a file once.
	lock := flock.New(filepath.Join(filepath.Dir(path), lockFile), flock.SetPermissions(0o644))
	if _, err := lock.TryLockContext(ctx, firstWait); err != nil {
		return fmt.Errorf("preparing to download %s: %w", path, err)
	}
	defer func() { _ = lock.Unlock() }()
	if file.check(path) == nil {
		return nil
	}
	if err := fetch(); err != nil {
		return err
	}
	return file.check(path)
}

const lockFile = ".lock"

// offlineBy names what forbids downloads, if anything does.
func (s Store) offlineBy() string {
	switch {
	case s.Offline:
		return "--offline"
	case slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE"))):
		return "HF_HUB_OFFLINE"
	}
	return ""
}
