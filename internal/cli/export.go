package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/display"
	"dialogeval/internal/report/export"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/internal/simulate/cases"
)

var exportTargets = []string{"csv", "langfuse", "cases"}

type exportFlags struct {
	viewFlags
	to, out   string
	overwrite bool
}

func exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export RUN... --to csv|langfuse|cases --out PATH",
		Short: "Write the cases as a spreadsheet, as scores to import, or as regression scripts",
		Long: `Write a run's results for another tool. It loads no model, and sends nothing.

  csv        a row for each case, with its verdict and note
  langfuse   JSON Lines: each is a body for POST /api/public/scores, with source_id as the trace
  cases      a masked script for simulate --library, for each incident that a person marked as real.
             PATH is a .yaml file, or else a folder, which gets a file for each case that it lacks`,
		Example: `  dialogeval export run --to csv --out cases.csv
  dialogeval export run --to cases --out regressions/`,
		Args: cobra.MatchAll(needRuns, f.check),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.to, "to", "", "the `FORM`: "+strings.Join(exportTargets, ", "))
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(exportTargets, cobra.ShellCompDirectiveNoFileComp))
	flags.StringVar(&f.out, "out", "", "the `PATH` to write")
	flags.BoolVar(&f.overwrite, "overwrite", false, "replace a file that exists")
	flags.StringArrayVar(&f.reviews, "review", nil, "take the marks in `FILE`, an export of the page, as well as those saved in the run; repeats")
	_ = cmd.MarkFlagFilename("review", "json")
	return cmd
}

func (f *exportFlags) check(*cobra.Command, []string) error {
	switch {
	case !slices.Contains(exportTargets, f.to):
		return fmt.Errorf("--to %q: want csv, langfuse or cases", f.to)
	case f.out == "" || f.out == "-":
		return errors.New("name the file with --out")
	case f.toFolder():
		return nil
	}
	switch info, _ := os.Lstat(f.out); {
	case info == nil: // writing tells what is wrong with the path, if anything
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file", f.out)
	case !f.overwrite:
		return fmt.Errorf("%s exists; name another file, or add --overwrite", f.out)
	}
	return nil
}

func (f *exportFlags) toFolder() bool {
	return f.to == "cases" && !slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(f.out)))
}

func (f *exportFlags) run(cmd *cobra.Command, dirs []string) error {
	options := summary.Options{NoTopics: f.to != "csv"}
	runs, err := f.open(dirs, &options)
	if err != nil {
		return err
	}
	source := export.Source{Runs: runs}
	if options.Marks != nil {
		source.Marks = *options.Marks
	}
	if source.Summary, err = summary.Compute(cmd.Context(), runs, options); err != nil {
		return err
	}
	wrote, err := map[string]func(*cobra.Command, export.Source) (string, error){"csv": f.writeCSV, "langfuse": f.writeScores, "cases": f.writeScripts}[f.to](cmd, source)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", display.Line(f.out), wrote)
	return err
}

func writeExport(path string, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, fill)
}

func (f *exportFlags) writeCSV(cmd *cobra.Command, source export.Source) (wrote string, err error) {
	err = writeExport(f.out, func(w io.Writer) error {
		if err := source.Summary.CutTail(cmd.Context(), filepath.Dir(f.out), func(store.Message) error { return nil }); err != nil {
			return err
		}
		rows, err := export.CSV(cmd.Context(), w, source)
		wrote = display.Count(rows, "case")
		return err
	})
	return wrote, err
}

func (f *exportFlags) writeScores(cmd *cobra.Command, source export.Source) (wrote string, err error) {
	err = writeExport(f.out, func(w io.Writer) error {
		scores, leftOut, err := export.Langfuse(cmd.Context(), w, source)
		if wrote = display.Count(scores, "score"); err == nil && leftOut > 0 {
			cmd.PrintErrf("warning: left out %s whose source_id is missing or masked\n", display.Count(leftOut, "reply"))
		}
		return err
	})
	return wrote, err
}

func (f *exportFlags) writeScripts(cmd *cobra.Command, source export.Source) (string, error) {
	scripts, err := export.Regressions(cmd.Context(), source)
	if err != nil {
		return "", err
	}
	if scripts.ByModel > 0 {
		cmd.PrintErrf("warning: left out %s that only a model has marked as real\n", display.Count(scripts.ByModel, "incident"))
	}
	if scripts.Unplayable > 0 {
		cmd.PrintErrf("warning: left out %s with no answer to the user's words to test\n", display.Count(scripts.Unplayable, "incident"))
	}
	if len(scripts.Cases) == 0 {
		return "", errors.New("no incident is confirmed; mark some as real in `dialogeval view`, or name the page's export with --review")
	}
	write := func(path string, list ...cases.Case) error {
		return writeExport(path, func(w io.Writer) error {
			return cases.Write(w, "From confirmed incidents. Where the bot needs a value that is masked with *, put in test data.", list)
		})
	}
	if !f.toFolder() {
		return display.Count(len(scripts.Cases), "case"), write(f.out, scripts.Cases...)
	}
	added := 0
	for _, c := range scripts.Cases {
		path := filepath.Join(f.out, filepath.Base(c.ID)+".yaml")
		if _, err := os.Lstat(path); f.overwrite || err != nil {
			if err := write(path, c); err != nil {
				return "", err
			}
			added++
		}
	}
	return fmt.Sprintf("%s written, %d there already", display.Count(added, "case"), len(scripts.Cases)-added), nil
}
