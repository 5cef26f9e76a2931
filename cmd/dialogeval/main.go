// Command dialogeval scores the logs of customer-service bots, offline.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"dialogeval/internal/cli"
	"dialogeval/internal/config"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop; a second one ends the process at once.
	context.AfterFunc(ctx, stop)

	err := cli.Execute(ctx, os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "dialogeval:", cli.Describe(err))
	}
	os.Exit(exitCode(ctx, err))
}

func exitCode(ctx context.Context, err error) int {
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return 130
	case errors.Is(err, cli.ErrCheckFailed):
		return 3
	case errors.As(err, new(*cli.UsageError)), errors.As(err, new(*config.Error)):
		return 2
	}
	return 1
}
