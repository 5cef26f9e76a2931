package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"dialogeval/internal/config"
	"dialogeval/internal/learn/tryout"
	"dialogeval/internal/run/store"
)

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "Try rules of your own, or print some to copy",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(tryCommand(), &cobra.Command{
		Use:     "examples",
		Short:   "Print a config with a few rules to copy",
		Example: "  dialogeval rules examples > rules.yaml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), tryout.Examples)
			return err
		},
	})
	return cmd
}

type tryFlags struct {
	config         configFlag
	scorer         scorerFlags
	dialogs, shown int
}

func tryCommand() *cobra.Command {
	var f tryFlags
	cmd := &cobra.Command{
		Use:   "try RUN --config FILE",
		Short: "Show what the config's rules match in an earlier run",
		Long: `Apply the config's rules to a sample of a run's stored dialogs, and list each rule's surest matches,
its most doubtful ones and its near misses. It changes nothing, and sees the text as the run has it: masked.`,
		Example: "  dialogeval rules try run --config rules.yaml",
		Args:    needRuns,
		RunE:    f.run,
	}
	f.config.add(cmd)
	f.scorer.add(cmd)
	cmd.Flags().IntVar(&f.dialogs, "dialogs", 300, "try `N` dialogs, spread evenly over the run; 0 for all")
	cmd.Flags().IntVar(&f.shown, "show", 5, "list `N` matches of each kind")
	return cmd
}

func (f *tryFlags) run(cmd *cobra.Command, dirs []string) (err error) {
	c, err := f.config.load()
	switch {
	case err != nil:
		return err
	case len(c.Rules) == 0:
		return usagef("want a --config with rules; `dialogeval rules examples` prints some")
	case f.dialogs < 0 || f.shown < 1:
		return usagef("want --dialogs of 0 or more, and --show of 1 or more")
	case f.scorer.options.Method == "classic":
		return usagef("the classic method runs no rules")
	}
	runs, err := store.Open(dirs...)
	if err != nil {
		return err
	} else if len(runs) > 1 {
		return usagef("want one run, or the shards of one")
	}
	trial, settings := tryout.New(c.Scoring)
	scorer, err := f.scorer.scorer(cmd, config.Config{Scoring: settings})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, scorer.Close()) }()
	progress := newProgress(cmd.ErrOrStderr(), "dialogs tried")
	err = trial.Run(cmd.Context(), runs[0], cmp.Or(f.dialogs, math.MaxInt), scorer.Score, func(done, total int) {
		progress.setTotal(total)
		progress.set(done)
	})
	if progress.finish(); err != nil {
		return err
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), trial.Text(min(f.shown, math.MaxInt32)))
	return err
}
