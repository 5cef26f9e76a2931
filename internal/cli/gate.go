package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/report/gate"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

type gateFlags struct {
	viewFlags
	junit, markdown string
}

func gateCommand() *cobra.Command {
	var f gateFlags
	cmd := &cobra.Command{
		Use:   "gate RUN... --config FILE",
		Short: "Check runs against thresholds and a baseline",
		Long: `Check the metrics of one or more runs, pooled, against the config's quality_gates, and with
--baseline against an earlier run. Each case from export --to cases is a check of its own.
A failure exits 3. What was not measured never passes,
and nor does a log of which too much was rejected, unanswered or unchecked.`,
		Example: `  dialogeval gate run --config gates.yaml --junit gate.xml --markdown gate.md
  dialogeval gate tonight --baseline last-night`,
		Args: needRuns,
		RunE: f.run,
	}
	f.add(cmd)
	cmd.Flags().StringVar(&f.junit, "junit", "", "also write the verdict to `FILE` as JUnit XML")
	cmd.Flags().StringVar(&f.markdown, "markdown", "", "also write the verdict to `FILE` as Markdown")
	cmd.AddCommand(suggestCommand())
	return cmd
}

func (f *gateFlags) run(cmd *cobra.Command, dirs []string) error {
	if err := f.checkOutputs(dirs); err != nil {
		return err
	}
	verdict, err := f.evaluate(cmd, dirs)
	if err != nil {
		return errors.Join(err, f.save(gate.Broken(err)))
	}
	if _, err := fmt.Fprint(cmd.OutOrStdout(), verdict.Text()); err != nil {
		return err
	}
	if err := f.save(verdict); err != nil {
		return err
	}
	if verdict.Count(gate.Fail) > 0 {
		return checkFailedf("the gate failed")
	}
	return nil
}

func (f *gateFlags) evaluate(cmd *cobra.Command, dirs []string) (gate.Verdict, error) {
	c, err := f.config.load()
	if err != nil {
		return gate.Verdict{}, err
	}
	options := summary.Options{NoTopics: true}
	runs, err := f.open(dirs, &options)
	if err != nil {
		return gate.Verdict{}, err
	}
	if err := gate.Validate(c, summary.RulesOf(runs), true); err != nil {
		return gate.Verdict{}, &UsageError{err}
	}
	noteSavedMarks(cmd, dirs)
	s, err := summary.Compute(cmd.Context(), runs, options)
	if err != nil {
		return gate.Verdict{}, err
	}
	// Only now is it known whether the runs bring checks of their own.
	if err := gate.Validate(c, s.Rules, s.Baseline != nil || s.Regressions != nil); err != nil {
		return gate.Verdict{}, &UsageError{err}
	}
	warn(cmd, s.Warnings)
	verdict := gate.Evaluate(s, c)
	if f.junit != "" || f.markdown != "" {
		err = verdict.NameFailing(cmd.Context(), s)
	}
	return verdict, err
}

// checkOutputs keeps a slip of the hand from writing a verdict over the other one, or over what the gate reads.
func (f *gateFlags) checkOutputs(dirs []string) error {
	taken := slices.Concat(f.config.files, f.reviews, review.SavedIn(dirs...))
	for _, output := range []string{f.junit, f.markdown} {
		if output != "" && slices.ContainsFunc(taken, func(file string) bool { return samePath(file, output) }) {
			return usagef("%s is named twice; --junit and --markdown each want a file of their own", output)
		}
		taken = append(taken, output)
	}
	return nil
}

func samePath(a, b string) bool {
	a, errA := filepath.Abs(a)
	b, errB := filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

func (f *gateFlags) save(v gate.Verdict) error {
	write := func(path, content string) error {
		if path == "" {
			return nil
		}
		// A rename would replace a link or a device, such as /dev/stdout, and not write to it.
		if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
			return os.WriteFile(path, []byte(content), 0o600)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		return atomicfile.WriteBytes(path, []byte(content))
	}
	return errors.Join(write(f.junit, v.JUnit()), write(f.markdown, v.Markdown()))
}

func suggestCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "suggest RUN RUN RUN...",
		Short:   "Propose thresholds from three or more earlier runs",
		Long:    "Print a gate file whose limits lie just outside the usual spread of three or more earlier runs.",
		Example: "  dialogeval gate suggest runs/* > gates.yaml",
		Args:    needRuns,
		RunE: func(cmd *cobra.Command, dirs []string) error {
			runs, err := store.Open(dirs...)
			if err != nil {
				return err
			}
			if len(runs) < gate.MinRuns {
				return usagef("want %d or more runs to learn the spread from, and got %d", gate.MinRuns, len(runs))
			}
			var summaries []*summary.Summary
			for _, run := range runs {
				marks, err := loadMarks([]string{run.Dir}, nil, nil)
				if err != nil {
					return err
				}
				s, err := summary.Compute(cmd.Context(), []*store.Run{run}, summary.Options{Marks: marks, NoTopics: true})
				if err != nil {
					return err
				}
				if run.Manifest.Fingerprint != runs[0].Manifest.Fingerprint {
					cmd.PrintErrf("warning: %q was scored with another config, model or engine than %q\n", run.Dir, runs[0].Dir)
				}
				summaries = append(summaries, s)
			}
			text, err := gate.Suggest(summaries)
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
}
