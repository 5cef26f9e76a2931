// Command rules fits the constants by which sentences are matched with a team's examples, and measures the result.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"path/filepath"
)

func main() {
	written := flag.String("written", "train/data", "folder of the model-written text")
	public := flag.String("public", "", "folders of the public sets' train splits, joined as in PATH")
	flag.Parse()
	from, ctx := &sources{written: *written, public: filepath.SplitList(*public)}, context.Background()
	err := errors.New("usage: rules -public FOLDERS fit FILE | intents | replies")
	switch step := flag.Arg(0); {
	case step == "fit" && flag.NArg() == 2:
		err = fit(ctx, from, flag.Arg(1))
	case step == "intents":
		err = measureIntents(ctx, from)
	case step == "replies":
		err = measureReplies(ctx, from)
	}
	if err != nil {
		log.Fatal(err)
	}
}
