//go:build cgo

package model

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/graph"
	"dialogeval/internal/model/tensor"
)

const hasORT = true

// A process can load the runtime once, and keeps it until it exits.
var runtimeLoading sync.Mutex

func (h Host) startRuntime(ctx context.Context) error {
	runtimeLoading.Lock()
	defer runtimeLoading.Unlock()
	if ort.IsInitialized() {
		return nil
	}
	library, err := h.runtimeLibrary(ctx)
	if err != nil {
		return err
	}
	// Official builds store a device id and send telemetry as they load, before the API can stop them.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(library)
	if err := ort.InitializeEnvironment(ort.WithLogLevelError()); err != nil {
		return fmt.Errorf("loading ONNX Runtime (1.26 or later) from %s: %w", library, err)
	}
	return ort.DisableTelemetry()
}

func (h Host) runtimeLibrary(ctx context.Context) (string, error) {
	if h.Runtime != "" {
		return h.Runtime, fetch.CheckOwnRuntime(h.Runtime)
	}
	return h.Store.Runtime(ctx)
}

type ortEngine struct {
	embeddings
	session        *ort.DynamicAdvancedSession
	firstTokenOnly bool
}

func (h Host) openORT(ctx context.Context, dir string, spec Spec, variant Variant) (engine, error) {
	if err := h.startRuntime(ctx); err != nil {
		return nil, err
	}
	e := &ortEngine{firstTokenOnly: variant.FirstTokenOnly}
	var content []byte
	err := readCheckpoint(dir, spec, func(c *checkpoint) { e.embeddings, content = c.embeddings(), c.graph(dir, variant) })
	if err != nil {
		return nil, err
	}
	if e.file, err = os.Open(filepath.Join(dir, fetch.Weights)); err != nil {
		return nil, err
	}
	if e.session, err = newSession(content); err != nil {
		return nil, errors.Join(fmt.Errorf("ONNX Runtime cannot run %s: %w", spec.Repo.Name, err), e.file.Close())
	}
	return e, nil
}

func newSession(content []byte) (*ort.DynamicAdvancedSession, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer func() { _ = options.Destroy() }()
	if err := errors.Join(
		// Each batch runs on one thread and batches run side by side, so the thread count changes no sum.
		options.SetIntraOpNumThreads(1), options.SetInterOpNumThreads(1),
		// The graph is fused already, and a memory plan for each shape would grow with the input.
		options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll), options.SetMemPattern(false),
	); err != nil {
		return nil, err
	}
	return ort.NewDynamicAdvancedSessionWithONNXData(content, []string{graph.Input}, []string{graph.Output}, options)
}

func (e *ortEngine) run(_ context.Context, batch [][]int32) (tensor.Matrix, error) {
	size, length, hidden := int64(len(batch)), int64(len(batch[0])), int64(e.places.Cols)
	embedded, err := e.embed(batch)
	if err != nil {
		return tensor.Matrix{}, err
	}
	input, err := ort.NewTensor(ort.NewShape(size, length, hidden), embedded)
	if err != nil {
		return tensor.Matrix{}, err
	}
	defer func() { _ = input.Destroy() }()
	if e.firstTokenOnly {
		length = 1
	}
	output, err := ort.NewEmptyTensor[float32](ort.NewShape(size, length, hidden))
	if err != nil {
		return tensor.Matrix{}, err
	}
	defer func() { _ = output.Destroy() }()
	err = e.session.Run([]ort.Value{input}, []ort.Value{output})
	return tensor.Matrix{Rows: int(size * length), Cols: int(hidden), Data: output.GetData()}, err
}

func (e *ortEngine) close() error {
	return errors.Join(e.session.Destroy(), e.file.Close())
}
