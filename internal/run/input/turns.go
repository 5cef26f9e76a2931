package input

import (
	"cmp"
	"errors"
	"slices"

	"dialogeval/pipeline/dialog"
)

// readTurn reads a record with an input and an output: a Langfuse trace, or a row with a question and its answer.
func (p *parser) readTurn(o object) ([]piece, error) {
	if p.skips(o) {
		return nil, nil
	}
	turn, err := p.header(o, p.id, kindTurn)
	if err == nil {
		err = p.readPlace(o, &turn)
	}
	if err != nil {
		return nil, err
	}
	turn.Trace = o.label("traceid", "id")
	if id := cmp.Or(o.label("traceid"), o.label(p.messageID...)); id != turn.Dialog.ID {
		turn.Source = id
	}
	if err := p.readExchange(o, &turn); errors.As(err, new(fileError)) || err != nil && turn.Trace == "" {
		return nil, err
	} else if err != nil {
		turn.Problem = err.Error()
	}
	return []piece{turn}, nil
}

func (p *parser) readExchange(o object, turn *piece) error {
	details := dialog.Message{Role: dialog.Bot}
	p.readDetails(o, &details)
	input, err := p.readPayload(o.get(p.question...), dialog.User)
	if err != nil {
		return err
	}
	output, err := p.readPayload(o.get(p.response...), dialog.Bot)
	if err != nil {
		return err
	}
	asked, answered, listed := input.messages, output.messages, input.listed
	// A graph's output is its whole state: the earlier messages, this input, and what it added.
	if last := lastIndex(answered, func(m dialog.Message) bool { return m.Role == dialog.User && m.Text != "" }); last >= 0 {
		asked, answered, listed = answered[:last+1], answered[last+1:], true
	}
	if n := len(asked); n > 0 && asked[n-1].Role == dialog.User && !listed {
		m := &asked[n-1]
		m.TargetLevel, m.Intent, m.IntentConfidence, m.ExpectedIntent = details.TargetLevel, details.Intent, details.IntentConfidence, details.ExpectedIntent
	}

	failure := cmp.Or(details.Error, output.failure)
	if n := len(asked); len(answered) == 0 && (failure != "" || n > 0 && asked[n-1].Role != dialog.Bot) {
		answered, failure = []dialog.Message{{Role: dialog.Bot}}, cmp.Or(failure, callFailure(o))
	}
	if n := len(answered); n > 0 {
		reply := &answered[n-1]
		reply.LatencyMS, reply.Error, reply.Feedback = cmp.Or(reply.LatencyMS, details.LatencyMS), cmp.Or(reply.Error, failure), details.Feedback
		p.addExtras(o, reply)
		answered = beforeReply(answered, p.evidenceOf(o))
	} else if len(asked) == 0 && p.platform == "" {
		return errors.New("the input and the output are both empty")
	} else {
		asked = beforeReply(asked, p.evidenceOf(o))
	}

	turn.Dialog.Tools = slices.Concat(turn.Dialog.Tools, input.tools, output.tools)
	turn.History = p.withSystem(o, slices.Concat(input.system, output.system))
	if listed {
		turn.History, turn.Dialog.Messages = append(turn.History, asked...), answered
	} else {
		turn.Dialog.Messages = slices.Concat(asked, answered)
	}
	return nil
}

func lastIndex[T any](list []T, match func(T) bool) int {
	for i, v := range slices.Backward(list) {
		if match(v) {
			return i
		}
	}
	return -1
}
