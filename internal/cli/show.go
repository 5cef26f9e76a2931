package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"dialogeval/internal/report"
	"dialogeval/internal/run/store"
)

func showCommand() *cobra.Command {
	var full bool
	cmd := &cobra.Command{
		Use:   "show RUN SESSION",
		Short: "Print one dialog with its scores and evidence",
		Long: `Print one dialog with its scores, findings and evidence. SESSION is a session_id, or six or more
characters from the start of a session_key. Dialogs that share an id are all printed.`,
		Example: "  dialogeval show run 1042",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name a RUN and a SESSION")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			run, err := store.OpenOne(args[0])
			if err != nil {
				return err
			}
			dialogs, err := report.Find(cmd.Context(), run, args[1])
			if err != nil {
				return err
			}
			if len(dialogs) == 0 {
				return fmt.Errorf("%s has no dialog with the session_id or session_key %q", run.Dir, args[1])
			}
			if len(dialogs) > 1 {
				cmd.PrintErrf("%d dialogs match %q; name one by its key\n", len(dialogs), args[1])
			}
			var texts []string
			for _, d := range dialogs {
				texts = append(texts, report.Show(d, full))
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), strings.Join(texts, "\n"))
			return err
		},
	}
	cmd.Flags().BoolVar(&full, "full", false, "print system prompts, tool calls and tool results whole")
	return cmd
}
