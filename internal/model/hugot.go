package model

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	_ "github.com/gomlx/gomlx/backends/simplego" // the pure-Go back end that hugot asks for by name
	"github.com/gomlx/gomlx/pkg/core/tensors"
	mlcontext "github.com/gomlx/gomlx/pkg/ml/context"
	"github.com/knights-analytics/hugot/backends"
	"github.com/knights-analytics/hugot/options"

	"dialogeval/internal/model/tensor"
)

// hugotEngine uses hugot below its pipelines, whose tokenizer never truncates and which hide the token states.
type hugotEngine struct {
	model *backends.Model
}

func openHugot(ctx context.Context, dir string, adapter *Adapter) (engine, error) {
	dir, err := filepath.Abs(dir) // hugot takes a path with a scheme for a URL
	if err != nil {
		return nil, err
	}
	settings := options.Defaults()
	settings.Backend = "GO"
	e := &hugotEngine{&backends.Model{Path: dir}}
	if err := backends.CreateModelBackend(ctx, e.model, settings); err != nil {
		return nil, fmt.Errorf("loading %s with hugot: %w", dir, err)
	}
	if adapter != nil {
		if err := e.merge(adapter); err != nil {
			return nil, errors.Join(err, e.close())
		}
	}
	return e, nil
}

// merge adapts the pinned export, whose matrices are transposed and numbered in the order of their use.
func (e *hugotEngine) merge(adapter *Adapter) error {
	names := []string{"attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense", "intermediate.dense", "output.dense"}
	var matrices []*mlcontext.Variable
	biases := map[string]*mlcontext.Variable{}
	for v := range e.model.GoMLXModel.Ctx.IterVariables() {
		if layer, isBias := strings.CutSuffix(v.Name(), ".bias"); isBias {
			biases[layer] = v
		} else if strings.Contains(v.Name(), "MatMul_") {
			matrices = append(matrices, v)
		}
	}
	if want := adapter.layers(English.shape.Layers) * len(names); len(matrices) != want {
		return fmt.Errorf("the export has %d matrices, and the adapter was trained with %d", len(matrices), want)
	}
	slices.SortFunc(matrices, func(a, b *mlcontext.Variable) int { return strings.Compare(a.Name(), b.Name()) })
	for i, matrix := range matrices {
		name := fmt.Sprintf("encoder.layer.%d.%s", i/len(names), names[i%len(names)])
		weight, weightErr := valuesOf(matrix)
		bias, biasErr := valuesOf(biases[name])
		if err := errors.Join(weightErr, biasErr); err != nil {
			return err
		}
		layer := adapter.adapt(name, tensor.Linear{Weight: tensor.Matrix{Rows: len(weight) / len(bias), Cols: len(bias), Data: weight}.Transposed(), Bias: bias})
		adapted := layer.Weight.Transposed()
		if err := errors.Join(
			matrix.SetValue(tensors.FromFlatDataAndDimensions(adapted.Data, adapted.Rows, adapted.Cols)),
			biases[name].SetValue(tensors.FromFlatDataAndDimensions(layer.Bias, len(layer.Bias))),
		); err != nil {
			return err
		}
	}
	return nil
}

func valuesOf(v *mlcontext.Variable) ([]float32, error) {
	value, err := v.Value()
	if err != nil {
		return nil, err
	}
	return tensors.CopyFlatData[float32](value)
}

// run takes the sequences one by one, since hugot's kernels depend on the batch's shape.
func (e *hugotEngine) run(ctx context.Context, batch [][]int32) (tensor.Matrix, error) {
	var states tensor.Matrix
	for _, sequence := range batch {
		rows, err := e.runOne(ctx, sequence)
		if err != nil {
			return states, fmt.Errorf("running %s with hugot: %w", e.model.Path, err)
		}
		states = tensor.Matrix{Rows: states.Rows + len(rows), Cols: len(rows[0]), Data: append(states.Data, slices.Concat(rows...)...)}
	}
	return states, nil
}

func (e *hugotEngine) runOne(ctx context.Context, sequence []int32) ([][]float32, error) {
	input := backends.TokenizedInput{TypeIDs: make([]uint32, len(sequence)), AttentionMask: slices.Repeat([]uint32{1}, len(sequence))}
	for _, id := range sequence {
		input.TokenIDs = append(input.TokenIDs, uint32(id))
	}
	batch := backends.NewBatch(1)
	batch.Input, batch.MaxSequenceLength = []backends.TokenizedInput{input}, len(sequence)
	if err := backends.CreateInputTensors(batch, e.model, "GO"); err != nil {
		return nil, err
	}
	defer func() { _ = batch.Destroy() }()
	// hugot leaves a cancelled batch running, so it is let finish before its tensors are freed.
	ctx = context.WithoutCancel(ctx)
	if err := backends.RunSessionOnBatch(ctx, batch, &backends.BasePipeline{Model: e.model, Runtime: "GO", SessionContext: ctx}); err != nil {
		return nil, err
	}
	states, ok := batch.OutputValues[0].([][][]float32)
	if !ok {
		return nil, errors.New("the first output is not a state for each token")
	}
	return states[0], nil
}

func (e *hugotEngine) close() error {
	e.model.GoMLXModel.Destroy()
	return nil
}
