package check

import (
	"cmp"
	"maps"
	"slices"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/taught"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// A suspicion is a fault with its probability, whether or not that is enough to report it.
type suspicion struct {
	name       string
	confidence float64
	claim      dialog.Span
	evidence   []dialog.Span
	// reason names the template of the explanation, if that is not the fault's name, and working holds its figures.
	reason  string
	working []string
	proven  bool
	// features are those that its model decided on.
	features map[string]float64
}

// Review is a dialog between the screen and the verifier.
type Review struct {
	*Facts
	// Observer, if any, is shown the suspicions before a team's lessons change them.
	Observer taught.Observer

	models     *fitted.Set
	suspicions []suspicion
	// suspects are the candidates that each model ranks highest in each reply.
	suspects []*suspect
	// relevance is how well each reply would be rated as an answer, faults apart.
	relevance map[int]float64
	// smallTalk is the chance that each reply is chat, and not service.
	smallTalk map[int]float64
	// restSound is the chance that all of a reply's sentences beside the suspects are true.
	restSound map[int]float64
}

// A suspect is a candidate with its model's log-odds.
type suspect struct {
	Candidate
	screen float64
	heard  bool
}

// Screen applies the models to all candidates, and keeps the likeliest.
func Screen(f *Facts, models *fitted.Set) *Review {
	review := &Review{Facts: f, models: models, relevance: map[int]float64{}, smallTalk: map[int]float64{}, restSound: map[int]float64{}}
	for r := range f.Replies() {
		byModel := map[string][]*suspect{}
		for _, c := range r.Candidates {
			byModel[c.Model] = append(byModel[c.Model], &suspect{Candidate: c, screen: models.Models[c.fittedName()].Logit(c.Input)})
		}
		review.relevance[r.Message] = tensor.Sigmoid(byModel[relevanceModel][0].screen)
		review.smallTalk[r.Message] = tensor.Sigmoid(byModel[smallTalkModel][0].screen)
		delete(byModel, relevanceModel)
		delete(byModel, smallTalkModel)
		for _, model := range slices.Sorted(maps.Keys(byModel)) {
			kept, restSound := likeliest(byModel[model])
			if review.suspects = append(review.suspects, kept...); model == UntrueModel {
				review.restSound[r.Message] = restSound
			}
		}
		for _, proof := range r.Proofs {
			review.suspicions = append(review.suspicions, suspicion{faultOf(proof.Rule), models.Rules[string(proof.Rule)], proof.Claim, proof.Evidence, string(proof.Rule), proof.Working, true, nil})
		}
	}
	return review
}

// suspectsPerReply bounds the verifier's work for each model.
const suspectsPerReply = 2

// likeliest keeps the candidates that the screen ranks highest, and gives the chance that no other sentence has the fault.
// Two claims of one sentence with the same evidence are one. train/decide/suspects.py chooses alike.
func likeliest(candidates []*suspect) (kept []*suspect, restSound float64) {
	slices.SortStableFunc(candidates, func(a, b *suspect) int { return cmp.Compare(b.screen, a.screen) })
	restSound, counted := 1, map[int]bool{candidates[0].Sentence.Start: true}
	for _, c := range candidates {
		if len(kept) < suspectsPerReply && !slices.ContainsFunc(kept, func(k *suspect) bool { return k.Sentence == c.Sentence && slices.Equal(k.Evidence, c.Evidence) }) {
			kept, c.Features["screen"] = append(kept, c), c.screen
		} else if !counted[c.Sentence.Start] {
			restSound *= 1 - tensor.Sigmoid(c.screen)
		}
		counted[c.Sentence.Start] = true
	}
	return kept, restSound
}

// Pairs are the suspects that are worth a closer look, each beside its evidence: claims for the verifier, and questions and answers for the reranker.
func (r *Review) Pairs() (claims, exchanges []nli.Pair) {
	for _, s := range r.suspects {
		switch s.heard = !r.Unverified && s.Pair != nil && s.screen >= r.models.WorthVerifying[s.fittedName()]; {
		case s.heard && s.Model == UntrueModel:
			claims = append(claims, s.Pair())
		case s.heard:
			exchanges = append(exchanges, s.Pair())
		}
	}
	return claims, exchanges
}

// Verify decides on the suspects, given a verdict on each of the claims, and the reranker's log-odds for each of the exchanges.
func (r *Review) Verify(verdicts []nli.Probabilities, answered []float64) {
	for _, s := range r.suspects {
		decided := suspicion{name: s.Model, claim: s.Claim, evidence: s.Evidence}
		if s.Model == UntrueModel {
			decided = r.nameUntrue(s.Candidate)
		}
		if decided.confidence = tensor.Sigmoid(s.screen); s.heard {
			if s.Model == UntrueModel {
				s.hear("contradicted", tensor.Logit(verdicts[0].Contradiction))
				s.hear("not_entailed", -tensor.Logit(verdicts[0].Entailment))
				verdicts = verdicts[1:]
			} else {
				s.hear("answered", answered[0])
				answered = answered[1:]
			}
			decided.confidence = r.models.Models["verified "+s.fittedName()].Probability(s.Input)
		}
		decided.features = s.Features
		r.suspicions = append(r.suspicions, decided)
	}
	r.suspects = nil
}

// hear notes a network's view. Each language has its own network, so the English one's may count for more or less.
func (s *suspect) hear(view string, logit float64) {
	s.Features[view], s.Features[view+"_in_english"] = logit, logit*(1-s.Features["multilingual"])
}
