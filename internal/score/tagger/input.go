package tagger

import (
	"slices"
	"strings"
	"unicode/utf8"

	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

const (
	// A message of more bytes, about ten pages, or a reply of more sentences, is read by its start and its end.
	messageBytes, mostSentences = 32 << 10, 256
	// A longer tool result or system prompt is left to the links, which bind its values exactly.
	recordRunes = 320
	// The first rows of a list tell what it is about. The rest can be most of a reply's tokens, and say nothing of its tone or its aim.
	rowsRead, longestRow = 3, 24
)

// Input is a message as the network takes it. The training examples are made of the same values.
type Input struct {
	// Parts are encoded apart: a bot's sentences, or any other message whole.
	Parts   []string   `json:"-"`
	Style   []float32  `json:"style"`
	Words   lang.Terms `json:"words"`
	Numbers lang.Terms `json:"numbers"`
	Denies  bool       `json:"denies"`
	// Text is what was read, and Cut is true when that leaves out the middle of the message.
	Text string `json:"-"`
	Cut  bool   `json:"-"`

	// starts are those of the sentences in Parts, in code points.
	starts []int
}

// Readable is the text of a message that the models read, or empty if they skip it.
func Readable(m dialog.Message) string {
	if m.Role != dialog.Tool && m.Role != dialog.System {
		return lang.Spoken(m.Text)
	}
	if len(m.Text) > 8*recordRunes {
		return ""
	}
	if flat := lang.Flatten(m.Text); utf8.RuneCountInString(flat) <= recordRunes {
		return flat
	}
	return ""
}

// Prepare gives the input for a message, or nil if the network skips it. Only a bot's message needs its text in normal form.
func Prepare(m dialog.Message, text lang.Text) *Input {
	said := Readable(m)
	if said == "" {
		return nil
	}
	in := &Input{}
	if (m.Role == dialog.Bot || m.Role == dialog.Agent) && len(text.Sentences) > 0 {
		in.takeSentences(text)
		said = in.Text
	} else {
		said = in.takeWhole(said)
	}
	tokens := lang.Tokens(in.Text)
	in.Style, in.Words, in.Denies = style(m.Role, said), lang.TermsOf(tokens), lang.Denies(tokens)
	for _, t := range tokens {
		if t.Class == lang.Digits || t.Class == lang.Code {
			in.Numbers = append(in.Numbers, t.Text)
		}
	}
	in.Numbers = lang.NewTerms(in.Numbers)
	return in
}

func (in *Input) takeWhole(said string) string {
	if in.Cut = len(said) > messageBytes; in.Cut {
		said = strings.ToValidUTF8(said[:messageBytes/2]+" "+said[len(said)-messageBytes/2:], "")
	}
	var lines []string
	for line := range strings.Lines(said) {
		lines = append(lines, lang.Plain(lang.Fold(line)))
	}
	if in.Text = strings.TrimSpace(strings.Join(lines, "\n")); in.Text == "" {
		in.Text = said // emoji alone
	}
	in.Parts = []string{in.Text}
	return said
}

// takeSentences leaves out the courtesies, so that a greeting or a closing question colours nothing.
func (in *Input) takeSentences(text lang.Text) {
	sentences := text.Core()
	if in.Cut = len(sentences) > mostSentences; in.Cut {
		sentences = slices.Concat(sentences[:mostSentences/2], sentences[len(sentences)-mostSentences/2:])
	}
	var all []string
	rows := 0
	for _, s := range sentences {
		all = append(all, text.Plain(s))
		if rows += count(isRow(s)); !isRow(s) || rows <= rowsRead {
			in.Parts, in.starts = append(in.Parts, all[len(all)-1]), append(in.starts, s.Start)
		}
	}
	in.Text = strings.Join(all, "\n")
}

// isRow finds a short item of a list or a table that has a label or a figure. A question is never one.
func isRow(s lang.Sentence) bool {
	return s.Item && len(s.Tokens) <= longestRow && !s.Asks() && slices.ContainsFunc(s.Tokens, func(t lang.Token) bool {
		return t.Text == ":" || t.Text == "|" || t.Class == lang.Digits
	})
}
