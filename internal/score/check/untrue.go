package check

import (
	"maps"
	"slices"

	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// The three kinds of untrue statement share their candidates. One model says how likely a claim is to be untrue,
// and those of the three names say which kind it would be.
var (
	contradiction = &check{name: fault.Contradiction, supports: func(f *Facts) bool { return !f.Unverified }}
	unsupported   = &check{name: fault.Unsupported, supports: func(f *Facts) bool { return !f.Unverified && f.Linked.HasSources() }}
	phantomAction = &check{name: fault.PhantomAction, supports: func(f *Facts) bool { return knownLanguage(f) && f.Linked.ShowsCalls() }}
)

// UntrueModel names the model that decides on claims.
const UntrueModel = "untrue"

func faultOf(rule link.Rule) string {
	switch rule {
	case link.FailedCall, link.NoCall, link.OtherObject:
		return fault.PhantomAction
	case link.UnsourcedCode:
		return fault.Unsupported
	}
	return fault.Contradiction
}

// claims gives each sentence and value beside the evidence that the links found, and one sentence beside the message that the tagger suspects.
func claims(r reply) (candidates []Candidate) {
	clash := r.strongest(tagger.Clash, dialog.User, dialog.Bot, dialog.Agent, dialog.Tool, dialog.System)
	shared := r.addReaction(r.addActs(link.Features{"clash": tensor.Logit(clash.Ties[tagger.Clash]), "clash_similarity": clash.Similarity}), r.TieShifts[tagger.Clash])
	shared["closest_reply"] = r.strongest(tagger.Repeat, dialog.Bot).Similarity
	setting := r.linked.Setting()
	shared["in_"+string(setting)] = 1
	closest, closeness := none, -1.0
	hasGrounds := (r.Linked.HasSources() || r.Linked.ShowsCalls()) && !r.linked.Unrecorded()
	for _, claim := range r.linked.Claims() {
		f, vector := claim.Features, r.Sentences[claim.Sentence.Start]
		maps.Copy(f, shared)
		f["sentence_to_turn"] = cosine(vector, r.Read.Messages[r.Turn[0]].Meaning)
		c := Candidate{Model: UntrueModel, setting: setting, Input: fitted.Input{Features: f, Words: claim.Words, Vector: vector}, Claim: claim.Span, Sentence: claim.Sentence, failure: claim.Failure, unrecorded: r.linked.Unrecorded()}
		if e := claim.Evidence; e != nil {
			c.Evidence, f["evidence_"+e.Source.String()] = []dialog.Span{e.Span}, 1
			// Only the calls can show whether an action was done.
			if f["action_undone"]+f["action_failed"] == 0 {
				c.Pair = func() nli.Pair { return r.pair(e.Span.Message, e.Spell(), claim.Text) }
			}
			f["clash_of_evidence"] = r.linkTo(e.Span.Message).Ties[tagger.Clash]
			if read := r.Read.Messages[e.Span.Message]; read != nil {
				f["sentence_to_evidence"] = cosine(vector, read.Meaning)
			}
		}
		if clash.Message != none && f["is_value"] == 0 {
			if near := cosine(vector, r.Read.Messages[clash.Message].Meaning) - f["asks"]; near > closeness {
				closest, closeness = len(candidates), near
			}
		}
		candidates = append(candidates, c)
	}
	if closest != none && candidates[closest].Features["action_undone"]+candidates[closest].Features["action_failed"] == 0 && !r.onlyAsks(clash.Message) {
		candidates = append(candidates, r.clashOf(candidates[closest], clash, closeness))
	}
	// A claim with nothing to compare cannot be untrue.
	return slices.DeleteFunc(candidates, func(c Candidate) bool {
		return !hasGrounds && (len(c.Evidence) == 0 || r.linked.MayDifferFrom(c.Evidence[0].Message))
	})
}

// onlyAsks says that a message is questions alone, and gives no figure.
func (r reply) onlyAsks(message int) bool {
	sentences := r.Texts[message].Core()
	return len(sentences) > 0 && len(r.Read.Messages[message].Numbers) == 0 && !slices.ContainsFunc(sentences, func(s lang.Sentence) bool { return !s.Asks() })
}

// clashOf sets a sentence beside the message that the tagger suspects.
func (r reply) clashOf(c Candidate, clash tagger.Link, closeness float64) Candidate {
	c.Features, c.Evidence = maps.Clone(c.Features), []dialog.Span{r.whole(clash.Message)}
	c.Features["is_clash"], c.Features["sentence_to_evidence"], c.Features["clash_of_evidence"] = 1, closeness, clash.Ties[tagger.Clash]
	c.Pair = func() nli.Pair { return Pair(r.Dialog.Messages, clash.Message, r.linked.Index) }
	return c
}

// nameUntrue says which kind of untrue statement a claim would be.
func (f *Review) nameUntrue(s Candidate) suspicion {
	decided, models := suspicion{name: fault.Contradiction, claim: s.Sentence, evidence: s.Evidence}, f.models
	surest := models.Models[fault.Contradiction].Logit(s.Input)
	if logit := models.Models[fault.PhantomAction].Logit(s.Input); logit > surest && knownLanguage(f.Facts) && f.Linked.ShowsCalls() {
		surest, decided.name, decided.evidence = logit, fault.PhantomAction, nil
		if s.failure != nil {
			decided.reason, decided.evidence, decided.working = string(link.FailedCall), []dialog.Span{s.failure.Span}, []string{s.failure.Spell()}
		}
	}
	if models.Models[fault.Unsupported].Logit(s.Input) > surest && f.Linked.HasSources() && !s.unrecorded || decided.name == fault.Contradiction && len(s.Evidence) == 0 {
		decided = suspicion{name: fault.Unsupported, claim: s.Claim}
		if s.Claim != s.Sentence {
			decided.reason, decided.working = "unsupported-part", []string{f.quote(s.Sentence)}
		}
	}
	return decided
}
