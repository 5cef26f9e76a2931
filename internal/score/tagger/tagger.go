// Package tagger runs the network that reads a dialog: a sentence encoder tuned
// on service talk, and small heads over its token states. Each message is
// encoded once, and its context is built from the results.
package tagger

import (
	"context"

	"dialogeval/embed"
	"dialogeval/internal/lang"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/parallel"
	"dialogeval/pipeline/dialog"
)

// Encoder is a tuned embed.Embedder, or a cache in front of one.
type Encoder interface {
	Encode(ctx context.Context, texts []string) ([]embed.Encoding, error)
}

// Tagger is one encoder with its heads. It is safe for concurrent use.
type Tagger struct {
	encoder Encoder
	heads   *heads
	threads int
}

// New joins an encoder and the heads that were trained with it.
func New(encoder Encoder, heads tensor.File, threads int) *Tagger {
	return &Tagger{encoder, newHeads(heads), threads}
}

// Read reads each dialog. The texts are its messages in normal form.
func (t *Tagger) Read(ctx context.Context, dialogs []dialog.Dialog, texts [][]lang.Text) ([]Dialog, error) {
	inputs := make([][]*Input, len(dialogs))
	err := parallel.For(ctx, t.threads, len(dialogs), func(d int) error {
		for i, m := range dialogs[d].Messages {
			inputs[d] = append(inputs[d], Prepare(m, texts[d][i]))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var parts []string
	places := map[string]int{}
	for _, ofDialog := range inputs {
		for _, in := range ofDialog {
			for i := 0; in != nil && i < len(in.Parts); i++ {
				if _, known := places[in.Parts[i]]; !known {
					places[in.Parts[i]], parts = len(parts), append(parts, in.Parts[i])
				}
			}
		}
	}
	encodings, err := t.encoder.Encode(ctx, parts)
	if err != nil {
		return nil, err
	}
	read := make([]Dialog, len(dialogs))
	return read, parallel.For(ctx, t.threads, len(dialogs), func(d int) error {
		messages := make([]*message, len(inputs[d]))
		for i, in := range inputs[d] {
			if in == nil {
				continue
			}
			own := make([]embed.Encoding, len(in.Parts))
			for n, part := range in.Parts {
				own[n] = encodings[places[part]]
			}
			messages[i] = t.heads.alone(in, own, dialogs[d].Messages[i])
			messages[i].index = i
		}
		read[d] = t.heads.inContext(messages)
		return nil
	})
}
