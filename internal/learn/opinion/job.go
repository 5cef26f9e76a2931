package opinion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/parallel"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/mask"
	"dialogeval/internal/run/store"
	"dialogeval/internal/wire"
)

const (
	// failuresInARow is the number of cases without an answer that shows the server, and not a case, to be at fault.
	failuresInARow = 3
	saveEvery      = 2 * time.Second
)

// Options say what to review, and where its marks go.
type Options struct {
	Config config.Config
	// Settled are marks that may be in other files. Their cases are not asked about.
	Settled review.Set
	// Out is the marks file. Its marks stay, so a review resumes.
	Out string
	// MaxCalls caps the requests, retries included.
	MaxCalls    int
	Concurrency int
}

// Job is a planned review.
type Job struct {
	Options
	// Cases are still to be asked about, and masked. Kept counts those of the plan that Out already answers.
	Cases []Case
	Kept  int
	// Instructions is the system prompt of every call.
	Instructions string
	names        []string
}

// NewJob plans the review of a run. It sends nothing.
func NewJob(ctx context.Context, run *store.Run, options Options) (*Job, error) {
	earlier, err := readOut(options.Out)
	if err != nil {
		return nil, err
	}
	// The cases that an earlier attempt answered stay in the plan, or each attempt would move on to new ones.
	own := map[review.Mark]bool{}
	for _, m := range earlier.Marks() {
		own[m] = m.By == review.ByModel
	}
	var settled review.Set
	settled.Add(review.File{Marks: slices.DeleteFunc(slices.Concat(options.Settled.Marks(), earlier.Marks()), func(m review.Mark) bool { return own[m] })})
	cases, err := Plan(ctx, []*store.Run{run}, settled, options.MaxCalls)
	if err != nil {
		return nil, err
	}
	rules := run.Manifest.Rules
	j := &Job{Options: options, Instructions: instructionsFor(rules), names: fault.With(rules).Names()}
	j.Cases = slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return c.answered(earlier) })
	j.Kept = len(cases) - len(j.Cases)
	return j, j.mask(run.Manifest)
}

// mask covers a run that was scored with --no-mask, and patterns that were added since.
func (j *Job) mask(m store.Manifest) error {
	if m.Masked && len(j.Config.Mask.Patterns) == 0 {
		return nil
	}
	own, err := config.Parse([]byte(m.Config))
	if err != nil {
		return err
	}
	masker, err := mask.New(config.Mask{Patterns: slices.Concat(own.Mask.Patterns, j.Config.Mask.Patterns), Keep: slices.Concat(own.Mask.Keep, j.Config.Mask.Keep)})
	if err != nil {
		return err
	}
	for i, c := range j.Cases {
		j.Cases[i].Dialog = masked(masker, c.Dialog)
	}
	return nil
}

// readOut refuses a path that has no folder, or whose file holds anything but marks.
func readOut(path string) (review.Set, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(path))
		return review.Set{}, err
	}
	return review.Load(path)
}

// Question is what a case sends, after the instructions.
func (j *Job) Question(c Case) string { return c.question(j.Config.Review.ContextChars) }

// Run asks about each case, and saves the marks as it goes. They are saved after an error too.
func (j *Job) Run(ctx context.Context, chat *wire.Chat, onDone func(cases int)) (Tally, error) {
	server := &server{chat: chat, timeout: j.Config.Review.Timeout, format: responseFormat(j.names)}
	server.callsLeft.Store(int64(j.MaxCalls))
	var mu sync.Mutex
	var unsaved review.File
	tally, failures, saved := newTally(), 0, time.Time{}
	err := parallel.For(ctx, j.Concurrency, len(j.Cases), func(i int) error {
		c := j.Cases[i]
		text, err := server.ask(ctx, j.Instructions, j.Question(c))
		mu.Lock()
		defer mu.Unlock()
		switch {
		case errors.Is(err, errNoCallsLeft):
			return nil
		case err != nil:
			tally.LastFailure = fmt.Errorf("the chat server: %w", err)
			if failures++; failures >= failuresInARow || isFinal(err) || ctx.Err() != nil {
				return tally.LastFailure
			}
			return nil
		}
		marks, inSchema := c.marks(text, cmp.Or(j.Config.Review.Model, "default"), j.names)
		tally.add(c, marks, inSchema)
		onDone(tally.Answered)
		failures, unsaved.Marks, unsaved.Dialogs = 0, append(unsaved.Marks, marks...), append(unsaved.Dialogs, review.DialogOf(c.Dialog))
		if time.Since(saved) < saveEvery {
			return nil
		}
		saved = time.Now()
		return j.save(&unsaved)
	})
	tally.Calls, tally.Left = j.MaxCalls-int(max(0, server.callsLeft.Load())), len(j.Cases)-tally.Answered
	if err == nil && tally.Answered == 0 {
		err = tally.LastFailure
	}
	if err == nil || len(unsaved.Marks) > 0 {
		err = errors.Join(err, j.save(&unsaved))
	}
	return tally, err
}

// save reads the file anew, since a person may be marking cases in it meanwhile.
func (j *Job) save(unsaved *review.File) error {
	return atomicfile.Locked(j.Out, func() error {
		marks, err := readOut(j.Out)
		if err != nil {
			return err
		}
		marks.Add(*unsaved)
		if err = marks.File().Write(j.Out); err == nil {
			*unsaved = review.File{}
		}
		return err
	})
}
