// Package modeltest holds what the tests of several packages need from outside the project.
package modeltest

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"dialogeval/internal/model/fetch"
)

var fetchAll = sync.OnceValue(func() error {
	var store fetch.Store
	for _, repo := range fetch.Repos {
		if _, err := store.Model(context.Background(), repo); err != nil {
			return err
		}
	}
	_, err := store.Runtime(context.Background())
	return err
})

// Need fetches the real models into the user's cache. Where they cannot be
// had it skips the test, except in CI, where it fails it.
func Need(tb testing.TB) {
	tb.Helper()
	if err := fetchAll(); err != nil {
		Missing(tb, err.Error())
	}
}

// Missing skips a test for want of a tool or a model, except in CI, where it fails it.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatal(what)
	}
	tb.Skip(what)
}

// Root is the folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared gives the path of a file among the labelled sets and real logs that
// may lie beside the checkout, and skips the test when it is absent.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skip(err)
	}
	return path
}
