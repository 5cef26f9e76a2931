// Package browsertest drives report.html in a real Chromium. It is a module
// of its own, so that the product does not depend on a browser's client.
package browsertest

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// work holds the binary and the runs that the tests share.
var work string

func TestMain(m *testing.M) {
	var err error
	if work, err = os.MkdirTemp("", "browsertest"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(work) }()
	m.Run()
}

var binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("DIALOGEVAL"); path != "" {
		return path, nil
	}
	path := filepath.Join(work, "dialogeval")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", path, "./cmd/dialogeval").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// dialogeval runs a command that must succeed, and gives its output with single spaces.
func dialogeval(t *testing.T, args ...string) string {
	t.Helper()
	path, err := binary()
	must(t, err)
	out, err := exec.CommandContext(t.Context(), path, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("dialogeval %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

// tab is a page in a browser with an empty profile. Its test fails on any
// console message or exception, and on any request but those for the page and to the test's own servers.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func pageURL(run string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(run, "report.html"))}).String()
}

func open(t *testing.T, run string) *tab {
	t.Helper()
	return visit(t, pageURL(run))
}

func visit(t *testing.T, address string) *tab {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatalf("%v; install Chromium, or name it in CHROMIUM", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopClock := context.WithTimeout(context.Background(), 10*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)

	var mu sync.Mutex
	var complaints []string
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopClock()
		mu.Lock()
		defer mu.Unlock()
		for _, complaint := range complaints {
			t.Error(complaint)
		}
	})
	must(t, chromedp.Listen(ctx, func(event any) {
		if complaint := complaintOf(event); complaint != "" {
			mu.Lock()
			defer mu.Unlock()
			complaints = append(complaints, complaint)
		}
	}))
	p := &tab{t, ctx}
	p.do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(address))
	return p
}

func complaintOf(event any) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		return "exception: " + cmp.Or(e.ExceptionDetails.Exception, &runtime.RemoteObject{}).Description
	case *runtime.EventConsoleAPICalled:
		return fmt.Sprint("console call: ", e.Type)
	case *log.EventEntryAdded:
		// A test may have stopped its server.
		if !isServed(e.Entry.URL) || !strings.Contains(e.Entry.Text, "ERR_CONNECTION_REFUSED") {
			return "console: " + e.Entry.Text
		}
	case *network.EventRequestWillBeSent:
		if address := e.Request.URL; !strings.HasPrefix(address, "data:") && !isServed(address) && (!strings.HasPrefix(address, "file:") || !strings.HasSuffix(address, ".html")) {
			return "request: " + address
		}
	}
	return ""
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, chromedp.Do(p.ctx, steps...))
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// press sends a key and its character as one event, as a keyboard does.
// chromedp.KeyEvent would type the character even of a key that the page has taken.
func (p *tab) press(keys string) {
	p.t.Helper()
	for _, r := range keys {
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: kb.Keys[r].Key, Text: kb.Keys[r].Text})
		must(p.t, err)
	}
}

func (p *tab) value(expression string) string {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	must(p.t, err)
	return value
}

// want waits for an expression to have a value.
func (p *tab) want(expression string, value any) {
	p.t.Helper()
	for deadline := time.Now().Add(10 * time.Second); p.value(expression) != fmt.Sprint(value); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%s is %q, want %q", expression, p.value(expression), fmt.Sprint(value))
		}
	}
}

func count(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

// text is that of the first match, as it is shown, with single spaces.
func text(selector string) string {
	return fmt.Sprintf(`document.querySelector(%q)?.innerText.replace(/\s+/g, " ").trim()`, selector)
}

// export presses the button, and gives the path of the file that the browser saved.
func (p *tab) export() string {
	p.t.Helper()
	dir := p.t.TempDir()
	_, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllowAndName, DownloadPath: dir, EventsEnabled: new(true),
	})
	must(p.t, err)
	saved, err := chromedp.Run(p.ctx, chromedp.WaitEvent(browser.DownloadProgress,
		func(e browser.EventDownloadProgress) bool { return e.State == browser.DownloadProgressStateCompleted },
		chromedp.Click(chromedp.CSS("#export"))))
	must(p.t, err)
	return filepath.Join(dir, saved.GUID)
}
