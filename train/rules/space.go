package main

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"dialogeval/embed"
	"dialogeval/internal/lang"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/score/rule"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// output gathers the file of weights. The first error sticks.
type output struct {
	views map[string]safetensors.TensorView
	err   error
}

func (o *output) add(name string, kind safetensors.DType, data any, shape ...uint64) {
	raw, encodeErr := binary.Append(nil, binary.LittleEndian, data)
	view, viewErr := safetensors.NewTensorView(kind, shape, raw)
	o.views[name], o.err = view, errors.Join(o.err, encodeErr, viewErr)
}

func (o *output) bytes() ([]byte, error) {
	content, err := safetensors.Serialize(o.views, nil)
	return content, errors.Join(o.err, err)
}

// space is one encoder with its whitening, and the texts that it has read.
type space struct {
	multilingual bool
	tagger       *tagger.Tagger
	whitening    tensor.Dense
	known        map[string]*tagger.Reading
	sentences    map[string]rule.Sentence
	err          error
}

// shrinkage is added to each direction's variance, in units of their mean, so that rare directions are not blown up.
const shrinkage = 2

// newSpace fits the whitening on ordinary service talk, and adds it to the output. The embedder lives as long as the command.
func newSpace(ctx context.Context, multilingual bool, ordinary []string, out *output) (*space, error) {
	network := weights.EnglishTagger
	if multilingual {
		network = weights.MultilingualTagger
	}
	embedder, err := embed.New(ctx, embed.Options{Multilingual: multilingual, Tuned: true})
	if err != nil {
		return nil, err
	}
	s := &space{multilingual: multilingual, tagger: tagger.New(embedder, network.Adapter().File, 0), known: map[string]*tagger.Reading{}, sentences: map[string]rule.Sentence{}}
	if s.read(ctx, ordinary); s.err != nil {
		return nil, s.err
	}
	var data []float64
	width := 0
	for _, text := range ordinary {
		if reading := s.known[text]; reading != nil {
			data, width = append(data, widened(reading.Meaning)...), len(reading.Meaning)
		}
	}
	if err := addWhitening(out, rule.Encoders[multilingual], mat.NewDense(len(data)/width, width, data)); err != nil {
		return nil, err
	}
	content, err := out.bytes()
	file, parseErr := tensor.Parse(content)
	if err = errors.Join(err, parseErr); err == nil {
		s.whitening = file.Dense(rule.Encoders[multilingual])
	}
	return s, err
}

func addWhitening(out *output, name string, vectors *mat.Dense) error {
	var components stat.PC
	if !components.PrincipalComponents(vectors, nil) {
		return errors.New("the vectors have no principal components")
	}
	var directions mat.Dense
	components.VectorsTo(&directions)
	variances := components.VarsTo(nil)
	width, floor := len(variances), shrinkage*stat.Mean(variances, nil)
	mean := make([]float64, width)
	for i := range mean {
		mean[i] = stat.Mean(mat.Col(nil, i, vectors), nil)
	}
	var rounded []int8
	var scales, biases []float32
	for i, variance := range variances {
		row := mat.Col(nil, i, &directions)
		floats.Scale(1/math.Sqrt(variance+floor), row)
		step := floats.Norm(row, math.Inf(1)) / 127
		for _, w := range row {
			rounded = append(rounded, int8(math.Round(w/step)))
		}
		scales, biases = append(scales, float32(step)), append(biases, float32(-floats.Dot(row, mean)))
	}
	out.add(name+".weight", safetensors.I8, rounded, uint64(width), uint64(width))
	out.add(name+".weight.scale", safetensors.F32, scales, uint64(width))
	out.add(name+".bias", safetensors.F32, biases, uint64(width))
	return nil
}

func (s *space) read(ctx context.Context, texts []string) {
	unread := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { _, known := s.known[text]; return known })
	for chunk := range slices.Chunk(unread, 512) {
		dialogs, normal := make([]dialog.Dialog, len(chunk)), make([][]lang.Text, len(chunk))
		for i, text := range chunk {
			dialogs[i], normal[i] = said(dialog.User, text), make([]lang.Text, 1)
		}
		read, err := s.tagger.Read(ctx, dialogs, normal)
		s.err = errors.Join(s.err, err)
		for i, d := range read {
			s.known[chunk[i]] = d.Messages[0]
		}
	}
}

// encode leaves out a text that has nothing to read.
func (s *space) encode(ctx context.Context, texts []string) (sentences []rule.Sentence) {
	s.read(ctx, texts)
	for _, text := range texts {
		if reading := s.known[text]; reading != nil {
			if s.sentences[text].Vector == nil {
				s.sentences[text] = rule.NewSentence(reading.Text, reading.Meaning, s.whitening)
			}
			sentences = append(sentences, s.sentences[text])
		}
	}
	return sentences
}

func (s *space) matcher(ctx context.Context, examples kind, onReplies bool) *rule.Matcher {
	return rule.NewMatcher(s.encode(ctx, examples.Like), s.encode(ctx, examples.Unlike), onReplies, s.multilingual)
}

// said is a dialog of one message.
func said(role dialog.Role, text string) dialog.Dialog {
	return dialog.Dialog{Messages: []dialog.Message{{Role: role, Text: text}}}
}

func widened(vector []float32) []float64 {
	wide := make([]float64, len(vector))
	for i, x := range vector {
		wide[i] = float64(x)
	}
	return wide
}
