package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dialogeval/internal/config"
	"dialogeval/internal/model"
	"dialogeval/pipeline"
)

// configFlag is --config. Call add when building a command, and load when running it.
type configFlag struct{ files []string }

func (f *configFlag) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.files, "config", nil, "YAML `FILE` of field mappings, calibration and gates; repeats, and later files win")
	_ = cmd.MarkFlagFilename("config", "yaml", "yml") // fails only for an unknown flag
}

func (f *configFlag) load() (config.Config, error) { return config.Load(f.files...) }

// scorerFlags are the flags of every command that runs the models.
type scorerFlags struct{ options pipeline.Options }

func (f *scorerFlags) add(cmd *cobra.Command) {
	choiceFlag(cmd, &f.options.Method, "method", "how replies are scored; classic is the published recipe", "default", "classic")
	choiceFlag(cmd, &f.options.Engine, "engine", "what runs the models; hugot is pure Go, and slow", "auto", model.ORT, model.Hugot)
	flags := cmd.Flags()
	flags.IntVar(&f.options.Threads, "threads", 0, "use at most `N` cores (default all); results do not depend on it")
	modelsFlag(cmd, &f.options.ModelsDir)
	flags.StringVar(&f.options.Runtime, "runtime", "", "the ONNX Runtime library `FILE` (default: beside the binary, or with the models)")
	flags.BoolVar(&f.options.Offline, "offline", false, "never download: a missing model is an error")
}

// resolve gives the options that the flags and a config ask for, with downloads shown on standard error.
func (f *scorerFlags) resolve(cmd *cobra.Command, c config.Config) (pipeline.Options, error) {
	options := f.options
	if options.Threads < 0 {
		return options, usagef("--threads %d: want a number of cores, or 0 for all", options.Threads)
	}
	if _, err := model.Engine(options.Engine); err != nil {
		return options, &UsageError{err}
	}
	options.Config, options.OnDownload = c.YAML(), showDownloads(cmd.ErrOrStderr())
	return options, nil
}

// scorer builds a Scorer, which the caller closes.
func (f *scorerFlags) scorer(cmd *cobra.Command, c config.Config) (*pipeline.Scorer, error) {
	options, err := f.resolve(cmd, c)
	if err != nil {
		return nil, err
	}
	return pipeline.New(options)
}

func modelsFlag(cmd *cobra.Command, into *string) {
	cmd.Flags().StringVar(into, "models", "", "keep the models in `DIR` (default: the user's cache folder)")
	_ = cmd.MarkFlagDirname("models")
}

// choiceFlag adds a flag that takes one of a few words, of which the first is its default.
func choiceFlag(cmd *cobra.Command, into *string, name, usage string, words ...string) {
	*into = words[0]
	cmd.Flags().Var(&choice{into, words}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

type choice struct {
	value *string
	words []string
}

func (c *choice) String() string { return *c.value }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("want one of %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}
