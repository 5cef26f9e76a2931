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
	cmd.Flags().StringArrayVar(&f.reviews, "review", nil, "leave out the false alarms marked in `FILE`, an export of the page, as well as those saved in the run; repeats")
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
	if options.Marks, err = loadMarks(dirs, f.baseline, f.reviews); err != nil {
		return nil, fmt.Errorf("marks: %w", err)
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
It loads no model. Several runs are pooled, and are also shown one by one, in the order given.
It leaves out the false alarms that are marked in the runs. Made again with marks, a report keeps its baseline and its other options.`,
		Example: `  dialogeval report run --by bot_version
  dialogeval report tonight --baseline last-night
  dialogeval report runs/* --out week`,
		Args: needRuns,
		RunE: f.run,
	}
	f.add(cmd)
	cmd.Flags().StringVar(&f.out, "out", "", "write to `DIR` (default: the run's own folder, or ./"+pooledReportDir+" for several)")
	_ = cmd.MarkFlagDirname("out")
	f.addShape(cmd)
	return cmd
}

func (f *reportFlags) addShape(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.options.By, "by", nil, "break the figures down by a meta `KEY`; repeats")
	flags.Float64Var(&f.options.Tail, "tail", 0, "the `SHARE` of replies that count as the worst (default: the run's own)")
	langFlag(cmd, &f.options.Lang)
}

// settle completes the options from the config and from the earlier report.
func (f *reportFlags) settle(cmd *cobra.Command, out string, dirs []string, forMarks bool) error {
	if tail := f.options.Tail; cmd.Flags().Changed("tail") && !(tail > 0 && tail <= 1) {
		return usagef("--tail %v: want a share above 0 and at most 1, such as 0.05", tail)
	}
	c, err := f.config.load()
	if err != nil {
		return err
	}
	f.options.FixList = c.FixList
	return f.inherit(cmd, out, dirs, forMarks)
}

func (f *reportFlags) run(cmd *cobra.Command, dirs []string) error {
	out, err := reportDir(f.out, dirs)
	if err != nil {
		return err
	}
	if err := f.settle(cmd, out, dirs, len(f.reviews) > 0 || review.SavedIn(dirs...) != nil); err != nil {
		return err
	}
	runs, err := f.open(dirs, &f.options.Options)
	if err != nil {
		return err
	}
	noteSavedMarks(cmd, dirs)
	s, err := report.Write(cmd.Context(), out, runs, f.options)
	if err != nil {
		return err
	}
	o := f.options
	if err := (report.Settings{Runs: dirs, Baseline: f.baseline, Lang: o.Lang, By: o.By, Tail: o.Tail, FixList: o.FixList}).Write(out); err != nil {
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
