package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dialogeval/internal/config"
	"dialogeval/internal/learn"
	"dialogeval/internal/run/input"
	"dialogeval/pipeline/dialog"
)

// labelledFlags are the flags of the commands that score labelled dialogs.
type labelledFlags struct {
	config configFlag
	scorer scorerFlags
}

func (f *labelledFlags) add(cmd *cobra.Command) {
	cmd.Args = func(_ *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("name a file of labelled dialogs or of marks exported from report.html, or a run with marks")
		}
		return nil
	}
	f.config.add(cmd)
	f.scorer.add(cmd)
}

func (f *labelledFlags) read(cmd *cobra.Command, args []string) (config.Scoring, []learn.Set, error) {
	c, err := f.config.load()
	if err != nil {
		return c.Scoring, nil, err
	}
	if args, err = withSavedMarks(args); err != nil {
		return c.Scoring, nil, err
	}
	paths, err := input.Files(args, nil)
	if err != nil {
		return c.Scoring, nil, err
	}
	sets, err := learn.Read(paths, input.Options{Config: c.Input, Stdin: cmd.InOrStdin()}, c.Faults())
	return c.Scoring, sets, err
}

// labelledWindow is the number of dialogs between two steps of the progress bar.
const labelledWindow = 256

func (f *labelledFlags) score(cmd *cobra.Command) learn.Score {
	return func(ctx context.Context, settings config.Scoring, dialogs []dialog.Dialog) (results []dialog.Result, err error) {
		scorer, err := f.scorer.scorer(cmd, config.Config{Scoring: settings})
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, scorer.Close()) }()
		progress := newProgress(cmd.ErrOrStderr(), "dialogs scored")
		defer progress.finish()
		progress.setTotal(len(dialogs))
		for window := range slices.Chunk(dialogs, labelledWindow) {
			scored, err := scorer.Score(ctx, window)
			if err != nil {
				return nil, err
			}
			results = append(results, scored...)
			progress.set(len(results))
		}
		return results, nil
	}
}

func evalCommand() *cobra.Command {
	var f labelledFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "eval LABELLED...",
		Short: "Measure how well the results agree with your labels",
		Long: `Score labelled dialogs, and print the agreement with each kind of label that they have.
LABELLED is JSON Lines of dialogs with "labels", a file of marks exported from report.html, or a run with marks.`,
		Example: `  dialogeval eval labelled.jsonl
  dialogeval eval review.json --config calibration.yaml`,
	}
	f.add(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON in place of tables")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, sets, err := f.read(cmd, args)
		if err != nil {
			return err
		}
		agreements, err := learn.Evaluate(cmd.Context(), f.score(cmd), settings, sets)
		if err != nil {
			return err
		}
		if asJSON {
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetIndent("", "  ")
			return encoder.Encode(map[string]any{"format_version": 1, "sets": agreements})
		}
		tables := make([]string, len(agreements))
		for i, a := range agreements {
			tables[i] = a.Text()
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), withoutControls(strings.Join(tables, "\n")))
		return err
	}
	return cmd
}
