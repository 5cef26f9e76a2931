package lang

import (
	"slices"
	"strings"
)

// Text is a message in its normal form.
type Text struct {
	// Runes are those of Fold.
	Runes     []rune
	Sentences []Sentence
}

// Sentence is a sentence or a line, without its bullet or its number in a list.
type Sentence struct {
	Tokens []Token
	// Start and End are in code points.
	Start, End int
	// Line counts from 0, and Paragraph rises after each empty line.
	Line, Paragraph int
	// Indent is that of the line. Item is set on the lines of a list or a table, and Numbered if they count.
	Indent         int
	Item, Numbered bool
	// Heading is the index of the sentence under which an item is listed, or -1.
	Heading int
	// Courtesy marks a greeting, a thanks or a closing question, which says nothing of the matter.
	Courtesy bool
}

// Read folds s and cuts it into sentences. A courtesy is always a sentence of its own.
func Read(s string) Text {
	t := Text{Runes: Fold(s)}
	tokens := tokensOf(t.Runes)
	var layout Sentence
	var open []int // the last sentence of each line that a later item may be listed under
	for from, to := 0, 0; from < len(tokens); from = to + 1 {
		for to = from; to < len(tokens) && tokens[to].Text != "\n"; {
			to++
		}
		if to == from {
			layout.Paragraph++
			continue
		}
		line := tokens[from:to]
		layout.Indent = 0
		for at := line[0].Start - 1; at >= 0 && t.Runes[at] != '\n'; at-- {
			if t.Runes[at] != blank {
				layout.Indent++
			}
		}
		bullet := bulletLength(line)
		layout.Item, layout.Numbered = bullet > 0, bullet > 1
		for len(open) > 0 && !t.Sentences[open[len(open)-1]].heads(layout) {
			open = open[:len(open)-1]
		}
		if layout.Heading = -1; len(open) > 0 {
			layout.Heading = open[len(open)-1]
		}
		first := len(t.Sentences)
		for _, sentence := range split(line[bullet:]) {
			t.add(layout, sentence)
		}
		if len(t.Sentences) > first && len(open) < deepestList {
			open = append(open, len(t.Sentences)-1)
		}
		layout.Line++
	}
	return t
}

const deepestList = 6

// heads says whether a later line is listed under s.
func (s Sentence) heads(later Sentence) bool {
	if !s.Item {
		return later.Item || later.Paragraph == s.Paragraph && s.Tokens[len(s.Tokens)-1].Text == ":"
	}
	return later.Indent > s.Indent || s.Numbered && !later.Numbered && later.Paragraph == s.Paragraph
}

func bulletLength(line []Token) int {
	switch {
	case len(line) > 2 && line[0].Class == Digits && len(line[0].Text) <= 2 && slices.Contains([]string{".", ")", "、"}, line[1].Text):
		return 2
	case len(line) > 1 && slices.Contains([]string{"-", "*", "•", "·", "|"}, line[0].Text) && (line[0].Text != "-" || line[1].Start > line[0].End):
		return 1
	}
	return 0
}

var abbreviations = Words("text", "abbreviations")

// requestOpeners begin a new sentence in Chinese, where a comma may part a statement from a question.
var requestOpeners = Words("text", "request-openers")

// A sentence ends at its next comma after longSentence Chinese characters, and anywhere after longestSentence tokens.
const longSentence, longestSentence = 36, 160

func split(line []Token) (sentences [][]Token) {
	from, han := 0, 0
	for i, t := range line {
		if t.Class == Han {
			han++
		}
		if i+1 == len(line) || endsSentence(line[from:], i-from, han) {
			sentences, from, han = append(sentences, line[from:i+1]), i+1, 0
		}
	}
	return sentences
}

// endsSentence looks at token i, which has another after it.
func endsSentence(tokens []Token, i, han int) bool {
	t, next := tokens[i], tokens[i+1]
	if i+1 >= longestSentence {
		return true
	}
	if slices.Contains([]string{".", "。", "!", "?", "~", ")"}, next.Text) || next.Text == `"` && next.Start == t.End {
		return false
	}
	switch t.Text {
	case "。", "!", "?", ";":
		return true
	case "~":
		return han > 0 && next.Class != Digits
	case `"`, ")":
		return i > 0 && slices.Contains([]string{".", "。", "!", "?"}, tokens[i-1].Text) && next.Start > t.End && next.Capital
	case ",":
		opener, _ := requestOpeners().At(tokens, i+1)
		return han >= longSentence || han > 0 && opener != ""
	case ".":
		shortened := i > 0 && abbreviations().Has(tokens[i-1].Text) && (tokens[i-1].Text != "no" || next.Class == Digits) && (tokens[i-1].Text != "m" || !next.Capital || Weekdays().Has(next.Text))
		return !shortened && (next.Start > t.End || next.Class == Han)
	}
	return false
}

// Asks says whether the sentence ends as a question does.
func (s Sentence) Asks() bool {
	for _, t := range slices.Backward(s.Tokens) {
		if t.Text == "?" || t.Class != Mark {
			return t.Text == "?" || questionEnds().Has(t.Text)
		}
	}
	return false
}

// Weekdays are named by their numbers, from Monday.
var Weekdays = Words("values", "weekdays")

var questionEnds = Words("text", "question-ends")

// Plain spells a sentence of t.
func (t Text) Plain(s Sentence) string { return Plain(t.Runes[s.Start:s.End]) }

// Core gives the sentences that are no courtesy, or all if there are only those.
func (t Text) Core() []Sentence {
	if core := slices.DeleteFunc(slices.Clone(t.Sentences), func(s Sentence) bool { return s.Courtesy }); len(core) > 0 {
		return core
	}
	return t.Sentences
}

// Gist spells the core of t.
func (t Text) Gist() string {
	var parts []string
	for _, s := range t.Core() {
		parts = append(parts, t.Plain(s))
	}
	return strings.Join(parts, " ")
}
