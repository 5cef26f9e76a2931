package check

import (
	"slices"
	"strings"
	"sync"

	"dialogeval/internal/fault"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/taught"
	"dialogeval/pipeline/dialog"
)

// Measured says whether a built-in model of a family of faults reads a feature of this name.
// Checks share names, so one that another check still reads may be gone from this one.
func Measured(family, feature string) bool { return featuresRead()[[2]string{family, feature}] }

var featuresRead = sync.OnceValue(func() map[[2]string]bool {
	read := map[[2]string]bool{}
	for name, model := range fitted.BuiltIn().Models {
		family := fault.Family(strings.TrimPrefix(name, "verified "))
		if strings.HasPrefix(family, UntrueModel) {
			family = fault.Contradiction
		}
		for _, column := range model.Columns {
			read[[2]string{family, column}] = true
		}
		for _, term := range model.Linear {
			read[[2]string{family, term.Feature}] = true
		}
	}
	return read
})

// teach applies a team's lessons to the suspicions of the checks that run.
func (s *Suite) teach(r *Review, suspicions []suspicion, runs map[string]bool) []suspicion {
	if len(s.settings.Taught) == 0 && r.Observer == nil {
		return suspicions
	}
	seen := r.describe(suspicions)
	if r.Observer != nil {
		r.Observer(seen)
	}
	for i, suspected := range seen.Suspicions {
		suspicions[i].confidence = s.lessons.Confidence(seen.Encoder, suspected)
	}
	for _, again := range s.lessons.Recurrences(seen) {
		// The check's own suspicion, if it has one, knows the claim and the evidence.
		raised := suspicion{name: again.Family, claim: r.whole(again.Message)}
		for _, own := range suspicions {
			if own.claim.Message == again.Message && fault.Family(own.name) == again.Family && own.confidence > raised.confidence {
				raised = own
			}
		}
		if runs[raised.name] && !s.reports(raised) {
			raised.confidence, raised.reason, raised.proven = max(0.5, s.settings.Threshold(raised.name)), "taught", false
			suspicions = append(suspicions, raised)
		}
	}
	return suspicions
}

func (f *Facts) describe(suspicions []suspicion) taught.Dialog {
	d := taught.Dialog{ID: f.Dialog.ID, Encoder: f.encoder()}
	for i, reading := range f.Read.Messages {
		if reading != nil && reading.IsReply && len(reading.Turn) > 0 {
			d.Replies = append(d.Replies, taught.Reply{Message: i, Vector: reading.Meaning, Asked: f.Read.Messages[reading.Turn[0]].Meaning})
		}
	}
	runes := make([][]rune, len(f.Dialog.Messages))
	text := func(span dialog.Span) string {
		if runes[span.Message] == nil {
			runes[span.Message] = []rune(f.Dialog.Messages[span.Message].Text)
		}
		return string(runes[span.Message][span.Start:span.End])
	}
	for _, s := range suspicions {
		seen := taught.Suspicion{Fault: s.name, Message: s.claim.Message, Confidence: s.confidence, Features: s.features,
			Claim: text(s.claim), Sentence: text(f.sentenceAround(s.claim)), Vector: f.vectorOf(s.claim)}
		if s.proven {
			seen.Rule = s.reason
		}
		if len(s.evidence) > 0 {
			seen.Evidence = text(s.evidence[0])
		}
		d.Suspicions = append(d.Suspicions, seen)
	}
	return d
}

// sentenceAround gives the sentence in which a span begins, or the span itself where there is none.
func (f *Facts) sentenceAround(span dialog.Span) dialog.Span {
	for _, sentence := range slices.Backward(f.Texts[span.Message].Sentences) {
		if sentence.Start <= span.Start {
			return dialog.Span{Message: span.Message, Start: sentence.Start, End: sentence.End}
		}
	}
	return span
}

// vectorOf gives that of the sentence in which a part of a message begins, or else the message's.
func (f *Facts) vectorOf(span dialog.Span) []float32 {
	reading := f.Read.Messages[span.Message]
	if reading == nil {
		return nil
	}
	for _, sentence := range slices.Backward(f.Texts[span.Message].Sentences) {
		if vector := reading.Sentences[sentence.Start]; sentence.Start <= span.Start && vector != nil && span != f.whole(span.Message) {
			return vector
		}
	}
	return reading.Meaning
}
