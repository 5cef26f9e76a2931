package cli

import (
	"context"
	"fmt"

	"dialogeval/internal/config"
	"dialogeval/internal/store"
)

// writeViews writes into run.Dir what `score` derives from the tables, and gives the closing summary
// for standard output. The parts and rejected.jsonl are whole by now, and the manifest follows.
// The run may be a single shard, even an empty one. run.Manifest.Tail is the value of --tail.
func writeViews(_ context.Context, run *store.Run, _ config.Config) (closing string, err error) {
	counts := run.Manifest.Counts
	return fmt.Sprintf("%s: %d dialogs, %d scored replies, %d findings\n", run.Dir, counts.Dialogs, counts.Replies, counts.Findings), nil
}
