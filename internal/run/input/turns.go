package input

import (
	"errors"
	"slices"

	"dialogeval/pipeline/dialog"
)

// readTurn reads a record with an input and an output: a Langfuse trace, or a row with a question and its answer.
func (p *parser) readTurn(o object) ([]piece, error) {
	turn, err := p.header(o, p.id, kindTurn)
	if err == nil {
		err = p.readPlace(o, &turn)
	}
	if err != nil {
		return nil, err
	}
	if id := o.label("traceid", "id"); id != turn.Dialog.ID {
		turn.Source = id
	}
	var details dialog.Message
	if err := p.readDetails(o, &details); err != nil {
		return nil, err
	}
	asked, listed, err := p.readPayload(o.get(p.question...), dialog.User)
	if err != nil {
		return nil, err
	}
	answered, _, err := p.readPayload(o.get(p.response...), dialog.Bot)
	if err != nil {
		return nil, err
	}
	if len(answered) == 0 && details.Error != "" {
		answered = []dialog.Message{{Role: dialog.Bot}}
	}
	if len(asked)+len(answered) == 0 {
		return nil, errors.New("the input and the output are both empty")
	}

	if n := len(asked); n > 0 && asked[n-1].Role == dialog.User && !listed {
		m := &asked[n-1]
		m.TargetLevel, m.Intent, m.IntentConfidence, m.ExpectedIntent = details.TargetLevel, details.Intent, details.IntentConfidence, details.ExpectedIntent
	}
	if n := len(answered); n > 0 && answered[n-1].LatencyMS == nil && answered[n-1].Error == "" {
		answered[n-1].LatencyMS, answered[n-1].Error = details.LatencyMS, details.Error
	}
	// A graph's output is its whole state: the earlier messages, this input, and what it added.
	if last := lastIndex(answered, func(m dialog.Message) bool { return m.Role == dialog.User && m.Text != "" }); last >= 0 {
		asked, answered, listed = answered[:last+1], answered[last+1:], true
	}
	if listed {
		turn.History, turn.Dialog.Messages = asked, answered
	} else {
		turn.Dialog.Messages = slices.Concat(asked, answered)
	}
	return []piece{turn}, nil
}

// readTrace reads Langfuse's download of one trace. Its observations only repeat parts of the input and output.
func (p *parser) readTrace(o object) ([]piece, error) { return p.readTurn(o.object("trace")) }

func lastIndex[T any](list []T, match func(T) bool) int {
	for i, v := range slices.Backward(list) {
		if match(v) {
			return i
		}
	}
	return -1
}
