package check

import (
	"slices"

	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

var offTopic = &check{name: fault.OffTopic, supports: anyDialog, candidates: func(r reply) []Candidate {
	// A reply that makes a call is at work, and the answer is still to come.
	if len(r.Dialog.Messages[r.linked.Index].ToolCalls) > 0 {
		return nil
	}
	f, words := r.linked.Topic()
	r.addReaction(r.addActs(f), r.JudgementShifts[tagger.OffTopic])
	for _, l := range r.Links {
		switch role := r.Dialog.Messages[l.Message].Role; {
		case slices.Contains(r.Turn, l.Message):
			f.Raise("closest_in_turn", l.Similarity)
		case role == dialog.User:
			f.Raise("closest_earlier_turn", l.Similarity)
		case role == dialog.Bot:
			f.Raise("closest_reply", l.Similarity)
			f.Raise("turn_to_earlier_reply", cosine(r.Read.Messages[r.Turn[0]].Meaning, r.Read.Messages[l.Message].Meaning))
		case l.Message > r.Turn[0]:
			f.Raise("closest_result", l.Similarity)
		}
	}
	f["earlier_turn_lead"], f["last_reply_similarity"] = f["closest_earlier_turn"]-f["closest_in_turn"], r.linkTo(r.LastBot).Similarity
	for _, vector := range r.Sentences {
		f.Raise("closest_sentence", cosine(vector, r.Read.Messages[r.Turn[0]].Meaning))
	}
	c := r.candidate(f, r.Turn[0])
	c.Pair = r.turnPair
	c.Words, c.Vector = words, slices.Concat(r.Meaning, r.Read.Messages[r.Turn[0]].Meaning, tensor.Unit(slices.Clone(r.Match)))
	return []Candidate{c}
}}
