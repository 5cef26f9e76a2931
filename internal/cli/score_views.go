package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"dialogeval/internal/config"
	"dialogeval/internal/report"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

// writeViews writes into run.Dir what `score` derives from the tables, and gives the closing summary
// for standard output. The run may be a single shard, even an empty one.
func writeViews(ctx context.Context, cmd *cobra.Command, run *store.Run, c config.Config, lang string) (closing string, err error) {
	dirs := []string{run.Dir}
	marks, err := loadMarks(dirs, nil, nil)
	if err != nil {
		// The tables are worth more than the marks' part in the report.
		cmd.PrintErrln("warning: the report leaves out the run's marks:", Describe(err))
		marks = nil
	} else {
		noteSavedMarks(cmd, dirs)
	}
	s, err := report.Write(ctx, run.Dir, []*store.Run{run}, report.Options{Lang: lang, Options: summary.Options{FixList: c.FixList, Marks: marks}})
	if err != nil {
		return "", err
	}
	if err := (report.Settings{Runs: dirs, Lang: lang, FixList: c.FixList}).Write(run.Dir); err != nil {
		return "", err
	}
	// `score` names the reader's warnings itself, with their places.
	warn(cmd, slices.DeleteFunc(s.Warnings, func(w summary.Warning) bool { return w.Code == summary.WarnReading }))
	return report.Closing(s) + report.Files(run.Dir), nil
}
