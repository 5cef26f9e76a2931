package wire

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// Run gives input, as a line of JSON, to a shell command, and returns what that prints.
// An exit code other than 0 is an *exec.ExitError.
func Run(ctx context.Context, command string, input any) ([]byte, error) {
	line, err := json.Marshal(input)
	if err != nil {
		return nil, err
	}
	cmd := shell(ctx, command)
	cmd.Stdin = bytes.NewReader(append(line, '\n'))
	cmd.WaitDelay = time.Second // a child of the command may keep its pipes open
	output, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, fmt.Errorf("%w: %s", err, excerpt(string(exit.Stderr)))
	}
	return output, err
}
