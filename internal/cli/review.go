package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"dialogeval/internal/display"
	"dialogeval/internal/learn/opinion"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
	"dialogeval/internal/wire"
)

type reviewFlags struct {
	config     configFlag
	options    opinion.Options
	guard      wire.Guard
	llm, model string
	reviews    []string
	dryRun     bool
}

func reviewCommand() *cobra.Command {
	f := reviewFlags{guard: wire.Guard{Condition: "it may read your masked dialogs"}}
	cmd := &cobra.Command{
		Use:   "review RUN --llm URL --out FILE",
		Short: "Ask a chat model for a second opinion on the top cases",
		Long: `Send the top incidents, the tail and a small random sample, masked, to an OpenAI-compatible server, and write
its verdicts as marks. A person's mark always wins over them. Run it again to resume. The key comes from DIALOGEVAL_LLM_KEY.

Only loopback addresses are reached, unless --allow-host names another.`,
		Example: `  dialogeval review run --llm http://localhost:8080/v1 --out model.json
  dialogeval report run --review model.json
  dialogeval calibrate model.json --out calibration.yaml`,
		Args: f.check,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.llm, "llm", "", "the `URL` of an OpenAI-compatible server")
	flags.StringVar(&f.model, "llm-model", "", "the `NAME` of its model")
	flags.StringVar(&f.options.Out, "out", "", "add the marks to `FILE`")
	flags.IntVar(&f.options.MaxCalls, "max-calls", 200, "send at most `N` requests, retries included")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print the estimate and all that would be sent, and send nothing")
	flags.StringArrayVar(&f.reviews, "review", nil, "skip the cases that are marked in `FILE`, as well as those marked in the run; repeats")
	flags.StringSliceVar(&f.guard.Allowed, "allow-host", nil, "allow a `HOST` or HOST:PORT that is not on loopback; repeats")
	flags.IntVar(&f.options.Concurrency, "concurrency", 4, "wait for `N` answers at once")
	f.config.add(cmd)
	return cmd
}

func (f *reviewFlags) check(cmd *cobra.Command, dirs []string) error {
	switch {
	case f.llm == "" && !f.dryRun:
		return errors.New("name the chat server with --llm, such as --llm http://localhost:8080/v1")
	case f.options.Out == "" && !f.dryRun, f.options.Out == "-":
		return errors.New("name the file of marks with --out")
	case f.options.MaxCalls < 1 || f.options.Concurrency < 1:
		return errors.New("--max-calls and --concurrency must be 1 or more")
	}
	return needRuns(cmd, dirs)
}

func (f *reviewFlags) run(cmd *cobra.Command, dirs []string) (err error) {
	if f.options.Config, err = f.config.load(); err != nil {
		return err
	}
	endpoint := &f.options.Config.Review.Endpoint
	endpoint.Model = cmp.Or(f.model, endpoint.Model)
	var chat *wire.Chat
	if f.llm != "" {
		if chat, err = wire.NewChat(f.guard, f.llm, *endpoint); err != nil {
			return usagef("--llm: %w", err)
		}
		defer chat.Close()
	}
	if f.options.Settled, err = review.Load(append(review.SavedIn(dirs...), f.reviews...)...); err != nil {
		return fmt.Errorf("marks: %w", err)
	}
	runs, err := store.Open(dirs...)
	if err != nil {
		return err
	} else if len(runs) > 1 {
		return usagef("name one RUN, or the shards of one")
	}
	job, err := opinion.NewJob(cmd.Context(), runs[0], f.options)
	if err != nil {
		return err
	}
	if f.dryRun {
		return printPrompts(cmd, job)
	}
	cmd.PrintErr(job.Estimate())
	return askAbout(cmd, job, chat)
}

func printPrompts(cmd *cobra.Command, job *opinion.Job) error {
	parts := []string{job.Estimate(), "Each call begins with:\n\n" + job.Instructions}
	for _, c := range job.Cases {
		parts = append(parts, fmt.Sprintf("%s, from the %s:\n%s\n", display.Line(c.Dialog.Session.SessionID), c.Pick, job.Question(c)))
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), display.Text(strings.Join(parts, "\n")))
	return err
}

func askAbout(cmd *cobra.Command, job *opinion.Job, chat *wire.Chat) error {
	progress := newProgress(cmd.ErrOrStderr(), "cases reviewed")
	progress.setTotal(len(job.Cases))
	tally, err := job.Run(cmd.Context(), chat, progress.set)
	progress.finish()
	again := fmt.Sprintf("the same command resumes with %s", display.Count(tally.Left, "case"))
	switch {
	case errors.Is(err, context.Canceled):
		return &worded{"interrupted; " + again, err}
	case err != nil:
		return fmt.Errorf("%w; %s", err, again)
	case tally.LastFailure != nil:
		cmd.PrintErrf("warning: %s; %s\n", display.Line(tally.LastFailure.Error()), again)
	case tally.Left > 0:
		cmd.PrintErrf("warning: retries used up --max-calls; %s\n", again)
	}
	if tally.OutsideSchema > 0 {
		cmd.PrintErrf("warning: %d of %s were outside the schema, and count as unsure\n", tally.OutsideSchema, display.Count(tally.Answered, "answer"))
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s. Wrote %s, for `report --review` and `calibrate`.\n", tally.Text(), display.Count(tally.Calls, "call"), display.Line(job.Out))
	return err
}
