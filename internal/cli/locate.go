package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"dialogeval/internal/display"
	"dialogeval/internal/report"
	"dialogeval/internal/run"
	"dialogeval/internal/run/store"
)

func locateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "locate RUN SESSION [LOG...]",
		Short: "Find a dialog's original record in the logs",
		Long: `Find a dialog's original record, and print its file, its record number and its id, unmasked.
SESSION is as for show. The logs are those that the run read, unless you name them.`,
		Example: "  dialogeval locate run 3fa9c2d1",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("name a RUN and a SESSION")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return locate(cmd, args[0], args[1], args[2:]) },
	}
}

func locate(cmd *cobra.Command, dir, session string, logs []string) error {
	scored, err := store.OpenOne(dir)
	if err != nil {
		return err
	}
	dialogs, err := report.Find(cmd.Context(), scored, session)
	if err != nil {
		return err
	}
	if len(dialogs) == 0 {
		return fmt.Errorf("%s has no dialog with the session_id or session_key %q", dir, session)
	}
	var keys []string
	for _, d := range dialogs {
		keys = append(keys, d.Session.SessionKey)
	}
	found := false
	for record, err := range run.Locate(cmd.Context(), scored.Manifest, keys, logs) {
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s:%d\t%s\n", display.Line(record.File), record.Number, display.Line(record.Dialog.ID))
		}
		if err != nil {
			return err
		}
		found = true
	}
	if !found {
		return errors.New("the logs do not hold that dialog as it was scored")
	}
	return nil
}
