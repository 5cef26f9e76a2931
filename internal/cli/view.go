package cli

import (
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"dialogeval/internal/report"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/view"
	"dialogeval/internal/run/store"
)

func viewCommand() *cobra.Command {
	var f reportFlags
	var port uint16
	cmd := &cobra.Command{
		Use:   "view RUN",
		Short: "Serve the report with every dialog, and save marks in the run",
		Long: `Serve a run's report to this machine, with every dialog, until it is interrupted. It prints the address to open,
which holds a secret token. Marks are saved in RUN/` + review.SavedFile + ` as they are made, where report, gate, calibrate and export
find them. What no flag says is as in the run's last report. It loads no model. Name every shard of a sharded run.`,
		Example: `  dialogeval view run
  dialogeval view tonight --baseline last-night --port 8080`,
		Args: needRuns,
		RunE: func(cmd *cobra.Command, dirs []string) error { return f.serve(cmd, dirs, port) },
	}
	f.add(cmd)
	cmd.Flags().Lookup("review").Usage = "first add the marks in `FILE`, an export of the page, to the run's own; repeats"
	f.addShape(cmd)
	cmd.Flags().Uint16Var(&port, "port", 0, "listen on port `N` (default: any free one)")
	return cmd
}

func (f *reportFlags) serve(cmd *cobra.Command, dirs []string, port uint16) (err error) {
	runs, err := store.Open(dirs...)
	if err != nil {
		return err
	}
	if len(runs) > 1 {
		return usagef("name one RUN, or its shards, to save marks in; `dialogeval report` pools several")
	}
	home := runs[0].Dir
	if err := f.settle(cmd, home, dirs, true); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return fmt.Errorf("%w; choose another --port", err)
	}
	defer func() { _ = listener.Close() }()
	if len(f.reviews) > 0 {
		marks, err := review.Load(f.reviews...)
		if err == nil {
			err = review.Import(home, marks.File())
		}
		if err != nil {
			return fmt.Errorf("--review: %w", err)
		}
		f.reviews = nil
	}
	progress := newProgress(cmd.ErrOrStderr(), "dialogs read")
	server, err := view.New(cmd.Context(), view.Options{
		Dirs: dirs, OnRead: progress.set,
		Open: func() (runs []*store.Run, options report.Options, err error) {
			options = f.options
			runs, err = f.open(dirs, &options.Options)
			return runs, options, err
		},
	})
	progress.finish()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), server.URL(listener.Addr())); err != nil {
		return err
	}
	cmd.PrintErrln("Open that address in a browser. Marks are saved as you make them; Ctrl-C stops.")
	return server.Serve(cmd.Context(), listener)
}
