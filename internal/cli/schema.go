package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"dialogeval/internal/run/store"
)

func schemaCommand() *cobra.Command {
	var tables []string
	for _, table := range store.Tables {
		tables = append(tables, string(table))
	}
	var format string
	cmd := &cobra.Command{
		Use:       "schema [TABLE...]",
		Short:     "Print the Parquet schemas of a run",
		Long:      "Print the Parquet schemas of messages, sessions and findings. worst.parquet has that of messages.",
		ValidArgs: tables,
		Args:      cobra.OnlyValidArgs,
		RunE: func(cmd *cobra.Command, wanted []string) error {
			if len(wanted) == 0 {
				wanted = tables
			}
			for _, table := range wanted {
				text := store.Schema(store.Table(table)).String()
				if format == "spark" {
					text = store.SparkSchema(store.Table(table))
				}
				if _, err := fmt.Fprintln(cmd.OutOrStdout(), text); err != nil {
					return err
				}
			}
			return nil
		},
	}
	choiceFlag(cmd, &format, "format", "spark gives each table as one line of Spark SQL's DDL", "parquet", "spark")
	return cmd
}
