package tagger

import (
	"context"
	"sync/atomic"

	"dialogeval/internal/model"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/parallel"
	"dialogeval/pipeline/dialog"
)

// Reader is one encoder with its heads. It is safe for concurrent use.
type Reader struct {
	*model.Encoder
	preparer *Preparer
	heads    *heads
	threads  int
}

// Load readies the encoder of spec with the adapter that was trained for it.
func Load(ctx context.Context, host model.Host, spec model.Spec, adapter *model.Adapter) (*Reader, error) {
	encoder, err := host.Load(ctx, spec, model.Variant{Adapter: adapter})
	if err != nil {
		return nil, err
	}
	return &Reader{encoder, NewPreparer(encoder.Tokenizer), newHeads(adapter.File), host.Threads}, nil
}

// encoding is a message on its way through the encoder.
type encoding struct {
	input   *Input
	chunks  []pooled
	pending atomic.Int32
	message *message
}

// Read reads each dialog.
func (r *Reader) Read(ctx context.Context, dialogs []dialog.Dialog) ([]Dialog, error) {
	encodings := make([][]encoding, len(dialogs))
	err := parallel.For(ctx, r.threads, len(dialogs), func(d int) error {
		encodings[d] = make([]encoding, len(dialogs[d].Messages))
		for i, m := range dialogs[d].Messages {
			encodings[d][i].input = r.preparer.Prepare(m)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := r.encode(ctx, encodings); err != nil {
		return nil, err
	}
	read := make([]Dialog, len(dialogs))
	return read, parallel.For(ctx, r.threads, len(dialogs), func(d int) error {
		messages := make([]*message, len(encodings[d]))
		for i := range messages {
			if messages[i] = encodings[d][i].message; messages[i] != nil {
				messages[i].index, messages[i].role = i, dialogs[d].Messages[i].Role
			}
		}
		read[d] = r.heads.inContext(messages)
		return nil
	})
}

// encode runs all chunks as one set of batches. Whoever pools a message's last chunk applies its heads.
func (r *Reader) encode(ctx context.Context, encodings [][]encoding) error {
	type place struct {
		*encoding
		chunk int
	}
	var sequences [][]int32
	var places []place
	for d := range encodings {
		for i := range encodings[d] {
			e := &encodings[d][i]
			if e.input == nil {
				continue
			}
			e.chunks = make([]pooled, len(e.input.Chunks))
			e.pending.Store(int32(len(e.chunks)))
			for c, chunk := range e.input.Chunks {
				sequences, places = append(sequences, chunk.IDs), append(places, place{e, c})
			}
		}
	}
	return r.Run(ctx, sequences, func(i int, states tensor.Matrix) {
		p := places[i]
		p.chunks[p.chunk] = r.heads.pool(states, p.input.Chunks[p.chunk].ClauseEnds)
		if p.pending.Add(-1) == 0 {
			p.message, p.chunks = r.heads.alone(p.input, p.chunks), nil
		}
	})
}
