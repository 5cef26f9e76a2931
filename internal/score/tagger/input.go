package tagger

import (
	"strings"
	"unicode/utf8"

	"dialogeval/internal/model/tokenizer"
	"dialogeval/internal/text"
	"dialogeval/pipeline/dialog"
)

const (
	// A message is read in chunks of at most this many tokens, so that no part of a rant is lost.
	chunkTokens = 96
	// A message of more bytes, about ten pages, is read by its start and its end.
	messageBytes = 32 << 10
	// A longer tool result or system prompt is left to the rules, which bind its values exactly.
	recordRunes = 320
	// A clause ends at a sign, or after this many tokens where the writer used none.
	longestClause, shortestClause = 20, 3
)

// Input is a message as the network takes it. The training examples are made of the same values.
type Input struct {
	Chunks  []Chunk    `json:"chunks"`
	Style   []float32  `json:"style"`
	Words   text.Terms `json:"words"`
	Numbers text.Terms `json:"numbers"`
	Denies  bool       `json:"denies"`
	// Text is what was read, and Cut is true when that leaves out the middle of the message.
	Text string `json:"-"`
	Cut  bool   `json:"-"`
}

// Chunk is one sequence for the encoder.
type Chunk struct {
	IDs []int32 `json:"ids"`
	// ClauseEnds are the indexes after each clause. The first clause begins at 1, after the frame.
	ClauseEnds []int `json:"clause_ends"`
}

// Preparer turns messages into inputs for one encoder.
type Preparer struct {
	tokenizer  *tokenizer.Tokenizer
	clauseEnds map[int32]bool
}

// NewPreparer prepares for the encoder that uses t.
func NewPreparer(t *tokenizer.Tokenizer) *Preparer {
	p := &Preparer{t, map[int32]bool{}}
	// A bare ▁ is the space with which Chinese writers often end a clause.
	for sign := range strings.FieldsSeq(", . ! ? ; 。 ， ！ ？ ... !! !!! ?? ??? ?! ▁") {
		if id, ok := t.ID(sign); ok {
			p.clauseEnds[id] = true
		}
	}
	return p
}

var markup = strings.NewReplacer("**", "", "###", "")

// Readable is the text of a message that the models read, or empty if they skip it.
func Readable(m dialog.Message) string {
	if m.Role != dialog.Tool && m.Role != dialog.System {
		return strings.TrimSpace(markup.Replace(text.Spoken(m.Text)))
	}
	if len(m.Text) > 8*recordRunes {
		return ""
	}
	if flat := text.Flatten(m.Text); utf8.RuneCountInString(flat) <= recordRunes {
		return flat
	}
	return ""
}

// Prepare gives the input for a message, or nil if the network skips it.
func (p *Preparer) Prepare(m dialog.Message) *Input {
	s := Readable(m)
	if s == "" {
		return nil
	}
	in := &Input{Cut: len(s) > messageBytes}
	if in.Cut {
		s = strings.ToValidUTF8(s[:messageBytes/2]+" "+s[len(s)-messageBytes/2:], "")
	}
	in.Text, in.Style = s, style(m.Role, s)
	in.Words, in.Numbers = text.TermsOf(s)
	in.Denies = text.Denies(s)
	if m.Role == dialog.Bot || m.Role == dialog.Agent {
		s = withoutLaterRows(s)
	}
	for ids := p.tokenizer.Encode(s); len(ids) > 0 || len(in.Chunks) == 0; {
		chunk := p.firstChunk(ids)
		in.Chunks = append(in.Chunks, chunk)
		ids = ids[len(chunk.IDs)-2:]
	}
	return in
}

// firstChunk takes as many whole clauses as fit.
func (p *Preparer) firstChunk(ids []int32) Chunk {
	var ends []int
	taken := 0
	for i, id := range ids[:min(len(ids), chunkTokens)] {
		length, left := i+1-taken, len(ids)-i-1
		if left == 0 || left >= shortestClause && (length >= longestClause || length >= shortestClause && p.clauseEnds[id]) {
			taken = i + 1
			ends = append(ends, taken+1)
		}
	}
	if len(ends) == 0 {
		ends = []int{2} // a text of invisible characters has only the frame
	}
	return Chunk{p.tokenizer.Frame(ids[:taken]), ends}
}
