package fetch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const content = "pretend weights"

var repo = Repo{Name: "team/model", Revision: "abc", Files: []File{pin(Weights, content)}}

func pin(path, content string) File {
	return File{path, int64(len(content)), fmt.Sprintf("%x", sha256.Sum256([]byte(content))), crc32.ChecksumIEEE([]byte(content))}
}

func TestMain(m *testing.M) {
	firstWait = time.Millisecond
	os.Exit(m.Run())
}

// hub is a server that answers with its handlers in turn, and with the last one for ever.
type hub struct {
	url      string
	mu       sync.Mutex
	requests []*http.Request
}

// serve also moves the user's cache to an empty folder.
func serve(t *testing.T, handlers ...http.HandlerFunc) *hub {
	h := &hub{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		handler := handlers[min(len(h.requests), len(handlers)-1)]
		h.requests = append(h.requests, r)
		h.mu.Unlock()
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	h.url = server.URL
	cache := t.TempDir()
	for name, value := range map[string]string{
		"HF_ENDPOINT": server.URL + "/", "HF_TOKEN": "", "HF_HUB_OFFLINE": "", "XDG_CACHE_HOME": cache, "HOME": cache, "LocalAppData": cache,
	} {
		t.Setenv(name, value)
	}
	return h
}

// headers gives one header of each request.
func (h *hub) headers(name string) (values []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range h.requests {
		values = append(values, r.Header.Get(name))
	}
	return values
}

func (h *hub) asked() int { return len(h.headers("Range")) }

func sends(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
	}
}

func answers(status int, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(status)
	}
}

func breaksOff(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	_, _ = w.Write([]byte(content[:4]))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func weightsIn(t *testing.T, store Store) string {
	root, err := store.Root()
	must(t, err)
	return filepath.Join(root, "team", "model", Weights)
}

func place(t *testing.T, path, content string) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

func wantWhole(t *testing.T, store Store) {
	t.Helper()
	_, err := store.Model(t.Context(), repo)
	if got, _ := os.ReadFile(weightsIn(t, store)); err != nil || string(got) != content {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAModelIsFetchedOnceFromItsPinnedRevision(t *testing.T) {
	hub := serve(t, sends(content))
	var arrived int64
	store := Store{Dir: t.TempDir(), OnDownload: func(_ string, done, _ int64) { arrived = done }}
	var shards sync.WaitGroup
	for range 4 {
		shards.Go(func() { wantWhole(t, store) })
	}
	shards.Wait()
	if hub.asked() != 1 || hub.requests[0].URL.Path != "/team/model/resolve/abc/model.safetensors" || arrived != int64(len(content)) {
		t.Errorf("asked %d times, first for %v, and heard of %d bytes", hub.asked(), hub.requests[0].URL, arrived)
	}
}

func TestAFailedDownloadGivesNoModel(t *testing.T) {
	for want, c := range map[string]struct {
		handler  http.HandlerFunc
		requests int
	}{
		"unexpected EOF":            {breaksOff, maxFailures},
		"SHA-256":                   {sends(strings.ToUpper(content)), 1},
		"404 Not Found":             {http.NotFound, 1},
		"502 Bad Gateway":           {answers(http.StatusBadGateway, ""), maxFailures},
		"asks for a wait of 1h0m0s": {answers(http.StatusTooManyRequests, "3600"), 1},
	} {
		hub := serve(t, c.handler)
		_, err := Store{}.Model(t.Context(), repo)
		wantError(t, err, want)
		if _, err := os.Stat(weightsIn(t, Store{})); !errors.Is(err, fs.ErrNotExist) || hub.asked() != c.requests {
			t.Errorf("%s: %d requests, and the file gives %v", want, hub.asked(), err)
		}
	}
}

func TestADownloadIsRetriedAndResumed(t *testing.T) {
	hub := serve(t, answers(http.StatusServiceUnavailable, ""), answers(http.StatusTooManyRequests, "0"), breaksOff, sends(content))
	wantWhole(t, Store{})
	if got := hub.headers("Range"); !slices.Equal(got, []string{"", "", "", "bytes=4-"}) {
		t.Errorf("asked for the ranges %q", got)
	}
}

func TestRetryAfterSetsTheWait(t *testing.T) {
	serve(t, answers(http.StatusTooManyRequests, "40"))
	err := Store{}.appendRest(t.Context(), download{url: os.Getenv("HF_ENDPOINT")}, filepath.Join(t.TempDir(), "file"))
	if wait, passing := waitAfter(err, 0); wait != 40*time.Second || !passing {
		t.Errorf("after %v, a wait of %v", err, wait)
	}
}

func TestALaterRunGoesOnWithADownload(t *testing.T) {
	for left, want := range map[string][]string{content[:7]: {"bytes=7-"}, "garbage": {"bytes=7-", ""}, content: nil, content + "!": {""}} {
		hub := serve(t, sends(content))
		place(t, weightsIn(t, Store{})+incompleteSuffix, left)
		wantWhole(t, Store{})
		if got := hub.headers("Range"); !slices.Equal(got, want) {
			t.Errorf("after %q, asked for the ranges %q", left, got)
		}
	}

	serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(content)) }) // knows no ranges
	place(t, weightsIn(t, Store{})+incompleteSuffix, content[:7])
	wantWhole(t, Store{})
}

func TestTheTokenGoesToTheHubAlone(t *testing.T) {
	storage := serve(t, sends(content))
	hub := serve(t, http.RedirectHandler("/moved", http.StatusFound).ServeHTTP, http.RedirectHandler(storage.url, http.StatusFound).ServeHTTP)
	t.Setenv("HF_TOKEN", "made-up")
	wantWhole(t, Store{})
	if got := slices.Concat(hub.headers("Authorization"), storage.headers("Authorization")); !slices.Equal(got, []string{"Bearer made-up", "Bearer made-up", ""}) {
		t.Errorf("sent %q", got)
	}
}

func TestOfflineNamesTheMissingFile(t *testing.T) {
	hub := serve(t, sends(content))
	_, err := Store{Offline: true}.Model(t.Context(), repo)
	wantError(t, err, weightsIn(t, Store{})+" is missing, and --offline forbids")
	t.Setenv("HF_HUB_OFFLINE", "yes")
	_, err = Store{}.Model(t.Context(), repo)
	wantError(t, err, "HF_HUB_OFFLINE forbids")
	if hub.asked() > 0 {
		t.Error("went online")
	}
	t.Setenv("HF_HUB_OFFLINE", "0")
	wantWhole(t, Store{})
}

func TestDamageIsRefusedOrRepaired(t *testing.T) {
	for _, damaged := range []string{"pretend \x00\x00\x00ghts", content[:9], ""} {
		serve(t, sends(content))
		for _, store := range []Store{{Offline: true}, {Dir: t.TempDir()}} {
			path := weightsIn(t, store)
			place(t, path, damaged)
			_, err := store.Model(t.Context(), repo)
			wantError(t, err, path+" is damaged")
			if kept, _ := os.ReadFile(path); string(kept) != damaged {
				t.Errorf("%+v changed the file", store)
			}
		}
		wantWhole(t, Store{})
	}
}
