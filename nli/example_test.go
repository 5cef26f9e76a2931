//go:build cgo

package nli_test

import (
	"context"
	"fmt"
	"log"

	"dialogeval/nli"
)

func contradictions(options nli.Options, pairs ...nli.Pair) {
	ctx := context.Background()
	classifier, err := nli.New(ctx, options)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = classifier.Close() }()

	results, err := classifier.Classify(ctx, pairs)
	if err != nil {
		log.Panic(err)
	}
	for _, p := range results {
		fmt.Println(p.Contradiction > 0.5)
	}
}

func Example() {
	contradictions(nli.Options{},
		nli.Pair{Premise: "Your order shipped this morning.", Hypothesis: "Your order has not shipped yet."},
		nli.Pair{Premise: "Your order shipped this morning.", Hypothesis: "Your order is on its way."})
	// Output:
	// true
	// false
}

func Example_chinese() {
	contradictions(nli.Options{Multilingual: true},
		nli.Pair{Premise: "这件商品可以退货。", Hypothesis: "这件商品不能退货。"},
		nli.Pair{Premise: "这件商品可以退货。", Hypothesis: "这件商品支持退货。"})
	// Output:
	// true
	// false
}
