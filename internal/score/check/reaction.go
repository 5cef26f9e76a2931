package check

import (
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// reaction is the user's first message after the reply, or nil if the user never writes again.
func (r reply) reaction() *tagger.Reading {
	for i := r.index + 1; i < min(len(r.Dialog.Messages), r.index+tagger.Window); i++ {
		if r.Dialog.Messages[i].Role == dialog.User {
			return r.Read.Messages[i]
		}
	}
	return nil
}

// irritation is how far the user's reaction lies above mere impatience, from -1 to 1.5, and 0 if there is none.
func (r reply) irritation() float64 {
	if reaction := r.reaction(); reaction != nil {
		return min(reaction.Anger()-1, 1.5)
	}
	return 0
}

// echoes says that the user answers the reply's question with a number from an earlier message, or largely in its words.
func (r reply) echoes(earlier int) bool {
	answer, said := r.reaction(), r.Read.Messages[earlier]
	return answer != nil && (answer.Numbers.Shared(said.Numbers) > 0 || answer.Words.Without(r.Words).Covered(said.Words) >= 0.25)
}

// userWentOnCalmly says that the user writes again, calmly, and never asks for a person again.
func (r reply) userWentOnCalmly() bool {
	wrote := false
	for _, m := range r.Result.Messages[r.index:] {
		if m.User != nil && (m.User.Handoff || !wrote && m.User.Anger > 1) {
			return false
		}
		wrote = wrote || m.User != nil
	}
	return wrote
}
