package cli

import (
	"github.com/spf13/cobra"

	"dialogeval/internal/report/page"
)

func langFlag(cmd *cobra.Command, into *string) {
	choiceFlag(cmd, into, "lang", "the language of the page and the fix list", page.Languages...)
}
