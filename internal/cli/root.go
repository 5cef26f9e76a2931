// Package cli holds the commands, their flags and their progress bars.
package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
)

// commands lists the commands in the order of the help text. Each has a file of its own.
func commands() []*cobra.Command {
	return []*cobra.Command{
		scoreCommand(),
		reportCommand(),
		viewCommand(),
		showCommand(),
		locateCommand(),
		gateCommand(),
		exportCommand(),

		rulesCommand(),
		evalCommand(),
		calibrateCommand(),
		reviewCommand(),

		simulateCommand(),
		simcheckCommand(),

		modelsCommand(),
		schemaCommand(),
		versionCommand(),
	}
}

// Execute runs one command line on the process's standard streams. It prints no error.
func Execute(ctx context.Context, args []string) error {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "dialogeval",
		Short: "Score the logs of customer-service bots, offline",
		Long: `Score the logs of customer-service bots, in English and Chinese, offline.

Exit codes: 0 done; 1 failed, or nothing could be read; 2 bad usage or config;
3 a gate or check failed; 130 interrupted.`,
		Example:       "  dialogeval score logs.jsonl --out run",
		Version:       release(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(commands()...)
	root.SetArgs(args)

	// Cobra has no error type for a bad command line: it is whatever fails before a command's work begins.
	began := false
	noteBeginning(root, &began)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err != nil && !began:
		return &UsageError{fmt.Errorf("%w\nSee `%s --help`", err, cmd.CommandPath())}
	case err != nil && ctx.Err() != nil:
		return interrupted(err)
	}
	return err
}

func noteBeginning(cmd *cobra.Command, began *bool) {
	if work := cmd.RunE; work != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*began = true
			return work(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		noteBeginning(sub, began)
	}
}
