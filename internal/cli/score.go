package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"dialogeval/internal/run"
	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
)

type scoreFlags struct {
	job      run.Job
	config   configFlag
	scorer   scorerFlags
	lang     string
	shard    string
	stream   bool
	dryRun   bool
	manifest string
}

func scoreCommand() *cobra.Command {
	var f scoreFlags
	cmd := &cobra.Command{
		Use:   "score LOG... --out RUN",
		Short: "Score logs, and write the run and its report",
		Long: `Read logs, score each reply, and write Parquet tables, a histogram and a report to the folder RUN.
A LOG is a file, a folder, or - for standard input. After a kill, the same command resumes.`,
		Example: `  dialogeval score logs/ --out run
  dialogeval score export.json --dry-run
  dialogeval score export.csv --config mapping.yaml --encoding gb18030 --out run
  dialogeval score --stream < dialogs.jsonl > results.jsonl`,
		Args: f.check,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.job.Out, "out", "", "the folder of the `RUN`")
	_ = cmd.MarkFlagDirname("out")
	flags.BoolVar(&f.job.Overwrite, "overwrite", false, "replace the run in RUN; other files there stay")
	f.config.add(cmd)
	flags.StringVar(&f.job.Encoding, "encoding", "", "the `NAME` of the logs' encoding, such as gb18030 (default: UTF-8, or by byte-order mark)")
	flags.Float64Var(&f.job.Tail, "tail", 0.05, "the `SHARE` of replies that count as the worst")
	flags.BoolVar(&f.job.NoMask, "no-mask", false, "store phone numbers, e-mail addresses, card and identity numbers as they are")
	langFlag(cmd, &f.lang)
	f.scorer.add(cmd)
	flags.StringVar(&f.shard, "shard", "", "score only slice `i/n` of the dialogs, counted from 0")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print how the logs are read, and their first dialogs; load no model, and write nothing")
	flags.BoolVar(&f.stream, "stream", false, "read one dialog a line from standard input, and write one JSON line for each")
	flags.StringVar(&f.manifest, "manifest", "", "with --stream, write a manifest to `FILE` at the end")
	for _, name := range []string{"out", "overwrite", "shard", "dry-run"} {
		cmd.MarkFlagsMutuallyExclusive("stream", name)
	}
	return cmd
}

func (f *scoreFlags) check(_ *cobra.Command, logs []string) error {
	if err := input.CheckEncoding(f.job.Encoding); err != nil {
		return fmt.Errorf("--encoding: %w", err)
	}
	switch {
	case f.stream && len(logs) > 0 && !slices.Equal(logs, []string{"-"}):
		return errors.New("--stream reads standard input, and takes no LOG")
	case !f.stream && len(logs) == 0:
		return errors.New("name a log: a file, a folder, or - for standard input")
	case !f.stream && !f.dryRun && f.job.Out == "":
		return errors.New("name the run's folder with --out")
	case !f.stream && f.manifest != "":
		return errors.New("--manifest goes with --stream; a run has its own")
	case !(f.job.Tail > 0 && f.job.Tail <= 1):
		return fmt.Errorf("--tail %v: want a share above 0 and at most 1, such as 0.05", f.job.Tail)
	case f.shard == "":
		return nil
	}
	before, after, _ := strings.Cut(f.shard, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 0 || index >= count {
		return fmt.Errorf("--shard %s: want i/n with i from 0 to n-1, such as 0/4", f.shard)
	}
	f.job.Shard = &store.Shard{Index: index, Count: count}
	return nil
}

func (f *scoreFlags) run(cmd *cobra.Command, logs []string) (err error) {
	job := f.job
	if job.Config, err = f.config.load(); err != nil {
		return err
	}
	job.Logs, job.Stdin, job.Release = logs, cmd.InOrStdin(), release()
	if f.dryRun {
		return dryRun(cmd, job)
	}
	scorer, err := f.scorer.scorer(cmd, job.Config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, scorer.Close()) }()
	job.Scorer = scorer
	if !f.stream {
		return scoreToFolder(cmd, job, f.lang)
	}
	manifest, err := job.Stream(cmd.Context(), cmd.OutOrStdout())
	if err != nil || f.manifest == "" {
		return err
	}
	return store.WriteJSON(f.manifest, manifest)
}

func scoreToFolder(cmd *cobra.Command, job run.Job, lang string) error {
	progress := newProgress(cmd.ErrOrStderr(), "dialogs scored")
	job.OnSaved = progress.set
	if isTerminal(cmd.ErrOrStderr()) {
		job.OnTotal = progress.setTotal
	}
	job.OnResume = func(dialogs int) {
		progress.notef("resuming %s: %d dialogs are scored already", job.Out, dialogs)
		progress.set(dialogs)
	}
	noteReading(&job, progress.notef, "further rejections are in "+store.RejectedFile+" only")
	var closing string
	job.Views = func(ctx context.Context, pending *store.Run) (err error) {
		progress.finish()
		closing, err = writeViews(ctx, cmd, pending, job.Config, lang)
		return err
	}

	finished, err := job.Run(cmd.Context())
	progress.finish()
	switch {
	case errors.As(err, new(run.ConflictError)):
		return &UsageError{err}
	case errors.Is(err, context.Canceled):
		return &worded{"interrupted; the same command, without --overwrite, resumes", err}
	case finished == nil:
		return err
	}
	noteWarnings(finished.Manifest.Warnings, progress.notef)
	counts := finished.Manifest.Counts
	if counts.Duplicates > 0 {
		progress.notef("%d scored, %d rejected, %d left out as exact copies of other dialogs", counts.Dialogs, counts.Rejected, counts.Duplicates)
	} else {
		progress.notef("%d scored, %d rejected", counts.Dialogs, counts.Rejected)
	}
	_, printErr := fmt.Fprint(cmd.OutOrStdout(), closing)
	return errors.Join(err, printErr)
}
