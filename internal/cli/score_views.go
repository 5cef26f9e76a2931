package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"dialogeval/internal/config"
	"dialogeval/internal/report"
	"dialogeval/internal/report/review"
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
	if marks != nil {
		if err := renewMarkedDialogs(ctx, s, *marks, run.Dir); err != nil {
			return "", err
		}
	}
	if err := (report.Settings{Runs: dirs, Lang: lang, FixList: c.FixList}).Write(run.Dir); err != nil {
		return "", err
	}
	// `score` names the reader's warnings itself, with their places.
	warn(cmd, slices.DeleteFunc(s.Warnings, func(w summary.Warning) bool { return w.Code == summary.WarnReading }))
	return report.Closing(s) + report.Files(run.Dir), nil
}

// renewMarkedDialogs keeps the run's marks from holding text that the run itself now masks.
func renewMarkedDialogs(ctx context.Context, s *summary.Summary, marks review.Set, dir string) error {
	var refs []summary.Ref
	for _, d := range marks.File().Dialogs {
		refs = append(refs, summary.Ref{SessionKey: d.SessionKey})
	}
	stored, err := s.Dialogs(ctx, refs)
	if err != nil || len(stored) == 0 {
		return err
	}
	var renewed review.File
	for _, d := range stored {
		renewed.Dialogs = append(renewed.Dialogs, review.DialogOf(d))
	}
	return review.Save(dir, renewed)
}
