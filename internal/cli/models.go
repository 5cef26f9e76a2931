package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"dialogeval/internal/model"
	"dialogeval/internal/model/fetch"
)

// runtimeName stands for the ONNX Runtime library in the list of models.
const runtimeName = "onnxruntime"

func modelsCommand() *cobra.Command {
	var store fetch.Store
	cmd := &cobra.Command{
		Use:   "models",
		Short: "List the models, and whether each is on disk and whole",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return listModels(cmd, store) },
	}
	modelsFlag(cmd, &store.Dir)
	list := &cobra.Command{Use: "list", Short: cmd.Short, Args: cmd.Args, RunE: cmd.RunE}
	modelsFlag(list, &store.Dir)
	cmd.AddCommand(list, fetchCommand())
	return cmd
}

func listModels(cmd *cobra.Command, store fetch.Store) error {
	root, err := store.Root()
	if err != nil {
		return err
	}
	store.Offline = true
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "NAME\tREVISION\tSIZE\tSTATUS\tUSED FOR")
	for _, repo := range fetch.Repos {
		var size int64
		for _, file := range repo.Files {
			size += file.Size
		}
		_, err := store.Model(cmd.Context(), repo)
		_, _ = fmt.Fprintf(table, "%s\t%.7s\t%d MB\t%s\t%s\n", repo.Name, repo.Revision, size/1e6, modelStatus(err), repo.Use)
	}
	_, err = store.Runtime(cmd.Context())
	_, _ = fmt.Fprintf(table, "%s\t%s\t\t%s\tthe ort engine\n\nFolder: %s\n", runtimeName, fetch.RuntimeVersion, modelStatus(err), root)
	return table.Flush()
}

func modelStatus(err error) string {
	switch {
	case err == nil:
		return "on disk"
	case errors.Is(err, fetch.ErrDamaged):
		return "damaged"
	}
	return "missing"
}

func fetchCommand() *cobra.Command {
	var store fetch.Store
	var engine string
	names := []string{runtimeName}
	for _, repo := range fetch.Repos {
		names = append(names, repo.Name)
	}
	cmd := &cobra.Command{
		Use:   "fetch [NAME...]",
		Short: "Download the models ahead of time, for use offline",
		Long: `Download the named models, or else all that the engine uses, and print where each lies.
Names: ` + strings.Join(names, ", "),
		Example:   "  dialogeval models fetch --models ./models",
		ValidArgs: names,
		Args:      cobra.OnlyValidArgs,
		RunE: func(cmd *cobra.Command, wanted []string) error {
			engine, err := model.Engine(engine)
			if err != nil {
				return &UsageError{err}
			}
			if len(wanted) == 0 {
				wanted = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
					return (name == fetch.EnglishExport.Name) != (engine == model.Hugot)
				})
			}
			store.OnDownload = showDownloads(cmd.ErrOrStderr())
			for _, name := range wanted {
				path, err := fetchOne(cmd, store, name)
				if err != nil {
					return err
				}
				if _, err := fmt.Fprintln(cmd.OutOrStdout(), path); err != nil {
					return err
				}
			}
			return nil
		},
	}
	modelsFlag(cmd, &store.Dir)
	choiceFlag(cmd, &engine, "engine", "the engine whose models are wanted", "auto", model.ORT, model.Hugot)
	return cmd
}

func fetchOne(cmd *cobra.Command, store fetch.Store, name string) (path string, err error) {
	if i := slices.IndexFunc(fetch.Repos, func(repo fetch.Repo) bool { return repo.Name == name }); i >= 0 {
		return store.Model(cmd.Context(), fetch.Repos[i])
	}
	return store.Runtime(cmd.Context())
}
