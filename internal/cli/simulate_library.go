package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"dialogeval/internal/simulate/cases"
)

func libraryCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "library DIR",
		Short: "Copy the built-in cases into a folder, to edit them",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := cases.Export(args[0])
			if errors.Is(err, fs.ErrExist) {
				return &UsageError{err}
			} else if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(paths, "\n"))
			return err
		},
	}
}

type variantsFlags struct {
	voiceFlags
	count int
}

func variantsCommand() *cobra.Command {
	var f variantsFlags
	cmd := &cobra.Command{
		Use:   "variants DIR --voice URL",
		Short: "Have a language model add cases with other products and channels to a library",
		Args:  cobra.MatchAll(cobra.ExactArgs(1), f.check),
		RunE:  f.run,
	}
	cmd.Flags().IntVar(&f.count, "count", 2, "ask for `N` variants of each case")
	f.add(cmd)
	return cmd
}

func (f *variantsFlags) check(_ *cobra.Command, args []string) error {
	switch info, err := os.Stat(args[0]); {
	case f.voice == builtinVoice:
		return errors.New("name an OpenAI-compatible server with --voice")
	case f.count < 1:
		return errors.New("--count must be 1 or more")
	case err != nil || !info.IsDir():
		return fmt.Errorf("%s is not a folder of cases; `dialogeval simulate library DIR` starts one", args[0])
	}
	return nil
}

func (f *variantsFlags) run(cmd *cobra.Command, args []string) error {
	c, err := f.config.load()
	if err != nil {
		return err
	}
	library, err := cases.Load(args[0])
	if err != nil {
		return err
	}
	model, err := f.open(c.Simulate.Voice)
	if err != nil {
		return err
	}
	defer model.Close()
	variants, missed, failure := model.Variants(cmd.Context(), library, f.count, rand.New(rand.NewPCG(f.seed, uint64(len(library)))))
	switch {
	case len(variants) > 0:
	case failure != nil:
		return failure
	case missed > 0:
		return errors.New("the model named no usable product and channel")
	default:
		return usagef("%s has no case with steps and a product", args[0])
	}
	path, err := cases.SaveVariants(args[0], variants)
	if err == nil {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %d variants; %d more were asked for and unusable\n", path, len(variants), missed)
	}
	return errors.Join(failure, err)
}
