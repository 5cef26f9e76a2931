package run

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
)

// Locate reads logs as a run did, and gives the records that have one of the session keys. They are not masked.
// With no logs it reads the run's inputs.
func Locate(ctx context.Context, m store.Manifest, keys, logs []string) iter.Seq2[input.Record, error] {
	return func(yield func(input.Record, error) bool) {
		c, err := config.Parse([]byte(m.Config))
		if err == nil && len(logs) == 0 {
			logs, err = inputsOf(m)
		}
		if err == nil {
			logs, err = input.Files(logs, nil)
		}
		if err != nil {
			yield(input.Record{}, err)
			return
		}
		job := Job{Config: c, Encoding: m.Encoding, Stdin: os.Stdin}
		for record, err := range input.Read(ctx, logs, job.inputOptions("")) {
			if err == nil && (record.Err != nil || !slices.Contains(keys, store.KeyOf(newEntry(record).Dialog).String())) {
				continue
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// inputsOf finds a run's logs again. The stars of a masked name match it as a pattern.
func inputsOf(m store.Manifest) ([]string, error) {
	var logs []string
	searched := map[string]bool{}
	for _, in := range m.Inputs {
		if searched[in.Path] {
			continue
		}
		searched[in.Path] = true
		if _, err := os.Stat(in.Path); err == nil {
			logs = append(logs, in.Path)
			continue
		}
		found, _ := filepath.Glob(in.Path) // a name that is no pattern matches nothing
		if len(found) == 0 {
			return nil, fmt.Errorf("the run read %s, which is not here; name the logs after SESSION", in.Path)
		}
		logs = append(logs, found...)
	}
	return logs, nil
}
