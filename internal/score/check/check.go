// Package check names the faults of a dialog. Each fault has a file, which holds a value with no I/O.
// A fitted check lists candidates with their features, and a model decides; a plain one is certain by itself.
package check

import (
	"iter"

	"dialogeval/internal/lang"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// all lists every check.
var all = []*check{
	missedRisk, contradiction, phantomAction, rudeReply, unsupported, noReply, ignoredHandoff, malformedReply, complaintDetour,
	offTopic, inventedArgument, apologyLoop, toolLoop, reAsk, repeatedReply, toneDeaf,
}

type check struct {
	name string
	// supports says whether a dialog has what the check needs.
	supports func(*Facts) bool
	// candidates lists the ways in which a reply may have the fault. The model of the check's name decides on each.
	candidates func(reply) []Candidate
	// find is that of a plain check.
	find func(*Facts) []suspicion
}

// Facts is all that is known of a dialog before the checks run.
type Facts struct {
	Dialog dialog.Dialog
	Texts  []lang.Text
	Read   tagger.Dialog
	Linked *link.Dialog
	// Result holds the language, the labels of the user's messages and the transfers.
	Result *dialog.Result
	// Unverified is set if the engine has no verifier.
	Unverified bool
}

// Candidate is one way in which a reply may be faulty.
type Candidate struct {
	// Model names the model that decides on it.
	Model string
	// setting picks among the models of untrue claims.
	setting link.Setting
	fitted.Input
	// Claim is the faulty part of the reply, and Evidence what would prove the fault.
	Claim    dialog.Span
	Evidence []dialog.Span

	// Sentence is the one that holds an untrue claim.
	Sentence dialog.Span
	// Pair sets the candidate beside its evidence for the verifier. It is nil if the verifier has nothing to add.
	Pair func() nli.Pair
	// failure is the result of a call that failed to do what the claim reports.
	failure *link.Evidence
	// unrecorded is set where the log lacks the sources of this reply.
	unrecorded bool
}

// fittedName is that of the candidate's model among the fitted ones.
func (c Candidate) fittedName() string {
	if c.setting == "" {
		return c.Model
	}
	return c.Model + " in " + string(c.setting)
}

// Reply is what the checks suspect of one reply.
type Reply struct {
	Message    int
	Candidates []Candidate
	Proofs     []link.Proof
}

// Replies gives each reply's candidates and proofs, for a run and for training alike.
func (f *Facts) Replies() iter.Seq[Reply] {
	return func(yield func(Reply) bool) {
		for linked := range f.Linked.Replies() {
			reading := f.Read.Messages[linked.Index]
			if reading == nil || len(reading.Turn) == 0 {
				continue
			}
			r := reply{f, reading, linked}
			found := Reply{Message: linked.Index, Candidates: append(claims(r), relevance(r), smallTalk(r))}
			if knownLanguage(f) {
				found.Proofs = linked.Proofs()
			}
			for _, c := range all {
				if c.candidates != nil && c.supports(f) {
					for _, candidate := range c.candidates(r) {
						candidate.Model = c.name
						found.Candidates = append(found.Candidates, candidate)
					}
				}
			}
			for i := range found.Candidates {
				found.Candidates[i].Encoder = f.encoder()
			}
			if !yield(found) {
				return
			}
		}
	}
}

func (f *Facts) encoder() string {
	if f.Result.Lang == lang.English {
		return "english"
	}
	return "multilingual"
}

func anyDialog(*Facts) bool { return true }

func knownLanguage(f *Facts) bool { return f.Result.Lang != lang.Other }

func hasCalls(f *Facts) bool { return len(f.Linked.Calls) > 0 }
