package cli

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dialogeval/internal/display"
	"dialogeval/internal/report"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
)

// loadMarks reads the marks that are saved in the runs, and then the named files. It gives nil if there are none.
// Those saved in the baseline count only beside others: a run that nobody has reviewed would look worse than one that was.
func loadMarks(runs, baseline, files []string) (*review.Set, error) {
	paths := slices.Concat(review.SavedIn(runs...), files)
	if len(paths) == 0 {
		return nil, nil
	}
	marks, err := review.Load(slices.Concat(review.SavedIn(baseline...), paths)...)
	return &marks, err
}

func noteSavedMarks(cmd *cobra.Command, dirs []string) {
	for _, path := range review.SavedIn(dirs...) {
		cmd.PrintErrln("using the marks in", display.Line(path))
	}
}

// withSavedMarks puts its file of marks in the place of each run.
func withSavedMarks(paths []string) ([]string, error) {
	paths = slices.Clone(paths)
	for i, path := range paths {
		if _, err := store.OpenOne(path); err != nil {
			continue
		}
		saved := review.SavedIn(path)
		if saved == nil {
			return nil, usagef("%s is a run without marks; make some with `dialogeval view`", path)
		}
		paths[i] = saved[0]
	}
	return paths, nil
}

// inherit fills what no flag says from the earlier report on these runs, in out or else in the run itself.
// The language always carries over. The rest does where the report is made again for the sake of marks.
func (f *reportFlags) inherit(cmd *cobra.Command, out string, dirs []string, forMarks bool) error {
	earlier, err := report.ReadSettings(out)
	if err == nil && !earlier.AreOf(dirs) {
		earlier, err = report.ReadSettings(dirs[0])
	}
	if err != nil {
		return err
	}
	unset := func(flag string) bool { return !cmd.Flags().Changed(flag) }
	if unset("lang") {
		f.options.Lang = cmp.Or(earlier.Lang, f.options.Lang)
	}
	f.baseline = slices.DeleteFunc(f.baseline, func(dir string) bool { return dir == "" })
	if !forMarks {
		return nil
	}
	if unset("by") {
		f.options.By = earlier.By
	}
	if unset("tail") {
		f.options.Tail = earlier.Tail
	}
	if unset("config") {
		f.options.FixList = earlier.FixList
	}
	if !unset("baseline") || len(earlier.Baseline) == 0 {
		return nil
	}
	names := display.Line(strings.Join(earlier.Baseline, ", "))
	if slices.ContainsFunc(earlier.Baseline, func(dir string) bool { _, err := os.Stat(dir); return err != nil }) {
		cmd.PrintErrf("warning: the earlier report's baseline, %s, is gone; name it with --baseline\n", names)
		return nil
	}
	f.baseline = earlier.Baseline
	cmd.PrintErrf("keeping the earlier report's baseline, %s; --baseline \"\" drops it\n", names)
	return nil
}
