package embed_test

import (
	"context"
	"fmt"
	"log"

	"dialogeval/embed"
)

func Example() {
	ctx := context.Background()
	embedder, err := embed.New(ctx, embed.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = embedder.Close() }()

	vectors, err := embedder.Embed(ctx, []string{"Where is my parcel?", "Has my package been delivered?", "I forgot my password."})
	if err != nil {
		log.Panic(err)
	}
	cosine := func(a, b []float32) (sum float32) {
		for i := range a {
			sum += a[i] * b[i]
		}
		return sum
	}
	fmt.Println(len(vectors[0]), cosine(vectors[0], vectors[1]) > 0.5, cosine(vectors[0], vectors[2]) > 0.5)
	// Output: 384 true false
}
