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
	smallTalk map[int]bool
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
	review := &Review{Facts: f, models: models, relevance: map[int]float64{}, smallTalk: map[int]bool{}, restSound: map[int]float64{}}
	for r := range f.Replies() {
		byModel := map[string][]*suspect{}
		for _, c := range r.Candidates {
			byModel[c.Model] = append(byModel[c.Model], &suspect{Candidate: c, screen: models.Models[c.fittedName()].Logit(c.Input)})
		}
		review.relevance[r.Message] = tensor.Sigmoid(byModel[relevanceModel][0].screen)
		review.smallTalk[r.Message] = byModel[smallTalkModel][0].screen > 0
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

// Pairs are the suspects that are worth verifying, each beside its evidence. Verify must be given a verdict for each.
func (r *Review) Pairs() (pairs []nli.Pair) {
	for _, s := range r.suspects {
		if s.heard = !r.Unverified && s.Pair != nil && s.screen >= r.models.WorthVerifying[s.fittedName()]; s.heard {
			pairs = append(pairs, s.Pair())
		}
	}
	return pairs
}

// Verify decides on the suspects.
func (r *Review) Verify(verdicts []nli.Probabilities) {
	for _, s := range r.suspects {
		decided := suspicion{name: s.Model, claim: s.Claim, evidence: s.Evidence}
		if s.Model == UntrueModel {
			decided = r.nameUntrue(s.Candidate)
		}
		if decided.confidence = tensor.Sigmoid(s.screen); s.heard {
			// The English verifier is the stronger, so its verdict may count for more.
			for name, verdict := range map[string]float64{"contradicted": tensor.Logit(verdicts[0].Contradiction), "not_entailed": -tensor.Logit(verdicts[0].Entailment)} {
				s.Features[name], s.Features[name+"_in_english"] = verdict, verdict*(1-s.Features["multilingual"])
			}
			decided.confidence, verdicts = r.models.Models["verified "+s.fittedName()].Probability(s.Input), verdicts[1:]
		}
		decided.features = s.Features
		r.suspicions = append(r.suspicions, decided)
	}
	r.suspects = nil
}
