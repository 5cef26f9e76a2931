package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"dialogeval/internal/report/page"
	"dialogeval/internal/run/store"
	"dialogeval/internal/simulate/simcheck"
)

type simcheckFlags struct {
	config                          configFlag
	real, ratings                   []string
	profile, saveProfile, out, lang string
}

func simcheckCommand() *cobra.Command {
	var f simcheckFlags
	cmd := &cobra.Command{
		Use:   "simcheck RUN",
		Short: "Check that the users of a scored simulator log are believable",
		Long: `Check a scored simulator log: that measured anger rises with target_level, also between dialogs
with one pair_id, and how the users' style compares with real ones. It loads no model.
A failure exits with 3, and so does too little data. Name every shard of a sharded run.`,
		Example: `  dialogeval simcheck sim-run
  dialogeval simcheck sim-run --real production-run
  dialogeval simcheck production-run --save-profile real.json
  dialogeval simcheck sim-run --profile real.json`,
		Args: needRuns,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.real, "real", nil, "compare with the real users of a scored `RUN`; repeats")
	flags.StringVar(&f.profile, "profile", "", "compare with the real users' rates in `FILE`")
	flags.StringVar(&f.saveProfile, "save-profile", "", "check nothing, and write the rates of RUN's users, without any text, to `FILE`")
	flags.StringVar(&f.out, "out", "", "write "+simcheck.JSONFile+" and "+simcheck.PageFile+" to `DIR` (default: RUN)")
	flags.StringArrayVar(&f.ratings, "ratings", nil, "add the spot check's ratings in `FILE`, an export of the page, to those saved in RUN; repeats")
	choiceFlag(cmd, &f.lang, "lang", "the language of the page", page.Languages...)
	f.config.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("real", "profile", "save-profile")
	cmd.MarkFlagsMutuallyExclusive("out", "save-profile")
	return cmd
}

func (f *simcheckFlags) run(cmd *cobra.Command, dirs []string) error {
	c, err := f.config.load()
	if err != nil {
		return err
	}
	runs, err := store.Open(dirs...)
	if err != nil {
		return err
	}
	if f.saveProfile != "" {
		return simcheck.SaveProfile(cmd.Context(), f.saveProfile, runs)
	}
	options := simcheck.Options{Config: c.Simcheck}
	if options.Real, err = store.Open(f.real...); err != nil {
		return fmt.Errorf("--real: %w", err)
	}
	if f.profile != "" {
		if options.Profile, err = simcheck.ReadProfile(f.profile); err != nil {
			return fmt.Errorf("--profile: %w", err)
		}
	}
	result, err := simcheck.Check(cmd.Context(), runs, options)
	if err != nil {
		return err
	}
	ratings, err := f.loadRatings(runs[0].Dir)
	if err != nil {
		return err
	}
	result.Rate(ratings)
	out := cmp.Or(f.out, runs[0].Dir)
	if err := result.Write(out, f.lang); err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		cmd.PrintErrln("warning:", warning)
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "%sspot check and page: %s\n", result.Text(), filepath.Join(out, simcheck.PageFile)); err != nil {
		return err
	}
	switch result.Verdict {
	case simcheck.Fail:
		return checkFailedf("the simulator check failed")
	case simcheck.Inconclusive:
		return checkFailedf("the simulator check is inconclusive, which is no pass")
	default:
		return nil
	}
}

// loadRatings saves those of --ratings in the run, unless the results go elsewhere.
func (f *simcheckFlags) loadRatings(run string) (simcheck.Ratings, error) {
	ratings, err := simcheck.LoadRatings(run, f.ratings...)
	if err == nil && len(f.ratings) > 0 && f.out == "" {
		err = simcheck.SaveRatings(run, ratings)
	}
	return ratings, err
}
