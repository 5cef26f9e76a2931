package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"dialogeval/internal/learn"
)

func calibrateCommand() *cobra.Command {
	var f labelledFlags
	var out string
	cmd := &cobra.Command{
		Use:   "calibrate LABELLED... --out FILE",
		Short: "Learn from your marks and labels",
		Long: `Learn which findings are false alarms and which faults are missed, and write that as a config. From 50 labels on
it also fits weights, thresholds and anger levels, where the gain, cross-validated by dialog, is beyond noise.
LABELLED is JSON Lines of dialogs with "labels", a file of marks exported from report.html, or a run with marks.`,
		Example: `  dialogeval calibrate reviews/ --out calibration.yaml
  dialogeval score logs/ --config calibration.yaml --out run`,
	}
	f.add(cmd)
	cmd.Flags().StringVar(&out, "out", "", "write the config to `FILE`")
	_ = cmd.MarkFlagRequired("out") // fails only for an unknown flag
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := learn.CheckReplaceable(out); err != nil {
			return &UsageError{err}
		}
		settings, sets, err := f.read(cmd, args)
		if err != nil {
			return err
		}
		for _, set := range sets {
			for _, note := range set.Notes {
				cmd.PrintErrln(withoutControls(set.Name + ": " + note))
			}
		}
		calibration, err := learn.Calibrate(cmd.Context(), f.score(cmd), settings, sets)
		if err == nil {
			err = calibration.Write(out)
		}
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%sWrote %s, for `dialogeval score --config`.\n", calibration.Text(), out)
		}
		return err
	}
	return cmd
}
