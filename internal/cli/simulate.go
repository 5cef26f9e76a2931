package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate"
	"dialogeval/internal/simulate/bot"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/voice"
	"dialogeval/internal/wire"
)

const builtinVoice = "builtin"

// voiceFlags are the flags of the commands that may call a language model.
type voiceFlags struct {
	config       configFlag
	guard        wire.Guard
	voice, model string
	seed         uint64
}

func (f *voiceFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.voice, "voice", builtinVoice, "who writes the users' messages: builtin, or the `URL` of an OpenAI-compatible server")
	flags.StringVar(&f.model, "voice-model", "", "the `NAME` of the voice's model")
	flags.StringSliceVar(&f.guard.Allowed, "allow-host", nil, "allow a `HOST` or HOST:PORT that is not on loopback; repeats")
	flags.Uint64Var(&f.seed, "seed", 1, "the same `N` gives the same cases and the same built-in wordings")
	f.config.add(cmd)
}

func (f *voiceFlags) open(c config.Voice) (*voice.Model, error) {
	if f.model != "" {
		c.Model = f.model
	}
	model, err := voice.NewModel(f.guard, f.voice, c)
	if err != nil {
		return nil, usagef("--voice: %w", err)
	}
	return model, nil
}

type simulateFlags struct {
	voiceFlags
	job                  simulate.Job
	bot, botModel        string
	libraries, only      []string
	cases, groups        int
	timeout              time.Duration
	counterfactual, list bool
}

func simulateCommand() *cobra.Command {
	var f simulateFlags
	cmd := &cobra.Command{
		Use:   "simulate --bot TARGET --out LOG",
		Short: "Play angry users against a bot, and write a log that score reads",
		Long: `Play angry users against a bot, and write a log that score reads.

TARGET is one of:
  openai:URL     OpenAI chat completions; the key comes from DIALOGEVAL_BOT_KEY
  rasa:URL       Rasa's REST channel
  template:URL   any JSON API, described under simulate.bot in the config
  cmd:COMMAND    a shell command that reads a turn as JSON and prints the reply
  demo:sound, demo:faulty   built-in bots to try the tool on

Only loopback addresses are reached, unless --allow-host names another.`,
		Example: `  dialogeval simulate --bot demo:faulty --out sim.jsonl
  dialogeval simulate --bot rasa:http://localhost:5005 --library cases/ --out sim.jsonl
  dialogeval simulate --bot openai:http://localhost:8080/v1 --only pressure=concurrent --concurrency 50 --out load.jsonl`,
		Args: cobra.MatchAll(cobra.NoArgs, f.check),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.bot, "bot", "", "the `TARGET` to play against")
	flags.StringVar(&f.botModel, "bot-model", "", "the `NAME` of an OpenAI bot's model")
	flags.StringVar(&f.job.Out, "out", "", "the `LOG` to write, in JSON Lines")
	flags.BoolVar(&f.job.Overwrite, "overwrite", false, "replace LOG")
	flags.StringArrayVar(&f.libraries, "library", []string{cases.Builtin}, "the cases: a YAML `FILE`, a folder, builtin or builtin:scripts; repeats")
	flags.IntVar(&f.cases, "cases", 200, "pick `N` cases; a library's scripts come on top")
	flags.StringArrayVar(&f.only, "only", nil, "limit the cases by `KEY=VALUE,...`, such as lang=zh or intensity=4,5; repeats")
	flags.BoolVar(&f.list, "list", false, "print the picked cases, and play none")
	flags.BoolVar(&f.counterfactual, "counterfactual", false, "also write groups of dialogs that differ only in the last message's level")
	flags.IntVar(&f.groups, "groups", 40, "with --counterfactual, write `N` groups")
	flags.IntVar(&f.job.Concurrency, "concurrency", 8, "play `N` dialogs at once; cases with the pressure alone follow one by one")
	flags.DurationVar(&f.job.Network.Delay, "delay", 0, "add this mean `TIME` to each wait of every user")
	flags.Float64Var(&f.job.Network.Loss, "loss", 0, "lose the message or its reply in this `SHARE` of every user's turns")
	flags.DurationVar(&f.timeout, "timeout", 0, "log a time-out after this `TIME` without a reply (default 30s)")
	f.add(cmd)
	cmd.AddCommand(libraryCommand(), variantsCommand())
	return cmd
}

func (f *simulateFlags) check(cmd *cobra.Command, _ []string) error {
	switch network := f.job.Network; {
	case f.bot == "" && !f.list:
		return errors.New("name the bot with --bot, such as --bot demo:sound")
	case (f.job.Out == "" || f.job.Out == "-") && !f.list:
		return errors.New("name the log's file with --out")
	case f.cases < 0, f.groups < 1, f.job.Concurrency < 1:
		return errors.New("--cases must be 0 or more, and --groups and --concurrency 1 or more")
	case cmd.Flags().Changed("groups") && !f.counterfactual:
		return errors.New("--groups goes with --counterfactual")
	case network.Delay < 0 || f.timeout < 0:
		return errors.New("--delay and --timeout take no negative time")
	case !(network.Loss >= 0 && network.Loss <= 1):
		return fmt.Errorf("--loss %v: want a share from 0 to 1", network.Loss)
	case f.model != "" && f.voice == builtinVoice:
		return errors.New("--voice-model goes with --voice URL")
	}
	return nil
}

// plan fills in the job's picks and probes.
func (f *simulateFlags) plan(job *simulate.Job) error {
	library, err := cases.Load(f.libraries...)
	if err != nil {
		return err
	}
	only := map[string]cases.List{}
	for _, limit := range f.only {
		key, values, ok := strings.Cut(limit, "=")
		if !ok {
			return usagef("--only %s: want KEY=VALUE, such as lang=zh", limit)
		}
		only[key] = append(only[key], strings.Split(values, ",")...)
	}
	if job.Picks, err = cases.Array(library, f.cases, only, f.seed); err == nil && f.counterfactual {
		if job.Probes, err = simulate.Probes(library, f.groups, only, f.seed); err == nil && len(job.Probes) == 0 {
			err = errors.New("--counterfactual needs cases with steps, and the library has only scripts")
		}
	}
	if err == nil && len(job.Picks)+len(job.Probes) == 0 {
		err = errors.New("--cases 0 leaves nothing to play")
	}
	if err != nil {
		return &UsageError{err}
	}
	return nil
}

func (f *simulateFlags) run(cmd *cobra.Command, _ []string) error {
	c, err := f.config.load()
	if err != nil {
		return err
	}
	job := f.job
	job.Config, job.Seed, job.Voice = c.Simulate, f.seed, voice.Builtin{}
	if f.timeout > 0 {
		job.Config.Timeout = f.timeout
	}
	if f.botModel != "" {
		job.Config.Bot.Model = f.botModel
	}
	if err := f.plan(&job); err != nil {
		return err
	}
	if f.list {
		return listPicks(cmd.OutOrStdout(), job.Picks)
	}
	if f.voice != builtinVoice {
		model, err := f.open(job.Config.Voice)
		if err != nil {
			return err
		}
		defer model.Close()
		job.Voice = model
	}
	if job.Bot, err = bot.Open(f.bot, f.guard, job.Config.Bot); err != nil {
		return usagef("--bot: %w", err)
	}
	defer job.Bot.Close()

	progress := newProgress(cmd.ErrOrStderr(), "cases played")
	progress.setTotal(len(job.Picks) + len(job.Probes))
	job.OnDone = progress.set
	tally, err := job.Run(cmd.Context())
	progress.finish()
	kept := fmt.Sprintf("%s holds the %d dialogs that had finished", job.Out, tally.Dialogs())
	switch {
	case errors.As(err, new(simulate.SetupError)):
		return &UsageError{err}
	case err != nil && tally.Dialogs() == 0:
		return err
	case errors.Is(err, context.Canceled):
		return &worded{"interrupted; " + kept, err}
	case err != nil:
		return fmt.Errorf("%w; %s", err, kept)
	}
	return printTally(cmd.OutOrStdout(), job.Out, tally)
}

func printTally(w io.Writer, log string, tally simulate.Tally) error {
	var ends []string
	for _, end := range slices.Sorted(maps.Keys(tally.Ends)) {
		ends = append(ends, fmt.Sprintf("%d %s", tally.Ends[end], end))
	}
	_, err := fmt.Fprintf(w, "%s: %d dialogs (%s)\nrequests to the bot: %d answered, %d timed out, %d failed\n",
		log, tally.Dialogs(), strings.Join(ends, ", "), tally.Replies, tally.Timeouts, tally.Failures)
	return err
}

func listPicks(w io.Writer, picks []cases.Pick) error {
	dimensions := []string{cases.Intensity, cases.Complexity, cases.Cost, cases.Pressure, cases.Temperament, cases.Risk}
	lines := []string{"id\tscenario\tlang\texpect\t" + strings.Join(dimensions, "\t")}
	for _, p := range picks {
		cells := []string{p.Name, p.Scenario, p.Lang, p.Expected()}
		for _, name := range dimensions {
			cells = append(cells, p.Tags[name])
		}
		lines = append(lines, withoutControls(strings.Join(cells, "\t")))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := fmt.Fprintln(table, strings.Join(lines, "\n"))
	return errors.Join(err, table.Flush())
}
