package check

import (
	"cmp"
	"maps"
	"slices"

	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
)

// echoesPerReply is how many of the most similar earlier replies are candidates.
const echoesPerReply = 2

var repeatedReply = &check{name: fault.RepeatedReply, supports: knownLanguage, candidates: func(r reply) (candidates []Candidate) {
	echoes := r.linked.Echoes()
	if len(echoes) == 0 || r.userDid(tagger.Again) >= 0.5 {
		return nil
	}
	likeness := func(e link.Echo) float64 { return e.Features["same_words"] + r.linkTo(e.Message).Similarity }
	slices.SortStableFunc(echoes, func(a, b link.Echo) int { return cmp.Or(cmp.Compare(likeness(b), likeness(a)), b.Message-a.Message) })
	topic, _ := r.linked.Topic()
	// "Anything else?" may be asked any number of times of a user who asks for nothing.
	if topic["only_courtesy"] > 0 && topic["user_asks"]+topic["user_requests"] == 0 {
		return nil
	}
	r.addReaction(r.addActs(topic), r.TieShifts[tagger.Repeat])
	for _, echo := range echoes[:min(len(echoes), echoesPerReply)] {
		f, l := echo.Features, r.linkTo(echo.Message)
		// "Is it right now?" is a new question after each change that went through.
		if f["called_since"]*f["same_question"] > 0 && topic["fresh_failed"]+f["same_values"] == 0 {
			continue
		}
		maps.Copy(f, topic)
		f["tie"], f["same_meaning"] = tensor.Logit(l.Ties[tagger.Repeat]), l.Similarity
		if earlier := r.Read.Messages[echo.Message]; earlier != nil {
			f["same_meaning"] = cosine(r.Meaning, earlier.Meaning)
		}
		c := r.candidate(f, echo.Message)
		c.Vector = slices.Concat(r.Meaning, r.Read.Messages[r.Turn[0]].Meaning)
		candidates = append(candidates, c)
	}
	return candidates
}}
