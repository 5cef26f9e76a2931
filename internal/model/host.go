// Package model runs the encoders. It is the only importer of hugot and of ONNX Runtime.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/tokenizer"
)

// The engines.
const (
	ORT   = "ort"
	Hugot = "hugot"
)

// Host loads encoders on one engine.
type Host struct {
	// Engine is ORT or Hugot; see Engine.
	Engine  string
	Threads int
	Store   fetch.Store
	// Runtime is the path of the ONNX Runtime library, if the user names one.
	Runtime string
}

// Engine resolves the user's choice of engine for this build.
func Engine(choice string) (string, error) {
	switch choice {
	case "", "auto":
		if hasORT {
			return ORT, nil
		}
		return Hugot, nil
	case ORT:
		if !hasORT {
			return "", errors.New("the ort engine needs a build with cgo; this build has only hugot")
		}
		return ORT, nil
	case Hugot:
		return Hugot, nil
	}
	return "", fmt.Errorf("unknown engine %q; want auto, ort or hugot", choice)
}

// Runs says whether the host's engine can run an encoder.
func (h Host) Runs(spec Spec) bool {
	return h.Engine == ORT || spec.Repo.Name == English.Repo.Name
}

// Variant says how an encoder is to differ from the published one. The zero value changes nothing.
type Variant struct {
	Adapter *Adapter
	// FirstTokenOnly lets the encoder return just the state that a classifier reads.
	FirstTokenOnly bool
}

// Load readies an encoder, and fetches what it needs.
func (h Host) Load(ctx context.Context, spec Spec, variant Variant) (*Encoder, error) {
	if !h.Runs(spec) {
		return nil, fmt.Errorf("the hugot engine cannot run %s; use a build with cgo and the ort engine", spec.Repo.Name)
	}
	repo := spec.Repo
	if h.Engine == Hugot {
		repo = fetch.EnglishExport
	}
	dir, err := h.Store.Model(ctx, repo)
	if err != nil {
		return nil, err
	}
	vocabulary := dir
	if spec.vocabulary != nil {
		if vocabulary, err = h.Store.Model(ctx, *spec.vocabulary); err != nil {
			return nil, err
		}
	}
	return h.assemble(vocabulary, spec.Limit, func() (engine, error) {
		if h.Engine == Hugot {
			return openHugot(ctx, dir, variant.Adapter)
		}
		return h.openORT(ctx, dir, spec, variant)
	})
}

// LoadExport readies a user's own embedding model on the hugot engine: a
// folder with a tokenizer.json and one standard ONNX export.
func (h Host) LoadExport(ctx context.Context, dir string) (*Encoder, error) {
	return h.assemble(dir, English.Limit, func() (engine, error) { return openHugot(ctx, dir, nil) })
}

func (h Host) assemble(vocabulary string, limit int, open func() (engine, error)) (*Encoder, error) {
	e := &Encoder{Limit: limit, threads: h.Threads}
	var group errgroup.Group
	group.Go(func() (err error) {
		e.Tokenizer, err = loadTokenizer(filepath.Join(vocabulary, fetch.Tokenizer))
		return err
	})
	group.Go(func() (err error) {
		e.engine, err = open()
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Tokenizer gives an encoder's tokenizer without loading the encoder.
func (h Host) Tokenizer(ctx context.Context, spec Spec) (*tokenizer.Tokenizer, error) {
	dir, err := h.Store.Model(ctx, *cmp.Or(spec.vocabulary, &spec.Repo))
	if err != nil {
		return nil, err
	}
	return loadTokenizer(filepath.Join(dir, fetch.Tokenizer))
}

// tokenizers lets the variants of an encoder share one, which can take 30 MB and a third of a second.
var tokenizers sync.Map

func loadTokenizer(path string) (*tokenizer.Tokenizer, error) {
	if known, ok := tokenizers.Load(path); ok {
		return known.(*tokenizer.Tokenizer), nil
	}
	t, err := tokenizer.Load(path)
	if err == nil {
		tokenizers.Store(path, t)
	}
	return t, err
}
