package rule

import (
	"context"
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/parallel"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// Model holds what train/rules fitted for one encoder.
type Model struct {
	Multilingual bool
	Whitening    tensor.Dense
	Weights      []float32
	// Screen is the logit of a user's whole message from which its sentences are worth encoding one by one.
	Screen float64
}

// Encoders names the two in the file of weights.
var Encoders = map[bool]string{false: "english", true: "multilingual"}

// BuiltIn gives the embedded model.
func BuiltIn(multilingual bool) Model {
	file := weights.Rules()
	return Model{multilingual, file.Dense(Encoders[multilingual]), file.Matrix("weights").Data, float64(file.Matrix("screen").Data[0])}
}

// Encode reads each text as a message of its own, by a user or a bot. One that has nothing to read gets no vector.
func (m Model) Encode(ctx context.Context, t *tagger.Tagger, role dialog.Role, texts []string) ([]Sentence, error) {
	dialogs, normal := make([]dialog.Dialog, len(texts)), make([][]lang.Text, len(texts))
	for i, text := range texts {
		dialogs[i].Messages, normal[i] = []dialog.Message{{Role: role, Text: text, Context: true}}, []lang.Text{lang.Read(text)}
	}
	read, err := t.Read(ctx, dialogs, normal)
	sentences := make([]Sentence, len(read))
	for i, d := range read {
		if reading := d.Messages[0]; reading != nil {
			sentences[i] = NewSentence(reading.Text, reading.Meaning, m.Whitening)
		}
	}
	return sentences, err
}

// byExample is a rule's examples, encoded.
type byExample struct {
	*Matcher
	// spansSentences and courteous say that some example has several sentences, or is only a courtesy.
	spansSentences, courteous bool
}

// encodeExamples gives nil for a rule with no example that the encoder reads: the English one knows no other language.
func (m Model) encodeExamples(ctx context.Context, t *tagger.Tagger, r *compiled) (*byExample, error) {
	unreadable := func(text string) bool { return !m.Multilingual && lang.Of(text) != lang.English }
	like, unlike := slices.DeleteFunc(slices.Clone(r.Like), unreadable), slices.DeleteFunc(slices.Clone(r.Unlike), unreadable)
	if len(like) == 0 {
		return nil, nil
	}
	e := &byExample{}
	for _, example := range like {
		core := lang.Read(example).Core()
		e.spansSentences, e.courteous = e.spansSentences || len(core) > 1, e.courteous || len(core) > 0 && core[0].Courtesy
	}
	// No sentence of a counter-example breaks the rule, whereas only one of an example need do so.
	for _, example := range unlike {
		if text := lang.Read(example); len(text.Core()) > 1 {
			for _, s := range text.Core() {
				unlike = append(unlike, text.Plain(s))
			}
		}
	}
	encoded, err := m.Encode(ctx, t, r.role, slices.Concat(like, unlike))
	if err != nil {
		return nil, err
	}
	blank := func(s Sentence) bool { return s.Vector == nil }
	positive, negative := slices.DeleteFunc(encoded[:len(like)], blank), slices.DeleteFunc(encoded[len(like):], blank)
	if len(positive) == 0 {
		return nil, nil
	}
	e.Matcher = NewMatcher(positive, negative, r.role == dialog.Bot, m.Multilingual)
	return e, nil
}

// passage is a part of a message to compare with the examples. Its vector is nil until it is encoded.
type passage struct {
	Sentence
	span dialog.Span
	// sentences counts those of a whole message, apart from its courtesies.
	sentences int
	// courtesy marks a sentence that the tagger leaves out as one.
	courtesy bool
}

// ScreenedSentences is the most sentences of a user's message in which its whole vector still shows each.
const ScreenedSentences = 4

// passages gives those of each message of each dialog. Most have their vectors from the tagger's reading.
func (f *Finder) passages(ctx context.Context, facts []*check.Facts) ([][][]passage, error) {
	all := make([][][]passage, len(facts))
	err := parallel.For(ctx, f.threads, len(facts), func(d int) error {
		for i := range facts[d].Dialog.Messages {
			all[d] = append(all[d], f.passagesOf(facts[d], i))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var unread []*passage
	var texts []string
	for _, ofMessage := range slices.Concat(all...) {
		for i := range ofMessage {
			if p := &ofMessage[i]; p.Vector == nil {
				unread, texts = append(unread, p), append(texts, p.Text)
			}
		}
	}
	encoded, err := f.model.Encode(ctx, f.tagger, dialog.User, texts)
	for i, s := range encoded {
		unread[i].Sentence = s
	}
	return all, err
}

func (f *Finder) passagesOf(facts *check.Facts, i int) (passages []passage) {
	m, reading, text := facts.Dialog.Messages[i], facts.Read.Messages[i], facts.Texts[i]
	rules := f.byRole[m.Role]
	if len(rules) == 0 || reading == nil || m.Context {
		return nil
	}
	core := text.Core()
	whole := passage{span: wholeOf(facts.Dialog, i), sentences: len(core)}
	if m.Role == dialog.User || slices.ContainsFunc(rules, func(e *byExample) bool { return e.spansSentences }) && len(core) > 1 {
		whole.Sentence = NewSentence(reading.Text, reading.Meaning, f.model.Whitening)
		passages = append(passages, whole)
	}
	if m.Role == dialog.User && len(text.Sentences) < 2 {
		return passages
	}
	courteous := slices.ContainsFunc(rules, func(e *byExample) bool { return e.courteous })
	for n, s := range text.Sentences {
		p := passage{Sentence: Sentence{Text: text.Plain(s)}, span: dialog.Span{Message: i, Start: s.Start, End: s.End}, courtesy: s.Courtesy && !core[0].Courtesy}
		meaning := reading.Sentences[s.Start]
		switch {
		case meaning != nil:
			p.Sentence = NewSentence(p.Text, meaning, f.model.Whitening)
		case p.courtesy && !courteous, !p.courtesy && m.Role == dialog.Bot, min(n, len(text.Sentences)-1-n) >= sentencesAtEachEnd:
			continue
		}
		passages = append(passages, p)
	}
	if m.Role == dialog.User && !slices.ContainsFunc(rules, func(e *byExample) bool { return f.opens(e, passages) }) {
		return passages[:1]
	}
	return passages
}

// sentencesAtEachEnd bounds what is encoded again of a very long message.
const sentencesAtEachEnd = 128

// opens says whether a rule looks at the sentences of a user's message, whose first passage is the whole of it.
func (f *Finder) opens(e *byExample, passages []passage) bool {
	if e.courteous || passages[0].sentences > ScreenedSentences {
		return true
	}
	whole := e.Compare(passages[0].Sentence)
	return whole.Logit(f.model.Weights) >= f.model.Screen
}

// surest finds the passage of a message that is most like the examples. What it looks at does not depend on the other rules.
func (f *Finder) surest(r *compiled, e *byExample, passages []passage) (best match) {
	if r.role == dialog.User && len(passages) > 1 && !f.opens(e, passages) {
		passages = passages[:1]
	}
	for _, p := range passages {
		if p.Vector == nil || p.courtesy && !e.courteous || p.sentences > 1 && r.role == dialog.Bot && !e.spansSentences {
			continue
		}
		c := e.Compare(p.Sentence)
		if confidence := c.Confidence(f.model.Weights); confidence > best.confidence {
			best = match{claim: p.span, evidence: p.span, confidence: confidence, reason: "example", slots: []string{"{example}", lang.Quote(c.Example.Text)}}
		}
	}
	return best
}
