// Package fetch finds the models and ONNX Runtime on disk, and downloads what is missing.
package fetch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"dialogeval/internal/atomicfile"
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

// Has says whether all of a model's files are on disk.
func (s Store) Has(repo Repo) bool {
	s.Offline = true
	_, err := s.Model(context.Background(), repo)
	return err == nil
}

// Model gives the folder of a model, after downloading any file that it lacks.
func (s Store) Model(ctx context.Context, repo Repo) (string, error) {
	root, err := s.Root()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, filepath.FromSlash(repo.Name))
	hub := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	for _, file := range repo.Files {
		path := filepath.Join(dir, filepath.FromSlash(file.Path))
		info, err := os.Stat(path)
		switch {
		case err == nil && info.Size() != file.Size:
			return "", fmt.Errorf("%s has %d bytes, not the %d of revision %s; delete it to fetch it again", path, info.Size(), file.Size, repo.Revision)
		case errors.Is(err, fs.ErrNotExist) && s.Offline:
			return "", missingOffline(path)
		case errors.Is(err, fs.ErrNotExist):
			err = s.save(ctx, strings.Join([]string{hub, repo.Name, "resolve", repo.Revision, file.Path}, "/"), path, repo.Name+"/"+file.Path, file.SHA256)
		}
		if err != nil {
			return "", err
		}
	}
	return dir, nil
}

func missingOffline(path string) error {
	return fmt.Errorf("%s is missing and --offline forbids a download; run `dialogeval models fetch` where there is a network", path)
}

// save downloads url to path, and checks its hash if one is given.
func (s Store) save(ctx context.Context, url, path, label, wantHash string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	removeAbandoned(filepath.Dir(path))
	err := atomicfile.Write(path, func(w io.Writer) error {
		hash := sha256.New()
		if err := s.get(ctx, url, label, io.MultiWriter(w, hash)); err != nil {
			return err
		}
		if got := hex.EncodeToString(hash.Sum(nil)); wantHash != "" && got != wantHash {
			return fmt.Errorf("its SHA-256 is %s, not %s", got, wantHash)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("downloading %s: %w", label, err)
	}
	// Models are no secret, and one folder may serve several users.
	return os.Chmod(path, 0o644)
}

// stallLimit ends a download that has gone silent, which would otherwise hang a nightly job.
const stallLimit = 5 * time.Minute

// removeAbandoned deletes what killed downloads left. A live one writes more often than stallLimit.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), atomicfile.TempSuffix) && time.Since(info.ModTime()) > stallLimit {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func (s Store) get(ctx context.Context, url, label string, w io.Writer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(fmt.Errorf("no data for %v", stallLimit)) })
	defer stall.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", request.URL.Redacted(), response.Status)
	}
	var done int64
	_, err = io.Copy(io.MultiWriter(w, counter(func(n int) {
		stall.Reset(stallLimit)
		if done += int64(n); s.OnDownload != nil {
			s.OnDownload(label, done, response.ContentLength)
		}
	})), response.Body)
	return err
}

type counter func(n int)

func (c counter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}

// Verify checks that the file at path has one of the model's pinned hashes.
func (r Repo) Verify(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return err
	}
	got := hex.EncodeToString(hash.Sum(nil))
	if !slices.ContainsFunc(r.Files, func(f File) bool { return f.SHA256 == got }) {
		return fmt.Errorf("%s is not the file of revision %s; delete it to fetch it again", path, r.Revision)
	}
	return nil
}
