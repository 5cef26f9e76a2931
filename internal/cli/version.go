package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"dialogeval/internal/config"
	"dialogeval/internal/model"
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/run/store"
)

// version is set by the release script.
var version string

// release names this build: by its release, or else by what Go recorded of its checkout.
func release() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the versions of the binary, its engines and its file formats",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			engines := "hugot (built without cgo)"
			if _, err := model.Engine(model.ORT); err == nil {
				engines = "ort (ONNX Runtime " + fetch.RuntimeVersion + "), hugot"
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "dialogeval %s\nbuilt with: %s, for %s/%s\nengines: %s\nrun format: %d\nconfig format: %d\n",
				release(), runtime.Version(), runtime.GOOS, runtime.GOARCH, engines, store.FormatVersion, config.Version)
			return err
		},
	}
}
