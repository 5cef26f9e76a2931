package run

import (
	"context"

	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// previewDialogs is how many dialogs a preview shows.
const previewDialogs = 3

// Preview says how a job's logs are read.
type Preview struct {
	// Counts has the records and the messages.
	Counts store.Counts
	// Shapes counts dialogs, and Roles messages.
	Shapes, Roles         map[string]int
	ToolCalls, Incomplete int
	Warnings              []store.Warning
	// First are the first dialogs, masked and without scores.
	First []store.Dialog
}

// Preview reads the logs as Run does, but needs no scorer and writes nothing. If too few records
// could be read, it gives the preview together with the error that Run would give.
func (j Job) Preview(ctx context.Context) (*Preview, error) {
	masker, err := j.masker()
	if err != nil {
		return nil, err
	}
	files, _, err := j.logFiles(masker)
	if err != nil {
		return nil, err
	}
	p, sieve := &Preview{Shapes: map[string]int{}, Roles: map[string]int{}}, newSieve(j.Shard)
	var noted warnings
	options := j.inputOptions("")
	options.OnWarning = noted.add
	for record, err := range input.Read(ctx, files, options) {
		if err != nil {
			return nil, masker.failure(err)
		}
		switch sieve.sort(record) {
		case otherShard:
		case duplicate:
			p.Counts.Duplicates++
		case rejected:
			p.Counts.Rejected++
			notify(j.OnReject, masker.rejection(record))
		case scored:
			p.add(newEntry(record), masker)
		}
	}
	p.Warnings = noted.masked(masker)
	const where = "the first reasons are above"
	if err := sieve.checkReadable(where); err != nil {
		return nil, err
	}
	return p, sieve.checkRejected(j.Config.Run.RejectedLimit(sieve.records), where)
}

func (p *Preview) add(e entry, masker masker) {
	p.Counts.Dialogs++
	p.Shapes[e.Shape]++
	if e.Dialog.Incomplete {
		p.Incomplete++
	}
	for _, m := range e.Dialog.Messages {
		p.Counts.Messages++
		p.Roles[string(m.Role)]++
		p.ToolCalls += len(m.ToolCalls)
	}
	if len(p.First) < previewDialogs {
		p.First = append(p.First, e.rows(dialog.Result{Messages: make([]dialog.MessageResult, len(e.Dialog.Messages))}, "", masker))
	}
}
