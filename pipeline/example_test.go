//go:build cgo

package pipeline_test

import (
	"context"
	"fmt"
	"log"

	"dialogeval/pipeline"
	"dialogeval/pipeline/dialog"
)

func Example() {
	scorer, err := pipeline.New(pipeline.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = scorer.Close() }()

	results, err := scorer.Score(context.Background(), []dialog.Dialog{{Messages: []dialog.Message{
		{Role: dialog.User, Text: "My order number is 88213. When will it arrive?"},
		{Role: dialog.Bot, Text: "What is your order number?"},
	}}})
	if err != nil {
		log.Panic(err)
	}
	for _, f := range results[0].Findings {
		fmt.Printf("message %d: %s, see message %d\n", f.Message, f.Name, f.Evidence[0].Message)
	}
	// Output: message 1: re-ask, see message 0
}
