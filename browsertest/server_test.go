package browsertest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// served has the address of each server that a test has started.
var served sync.Map

func isServed(address string) (found bool) {
	for base := range served.Range {
		found = found || strings.HasPrefix(address, base.(string))
	}
	return found
}

// serve starts `dialogeval view`. Its stop kills it, so that nothing can be saved on the way out.
func serve(t *testing.T, args ...string) (address string, stop func()) {
	t.Helper()
	path, err := binary()
	must(t, err)
	var complaint strings.Builder
	cmd := exec.Command(path, append([]string{"view"}, args...)...)
	cmd.Stderr = &complaint
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	stop = sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	t.Cleanup(stop)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		stop()
		t.Fatal(complaint.String())
	}
	address = strings.TrimSpace(line)
	served.Store(address, true)
	return address, stop
}

// copied is for a test that changes a run.
func copied(t *testing.T, run string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "run")
	must(t, os.CopyFS(dir, os.DirFS(run)))
	return dir
}

const unsaved = "document.body.dataset.unsaved"

// choose picks an option of a menu.
func (p *tab) choose(selector, value string) {
	p.t.Helper()
	p.value(fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change"))`, selector, value))
}
