package fetch

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const content = "pretend weights"

var repo = Repo{Name: "team/model", Revision: "abc", Files: []File{{Weights, int64(len(content)), fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}}}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	return server.URL
}

func filesIn(t *testing.T, dir string) (names []string) {
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return names
}

func TestAModelIsFetchedOnceFromItsPinnedRevision(t *testing.T) {
	var asked []string
	serve(t, func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, r.URL.Path)
		_, _ = w.Write([]byte(content))
	})
	var arrived int64
	store := Store{Dir: t.TempDir(), OnDownload: func(_ string, done, _ int64) { arrived = done }}
	for range 2 {
		dir, err := store.Model(t.Context(), repo)
		if err != nil {
			t.Fatal(err)
		}
		if err := repo.Verify(filepath.Join(dir, Weights)); err != nil {
			t.Fatal(err)
		}
	}
	if fmt.Sprint(asked) != "[/team/model/resolve/abc/model.safetensors]" || arrived != int64(len(content)) {
		t.Errorf("asked for %v, and heard of %d bytes", asked, arrived)
	}
}

func TestAFailedDownloadLeavesNothing(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"unexpected EOF": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(len(content)))
			_, _ = w.Write([]byte(content[:4]))
		},
		"SHA-256":       func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(strings.ToUpper(content))) },
		"404 Not Found": http.NotFound,
	} {
		serve(t, handler)
		store := Store{Dir: t.TempDir()}
		if _, err := store.Model(t.Context(), repo); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if left := filesIn(t, store.Dir); len(left) > 0 {
			t.Errorf("after %q, left %v", want, left)
		}
	}
}

func TestOfflineNamesTheMissingFile(t *testing.T) {
	serve(t, func(http.ResponseWriter, *http.Request) { t.Error("went online") })
	store := Store{Dir: t.TempDir(), Offline: true}
	_, err := store.Model(t.Context(), repo)
	if want := filepath.Join(store.Dir, "team", "model", Weights) + " is missing"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestWithoutPipTheRuntimeComesFromItsRelease(t *testing.T) {
	build := runtimeBuilds[runtime.GOOS+"/"+runtime.GOARCH]
	folder, isTar := strings.CutSuffix("onnxruntime-"+build.release, ".tgz")
	if !isTar {
		t.Skip("this platform's release is no tar archive")
	}
	t.Setenv("PATH", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	published := runtimeReleases
	t.Cleanup(func() { runtimeReleases = published })
	runtimeReleases = serve(t, func(w http.ResponseWriter, _ *http.Request) {
		packed := gzip.NewWriter(w)
		archive := tar.NewWriter(packed)
		_ = archive.WriteHeader(&tar.Header{Name: folder + "/lib/" + build.library, Size: int64(len(content))})
		_, _ = archive.Write([]byte(content))
		_, _ = archive.Close(), packed.Close()
	})
	path, err := Store{Dir: t.TempDir()}.Runtime(t.Context())
	if got, _ := os.ReadFile(path); err != nil || string(got) != content {
		t.Errorf("got %q, %v", got, err)
	}
}
