package check

import (
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

var reAsk = &check{name: fault.ReAsk, supports: knownLanguage, candidates: func(r reply) (candidates []Candidate) {
	tie := r.strongest(tagger.ReAsk, dialog.User)
	for _, q := range r.linked.Questions() {
		f, vector := r.addReaction(r.addActs(q.Features), r.TieShifts[tagger.ReAsk]), r.Sentences[q.Span.Start]
		f["tie"], f["tie_of_answer"] = tensor.Logit(tie.Ties[tagger.ReAsk]), r.linkTo(q.Given.Message).Ties[tagger.ReAsk]
		for _, l := range r.Links {
			switch earlier := r.Read.Messages[l.Message]; r.Dialog.Messages[l.Message].Role {
			case dialog.User:
				f.Raise("closest_user_message", cosine(vector, earlier.Meaning))
			case dialog.Bot:
				f.Raise("closest_earlier_question", cosine(vector, earlier.Meaning)*earlier.Tags[tagger.Ask])
			}
		}
		if f["answer_fit"]+f["asked_before"]+f["slot_in_call_from_user"] == 0 && tie.Message != none {
			q.Given = r.whole(tie.Message)
		}
		candidates = append(candidates, Candidate{
			Input: fitted.Input{Features: f, Words: q.Words, Vector: vector}, Claim: q.Span, Sentence: q.Span, Evidence: []dialog.Span{q.Given},
			Pair: func() nli.Pair { return r.questionPair(q.Text, q.Given.Message, tie.Message, r.Turn[0]) },
		})
	}
	return candidates
}}
