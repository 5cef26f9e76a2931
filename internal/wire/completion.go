package wire

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// completion is a whole response, or one chunk of a streamed one.
type completion struct {
	Choices []struct {
		Index          int
		Message, Delta *chatMessage
		FinishReason   string `json:"finish_reason"`
	}
}

type chatMessage struct {
	Content   any
	Refusal   string
	ToolCalls []json.RawMessage `json:"tool_calls"`
}

// toolCall is a call that comes in pieces, which share an index.
type toolCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// firstChoice is the first choice of a response, with its chunks joined.
type firstChoice struct {
	text      strings.Builder
	toolCalls []any
	// found is false for a response that is no completion. cut says that it met the limit on tokens.
	found, cut bool
}

func readChoice(response Response) *firstChoice {
	chunks := response.Events
	if chunks == nil {
		chunks = []json.RawMessage{response.Body}
	}
	choice := &firstChoice{}
	for _, chunk := range chunks {
		var c completion
		if json.Unmarshal(chunk, &c) != nil || len(c.Choices) == 0 || c.Choices[0].Index > 0 && response.Events != nil {
			continue
		}
		first := c.Choices[0]
		choice.cut = choice.cut || first.FinishReason == "length"
		if first.Delta != nil {
			choice.addPiece(first.Delta)
		} else if first.Message != nil {
			choice.setWhole(first.Message)
		}
	}
	return choice
}

func (c *firstChoice) setWhole(m *chatMessage) {
	c.text.Reset()
	c.text.WriteString(cmp.Or(textOf(m.Content), m.Refusal))
	c.found, c.toolCalls = true, nil
	for _, call := range m.ToolCalls {
		c.toolCalls = append(c.toolCalls, call)
	}
}

func (c *firstChoice) addPiece(m *chatMessage) {
	c.found = true
	c.text.WriteString(textOf(m.Content) + m.Refusal)
	for _, raw := range m.ToolCalls {
		var piece toolCall
		_ = json.Unmarshal(raw, &piece) // a field of another type is left empty
		i := slices.IndexFunc(c.toolCalls, func(known any) bool {
			call, ok := known.(*toolCall)
			return ok && call.Index == piece.Index && (piece.ID == "" || piece.ID == call.ID)
		})
		if i < 0 {
			c.toolCalls = append(c.toolCalls, &piece)
			continue
		}
		call := c.toolCalls[i].(*toolCall)
		call.Function.Name = cmp.Or(call.Function.Name, piece.Function.Name)
		call.Function.Arguments += piece.Function.Arguments
	}
}
