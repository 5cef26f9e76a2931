package classic

import (
	"context"
	"strings"

	"dialogeval/internal/model"
	"dialogeval/internal/model/tensor"
	"dialogeval/pipeline/dialog"
)

// Cosine is the classic recipe's coherence of one reply.
type Cosine struct {
	Value float64
	// Truncated is true when the encoder read only the start of the history or of the reply.
	Truncated bool
}

var prefixes = map[dialog.Role]string{dialog.User: "用户:", dialog.Bot: "客服:", dialog.Agent: "客服:"}

// historyBytes is more than the encoder reads, and stops a long dialog from costing quadratic time.
const historyBytes = 8 << 10

// Coherence compares each message for which isReply holds with the lines before it. It gives a value for every message of every dialog.
func Coherence(ctx context.Context, encoder *model.Encoder, dialogs []dialog.Dialog, isReply func(d, message int) bool) ([][]Cosine, error) {
	cosines := make([][]Cosine, len(dialogs))
	var texts []string
	var targets []*Cosine
	for d, each := range dialogs {
		cosines[d] = make([]Cosine, len(each.Messages))
		var history strings.Builder
		for i, m := range each.Messages {
			if isReply(d, i) {
				texts, targets = append(texts, strings.TrimSpace(history.String()), m.Text), append(targets, &cosines[d][i])
			}
			if prefix, speaks := prefixes[m.Role]; speaks && m.Text != "" && history.Len() < historyBytes {
				history.WriteString(prefix + m.Text + "\n")
			}
		}
	}
	vectors, truncated, err := encoder.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	for i, target := range targets {
		*target = Cosine{float64(tensor.Dot(vectors[2*i], vectors[2*i+1])), truncated[2*i] || truncated[2*i+1]}
	}
	return cosines, nil
}
