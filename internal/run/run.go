package run

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
)

// attempt is one try at a job. It takes over what earlier ones saved.
type attempt struct {
	Job
	files []string
	// folder is where the tables are written: the run's own, or the one in which its replacement grows.
	folder   *folder
	masker   masker
	sieve    *sieve
	warnings warnings
	// earlier is what the folder held at the start, and saved what it holds now.
	earlier, saved store.Manifest
}

// Run scores the job's logs into its folder. If too many records were
// rejected, it gives the finished run together with an error.
func (j Job) Run(ctx context.Context) (_ *store.Run, err error) {
	a := &attempt{Job: j, sieve: newSieve(j.Shard)}
	if a.masker, err = j.masker(); err != nil {
		return nil, err
	}
	plan, err := j.manifest()
	if err != nil {
		return nil, err
	}
	files, skipped, err := j.logFiles(a.masker)
	if err != nil {
		return nil, err
	}
	a.files, plan.SkippedFiles = files, j.unreadLogs(ctx, a.masker, skipped)
	if plan.Inputs, err = describeInputs(ctx, a.files); err != nil {
		return nil, a.masker.failure(err)
	}
	a.masker.inputs(plan.Inputs)
	out, err := lockFolder(j.Out)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, out.release()) }()
	if a.folder, err = out.workplace(plan, j.Overwrite); err != nil {
		return nil, err
	}
	if a.earlier, err = a.folder.prepare(plan, j.Overwrite); err != nil {
		return nil, err
	}
	if a.earlier.Counts.Dialogs > 0 {
		notify(j.OnResume, a.earlier.Counts.Dialogs)
	}
	// The logs are read from their start in every attempt, which finds the rejections and duplicates anew.
	a.saved = a.earlier
	a.saved.Tail, a.saved.SkippedFiles, a.saved.Counts.Rejected, a.saved.Counts.Duplicates = j.Tail, plan.SkippedFiles, 0, 0

	err = atomicfile.Write(filepath.Join(a.folder.dir, store.RejectedFile), func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		if err := a.work(ctx, json.NewEncoder(buffered)); err != nil {
			return err
		}
		return buffered.Flush()
	})
	if err == nil {
		err = a.sieve.checkReadable(filepath.Join(a.folder.dir, store.RejectedFile) + " has the reasons")
	}
	if err == nil {
		err = out.adopt(a.folder, plan, a.saved)
	}
	if err != nil {
		return nil, err
	}
	return a.finish(ctx)
}

// work runs the three stages side by side. Each holds one window, so a slow stage stalls the others.
func (a *attempt) work(ctx context.Context, rejections *json.Encoder) error {
	defer a.countBeside(ctx)()
	group, ctx := errgroup.WithContext(ctx)
	windows, readErr := produce(ctx, func(send func(*window) bool) error { return a.read(ctx, send) })
	done := make(chan *window)
	group.Go(func() (err error) {
		defer close(done)
		for w := range receive(ctx, windows) {
			if w.rows, err = a.score(ctx, w.entries, a.masker); err != nil {
				return err
			}
			if !send(ctx, done, w) {
				break
			}
		}
		return readErr()
	})
	group.Go(func() error {
		for w := range done {
			if err := a.save(w, rejections); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

// read cuts the logs into windows. It passes over the dialogs that are saved already, and checks that they are the same.
func (a *attempt) read(ctx context.Context, send func(*window) bool) error {
	savedDialogs, finished := a.earlier.Counts.Dialogs, !a.earlier.Finished.IsZero()
	changed := a.folder.conflict("other input")
	w, dialogs := &window{}, 0
	most := a.Config.Run.WindowMessages
	limit := min(firstWindowMessages<<min(a.earlier.Parts[store.Messages], 16), most)
	options := a.inputOptions(a.folder.scratch())
	options.OnWarning = a.warnings.add
	for record, err := range input.Read(ctx, a.files, options) {
		if err != nil {
			return a.masker.failure(err)
		}
		switch a.sieve.sort(record) {
		case otherShard:
		case duplicate:
			w.duplicates++
		case rejected:
			w.rejections = append(w.rejections, a.masker.rejection(record))
		case scored:
			dialogs++
			switch {
			case finished && dialogs > savedDialogs, !finished && dialogs == savedDialogs && a.sieve.digest() != a.earlier.Digest:
				return changed
			case dialogs > savedDialogs:
				w.entries, w.digest = append(w.entries, newEntry(record)), a.sieve.digest()
				w.add(record.Dialog)
			}
		}
		if w.full(limit) || len(w.rejections) >= firstWindowMessages {
			if !send(w) {
				return nil
			}
			w, limit = &window{}, min(2*limit, most)
		}
	}
	if dialogs < savedDialogs || finished && a.sieve.digest() != a.earlier.Digest {
		return changed
	}
	send(w)
	return nil
}

// save writes a window's parts, and then the checkpoint that makes them count.
func (a *attempt) save(w *window, rejections *json.Encoder) error {
	for _, rejection := range w.rejections {
		if err := rejections.Encode(rejection); err != nil {
			return err
		}
		notify(a.OnReject, rejection)
	}
	a.saved.Counts = a.saved.Counts.Plus(store.Counts{Rejected: len(w.rejections), Duplicates: w.duplicates})
	if len(w.rows) == 0 {
		return nil
	}
	part := a.saved.Parts[store.Messages]
	if err := store.WritePart(a.folder.dir, part, w.rows); err != nil {
		return err
	}
	a.saved.Counts, a.saved.Parts, a.saved.Digest = a.saved.Counts.Plus(store.Count(w.rows)), store.EachTable(part+1), w.digest
	if err := a.folder.checkpoint(a.saved); err != nil {
		return err
	}
	notify(a.OnSaved, a.saved.Counts.Dialogs)
	return nil
}

func (a *attempt) finish(ctx context.Context) (*store.Run, error) {
	m := a.saved
	m.Digest, m.MaxRejectedShare = a.sieve.digest(), a.Config.Run.RejectedLimit(a.sieve.records)
	m.Warnings = a.warnings.masked(a.masker)
	if m.Finished.IsZero() {
		m.Finished = now()
	}
	// A shard can be empty, and other programs need a file to learn a table's columns.
	if m.Parts[store.Messages] == 0 {
		if err := store.WritePart(a.Out, 0, nil); err != nil {
			return nil, err
		}
		m.Parts = store.EachTable(1)
	}
	run, err := store.OpenPending(a.Out, m)
	if err != nil {
		return nil, err
	}
	if a.Views != nil {
		if err := a.Views(ctx, run); err != nil {
			return nil, err
		}
	}
	if err := store.WriteJSON(filepath.Join(a.Out, store.ManifestFile), m); err != nil {
		return nil, err
	}
	return run, a.sieve.checkRejected(m.MaxRejectedShare, filepath.Join(a.Out, store.RejectedFile)+" has the reasons")
}

// countBeside counts the job's dialogs for OnTotal, until stop is called. Bytes
// read would not do: a JSON file or a table of rows is read whole before its first dialog.
func (a *attempt) countBeside(ctx context.Context) (stop func()) {
	isStream := func(in store.Input) bool { return in.SHA256 == "" }
	if a.OnTotal == nil || slices.ContainsFunc(a.earlier.Inputs, isStream) {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		sieve := newSieve(a.Shard)
		for record, err := range input.Read(ctx, a.files, a.inputOptions(a.folder.scratch())) {
			if err != nil {
				return // the scoring meets the same error, and reports it
			}
			sieve.sort(record)
		}
		a.OnTotal(len(sieve.seen))
	}()
	return func() {
		cancel()
		<-stopped
	}
}
