package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"dialogeval/internal/display"
	"dialogeval/internal/report"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

// pooledReportDir takes the report of several folders, which belongs in none of them.
const pooledReportDir = "report"

// viewFlags are the flags that `report` and `gate` share.
type viewFlags struct {
	config   configFlag
	baseline []string
	reviews  []string
}

func (f *viewFlags) add(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	f.config.add(cmd)
	cmd.Flags().StringArrayVar(&f.baseline, "baseline", nil, "compare with an earlier `RUN`; repeats, to pool several or to name each shard")
	_ = cmd.MarkFlagDirname("baseline")
	cmd.Flags().StringArrayVar(&f.reviews, "review", nil, "leave out the false alarms marked in `FILE`, an export of the page; repeats, and later files win")
	_ = cmd.MarkFlagFilename("review", "json")
}

// open opens the runs, and fills in what the flags add to their summary.
func (f *viewFlags) open(dirs []string, options *summary.Options) (runs []*store.Run, err error) {
	if runs, err = store.Open(dirs...); err != nil {
		return nil, err
	}
	if options.Baseline, err = store.Open(f.baseline...); err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	if len(f.reviews) > 0 {
		marks, err := review.Load(f.reviews...)
		if err != nil {
			return nil, fmt.Errorf("--review: %w", err)
		}
		options.Marks = &marks
	}
	return runs, nil
}

func warn(cmd *cobra.Command, warnings []summary.Warning) {
	for _, warning := range warnings {
		cmd.PrintErrln("warning:", display.Line(warning.Text))
	}
}

func needRuns(_ *cobra.Command, dirs []string) error {
	if len(dirs) == 0 {
		return usagef("name a RUN: a folder that `dialogeval score --out` wrote")
	}
	return nil
}

type reportFlags struct {
	viewFlags
	options report.Options
	out     string
}

func reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report RUN...",
		Short: "Rebuild the summary, tail, histogram and page of runs",
		Long: `Rebuild the summary, tail, histogram, fix list and page from the tables of one or more runs.
It loads no model. Several runs are pooled, and are also shown one by one, in the order given.`,
		Example: `  dialogeval report run --by bot_version
  dialogeval report tonight --baseline last-night
  dialogeval report runs/* --out week`,
		Args: needRuns,
		RunE: f.run,
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write to `DIR` (default: the run's own folder, or ./"+pooledReportDir+" for several)")
	_ = cmd.MarkFlagDirname("out")
	flags.StringSliceVar(&f.options.By, "by", nil, "break the figures down by a meta `KEY`; repeats")
	flags.Float64Var(&f.options.Tail, "tail", 0, "the `SHARE` of replies that count as the worst (default: the run's own)")
	langFlag(cmd, &f.options.Lang)
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, dirs []string) error {
	if tail := f.options.Tail; cmd.Flags().Changed("tail") && !(tail > 0 && tail <= 1) {
		return usagef("--tail %v: want a share above 0 and at most 1, such as 0.05", tail)
	}
	c, err := f.config.load()
	if err != nil {
		return err
	}
	f.options.FixList = c.FixList
	runs, err := f.open(dirs, &f.options.Options)
	if err != nil {
		return err
	}
	out, err := reportDir(f.out, dirs)
	if err != nil {
		return err
	}
	s, err := report.Write(cmd.Context(), out, runs, f.options)
	if err != nil {
		return err
	}
	warn(cmd, s.Warnings)
	_, err = fmt.Fprint(cmd.OutOrStdout(), report.Text(s, f.options.By), report.Files(out))
	return err
}

// reportDir keeps a run's folder from getting views of other tables than its own.
func reportDir(out string, dirs []string) (string, error) {
	if out == "" && len(dirs) == 1 {
		return dirs[0], nil
	} else if out == "" {
		out = pooledReportDir
	}
	if there, err := os.Stat(filepath.Join(out, store.ManifestFile)); err == nil {
		if own, err := os.Stat(filepath.Join(dirs[0], store.ManifestFile)); err != nil || len(dirs) > 1 || !os.SameFile(own, there) {
			return "", usagef("%s holds a run, whose own report this would replace; name another folder with --out", out)
		}
	}
	return out, nil
}
