package view

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/report"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// site is a server that a test has started.
type site struct {
	t        testing.TB
	url, dir string
}

func serve(t testing.TB, dir string) site {
	t.Helper()
	server, err := New(t.Context(), Options{Dirs: []string{dir}, Open: func() (runs []*store.Run, o report.Options, err error) {
		marks, err := review.Load(review.SavedIn(dir)...)
		if o.Marks = &marks; err == nil {
			runs, err = store.Open(dir)
		}
		return runs, o, err
	}})
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		must(t, <-ended)
		must(t, server.Close())
	})
	return site{t, server.URL(listener.Addr()), dir}
}

// send posts a body, or gets without one.
func (s site) send(path, body string, changes ...func(*http.Request)) (int, string) {
	s.t.Helper()
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	must(s.t, err)
	for _, change := range changes {
		change(request)
	}
	response, err := http.DefaultClient.Do(request)
	must(s.t, err)
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	must(s.t, err)
	return response.StatusCode, string(content)
}

func (s site) ask(query string) (a answer, ids []string) {
	s.t.Helper()
	_, content := s.send("dialogs?"+query, "")
	must(s.t, json.Unmarshal([]byte(content), &a))
	for _, d := range a.Dialogs {
		ids = append(ids, d.ID)
	}
	return a, ids
}

func rude(id string, confidence float64) *runtest.Chat {
	return runtest.New(id).User(2, "Where is it?").Bot(0.1, "Look yourself.").Fault(fault.RudeReply, confidence)
}

func falseAlarm(c *runtest.Chat) string {
	f := c.Rows().Findings[0]
	return fmt.Sprintf(`[{"finding_id": %q, "name": %q, "session_key": %q, "message": 1, "incident": 1, "verdict": "false_alarm"}]`, f.ID, f.Name, f.SessionKey)
}

func TestOnlyTheTokenAndALoopbackNameGetIn(t *testing.T) {
	chat := rude("secret-id", 0.9)
	s := serve(t, runtest.Run(t, chat)[0].Dir)
	host := func(name string) func(*http.Request) { return func(r *http.Request) { r.Host = name } }
	token := func(wrong string) func(*http.Request) {
		return func(r *http.Request) {
			_, rest, _ := strings.Cut(r.URL.Path[1:], "/")
			r.URL.Path = wrong + "/" + rest
		}
	}
	for name, change := range map[string]func(*http.Request){
		"no token": token(""), "a wrong token": token("/" + strings.Repeat("A", 26)),
		"another name": host("report.example"), "a name that begins alike": host("localhost.example:80"),
	} {
		for path, body := range map[string]string{"": "", "dialogs": "", "simcheck": "", "marks": falseAlarm(chat), "ratings": "[]"} {
			if status, content := s.send(path, body, change); status != http.StatusForbidden || strings.Contains(content, "secret-id") {
				t.Errorf("%s, /%s: status %d", name, path, status)
			}
		}
	}
	if status, _ := s.send("marks", falseAlarm(chat), func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") }); status != http.StatusForbidden {
		t.Errorf("another site's form: status %d", status)
	}
	if saved := review.SavedIn(s.dir); saved != nil {
		t.Errorf("a refused request wrote %s", saved)
	}
	for _, name := range []string{"127.0.0.1:1", "LOCALHOST:8080", "[::1]:8080"} {
		if status, content := s.send("", "", host(name)); status != http.StatusOK || !strings.Contains(content, "secret-id") {
			t.Errorf("as %s: status %d", name, status)
		}
	}
	if other := serve(t, s.dir); filepath.Base(other.url) == filepath.Base(s.url) {
		t.Error("two starts have one token")
	}
}

func TestSearch(t *testing.T) {
	plain := func(id, text string) *runtest.Chat { return runtest.New(id).User(0, text).Bot(0.9, "Noted.") }
	calm := plain("71", "The kettle is  BLUE.")
	s := serve(t, runtest.Run(t, rude("710", 0.9), plain("words", "A blue box for the kettle is here"), calm, plain("中文", "订单ＡＢ还没到"))[0].Dir)
	for query, want := range map[string][]string{
		"text=71&term=71": {"71", "710"},
		"text=kettle+is+blue&term=kettle&term=is&term=blue": {"71", "words"},
		"text=x&term=is+blue":                               {"71"},
		"text=x&term=订单ab":                                  {"中文"},
		"text=x&term=回复无礼":                                  {"710"},
		"text=x&term=" + calm.Rows().Session.SessionKey[:8]: {"71"},
		"text=x&term=" + calm.Rows().Session.SessionKey[:7]: nil,
		"set=miss/any_fault_rate&text=x&term=kettle":        {"words", "71"},
		"set=fault/rude-reply":                              {"710"},
		"set=fault/rude":                                    nil,
	} {
		if _, got := s.ask(query); !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", query, got, want)
		}
	}
}

func TestAnswersHoldEveryCaseInOrder(t *testing.T) {
	var chats []*runtest.Chat
	var want, got []string
	for n := range 2*answerDialogs + 50 {
		chats, want = append(chats, rude(fmt.Sprint(n), 0.5+float64(n)/1000)), slices.Insert(want, 0, fmt.Sprint(n))
	}
	s := serve(t, runtest.Run(t, chats...)[0].Dir)
	for next := new(0); next != nil; {
		a, ids := s.ask(fmt.Sprint("from=", *next))
		if got, next = append(got, ids...), a.Next; next != nil && *a.Horizon != len(got) {
			t.Errorf("the horizon after %d cases is %d", len(got), *a.Horizon)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestTwoServersLoseNoMark(t *testing.T) {
	var chats []*runtest.Chat
	for n := range 20 {
		chats = append(chats, rude(fmt.Sprint(n), 0.9))
	}
	dir := runtest.Run(t, append(chats, rude("unmarked", 0.9))...)[0].Dir
	sites := []site{serve(t, dir), serve(t, dir)}
	var marking sync.WaitGroup
	for n, chat := range chats {
		marking.Go(func() { sites[n%2].send("marks", falseAlarm(chat)) })
	}
	marking.Wait()
	path := filepath.Join(dir, review.SavedFile)
	marks, err := review.Load(path)
	must(t, err)
	if file := marks.File(); len(file.Marks) != 20 || len(file.Dialogs) != 20 || file.Dialogs[0].Messages[1].Text != "Look yourself." {
		t.Errorf("%d marks and %d dialogs are saved", len(file.Marks), len(file.Dialogs))
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", info.Mode())
	}
	// Loading the page counts the run again.
	sites[0].send("", "")
	_, counted := sites[0].ask("set=fault/rude-reply")
	_, listed := sites[0].ask("status=false_alarm")
	if !slices.Equal(counted, []string{"unmarked"}) || len(listed) != 20 {
		t.Errorf("the rate counts %v, and %d false alarms are listed", counted, len(listed))
	}
}

func TestABadMarkOrFileCostsNothing(t *testing.T) {
	chat := rude("a", 0.9)
	s := serve(t, runtest.Run(t, chat)[0].Dir)
	for body, want := range map[string]string{
		"{": "unexpected EOF",
		strings.Replace(falseAlarm(chat), "false_alarm", "maybe", 1):         `unknown verdict "maybe"`,
		strings.Replace(falseAlarm(chat), `"message": 1`, `"message": 9`, 1): "no message 9",
	} {
		if status, content := s.send("marks", body); status != http.StatusBadRequest || !strings.Contains(content, want) || review.SavedIn(s.dir) != nil {
			t.Errorf("%s: %d %s", body, status, content)
		}
	}
	path, damaged := filepath.Join(s.dir, review.SavedFile), `{"format_version": 2, "marks": [{"note": "a day's work"`
	must(t, os.WriteFile(path, []byte(damaged), 0o600))
	status, content := s.send("marks", falseAlarm(chat))
	if kept, _ := os.ReadFile(path); status == http.StatusOK || !strings.Contains(content, path) || string(kept) != damaged {
		t.Errorf("%d %s; the file is now %s", status, content, kept)
	}
}
