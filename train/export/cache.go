package main

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"dialogeval/embed"
	"dialogeval/internal/atomicfile"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/score/tagger"
)

// A cache keeps a network's outputs between exports, in a file named for its weights.
type cache[K comparable, V any] struct {
	path    string
	compute func(context.Context, []K) ([]V, error)
	known   map[K]V
	grown   bool
}

func openCache[K comparable, V any](work string, network weights.Tuned, compute func(context.Context, []K) ([]V, error)) (*cache[K, V], error) {
	c := &cache[K, V]{path: filepath.Join(work, network.Name+"-"+network.Adapter().Hash[:8]+".cache"), compute: compute, known: map[K]V{}}
	file, err := os.Open(c.path)
	if errors.Is(err, os.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return nil, err
	}
	return c, errors.Join(gob.NewDecoder(bufio.NewReader(file)).Decode(&c.known), file.Close())
}

func (c *cache[K, V]) Encode(ctx context.Context, keys []K) ([]V, error) {
	missing := slices.DeleteFunc(slices.Clone(keys), func(key K) bool { _, known := c.known[key]; return known })
	computed, err := c.compute(ctx, missing)
	if err != nil {
		return nil, err
	}
	for i, key := range missing {
		c.known[key], c.grown = computed[i], true
	}
	values := make([]V, len(keys))
	for i, key := range keys {
		values[i] = c.known[key]
	}
	return values, nil
}

func (c *cache[K, V]) save() error {
	if !c.grown {
		return nil
	}
	return atomicfile.Write(c.path, func(w io.Writer) error { return gob.NewEncoder(w).Encode(c.known) })
}

// eachTagger calls use with the English tagger, and then with the multilingual one.
func eachTagger(ctx context.Context, work string, use func(t *tagger.Tagger, english bool) error) error {
	for i, network := range []weights.Tuned{weights.EnglishTagger, weights.MultilingualTagger} {
		embedder, err := embed.New(ctx, embed.Options{Multilingual: i > 0, Tuned: true})
		if err != nil {
			return err
		}
		cached, err := openCache(work, network, embedder.Encode)
		if err != nil {
			return err
		}
		if err := errors.Join(use(tagger.New(cached, network.Adapter().File, 0), i == 0), cached.save(), embedder.Close()); err != nil {
			return err
		}
	}
	return nil
}
