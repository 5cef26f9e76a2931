package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// newBar draws on a terminal, and erases itself when it is finished. A total of -1 is unknown.
func newBar(w io.Writer, label string, total int64, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total, append([]progressbar.Option{
		progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(label), progressbar.OptionSetWidth(20),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100 * time.Millisecond), progressbar.OptionClearOnFinish(),
		// The spinner's own timer would draw over other output.
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetRenderBlankState(true),
	}, options...)...)
}

// showDownloads names each download once and, on a terminal, draws its bar.
func showDownloads(w io.Writer) func(file string, done, total int64) {
	var mu sync.Mutex
	bars := map[string]*progressbar.ProgressBar{}
	terminal := isTerminal(w)
	return func(file string, done, total int64) {
		mu.Lock()
		defer mu.Unlock()
		bar, known := bars[file]
		if !known {
			if terminal {
				_, _ = fmt.Fprint(w, eraseLine)
			}
			_, _ = fmt.Fprintln(w, "downloading", file)
			if terminal && total > 0 {
				bar = newBar(w, "", total, progressbar.OptionShowBytes(true))
			}
			bars[file] = bar
		}
		if bar != nil {
			_ = bar.Set64(done)
		}
	}
}

const eraseLine = "\r\x1b[K"

// logInterval spaces the progress lines in the log of a scheduled job.
const logInterval = time.Minute

// progress shows a count of things done: as a bar on a terminal, and otherwise as a line now and then.
// Its methods may be called from several goroutines.
type progress struct {
	mu       sync.Mutex
	w        io.Writer
	label    string
	bar      *progressbar.ProgressBar
	done     int
	lastLine time.Time
}

// newProgress takes a label such as "dialogs scored".
func newProgress(w io.Writer, label string) *progress {
	p := &progress{w: w, label: label, lastLine: time.Now()}
	if isTerminal(w) {
		p.bar = newBar(w, label, -1)
	}
	return p
}

func (p *progress) setTotal(total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil && total > p.done {
		_, _ = fmt.Fprint(p.w, eraseLine)
		p.bar = newBar(p.w, p.label, int64(total))
		_ = p.bar.Set(p.done)
	}
}

func (p *progress) set(done int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done = done
	if p.bar != nil {
		_ = p.bar.Set(done)
	} else if time.Since(p.lastLine) >= logInterval {
		p.lastLine = time.Now()
		_, _ = fmt.Fprintln(p.w, done, p.label)
	}
}

// notef prints a line in place of the bar, which comes back with the next step.
func (p *progress) notef(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_, _ = fmt.Fprint(p.w, eraseLine)
	}
	_, _ = fmt.Fprintln(p.w, withoutControls(fmt.Sprintf(format, args...)))
}

// finish erases the bar for good.
func (p *progress) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_, _ = fmt.Fprint(p.w, eraseLine)
		p.bar = nil
	}
}
