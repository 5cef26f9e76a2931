package judge

import (
	"regexp"
	"slices"
	"strings"

	"dialogeval/internal/score/tagger"
	"dialogeval/internal/text"
	"dialogeval/pipeline/dialog"
)

// apart says that neither the reply nor the turn that it answers has a word of an earlier message: a sign of another subject.
func apart(read tagger.Dialog, reply *tagger.Reading, earlier int) bool {
	shares := func(i int) bool { return read.Messages[i].Words.Shared(read.Messages[earlier].Words) > 0 }
	units := min(1, len(reply.Numbers), len(read.Messages[earlier].Numbers)) // two amounts share their 元
	return reply.Words.Shared(read.Messages[earlier].Words) <= units && !slices.ContainsFunc(reply.Turn, shares)
}

// echoes says that a reply is a sentence of an earlier message or, affirming or denying as that did, gives only its figures or its status.
func echoes(reply, earlier *tagger.Reading) bool {
	if before, _, quoted := strings.Cut(earlier.Text, reply.Text); quoted && sentenceEnd.MatchString(before) {
		return true
	}
	if reply.Denies != earlier.Denies {
		return false
	}
	if status := statusField.FindAllStringSubmatch(earlier.Text, 2); len(status) == 1 && len(reply.Numbers) == 0 {
		words, _ := text.TermsOf(status[0][1])
		return words.Covered(reply.Words) == 1
	}
	return reply.Numbers.Covered(earlier.Numbers) == 1
}

var (
	statusField  = regexp.MustCompile(`(?i)(?:\bstatus|\bstate|状态): ([^,]+)`)
	sentenceEnd  = regexp.MustCompile(`([.!?。！？]\s*|\p{Han} )$`)
	wantsAnother = regexp.MustCompile(`(?i)\b(another|others?|what else|something else|different|(what|how) about)\b|另一|其[他它]的|别的|换[一个]`)
	revises      = regexp.MustCompile(`(?i)\b(instead|make (it|that)|(change|move|switch) (it|that) to)\b|[改换]成`)
)

// redirection is what a case loses, in log-odds, where the bot's earlier answer was to another question: the user has since
// revised the request, asked for another item, or brought a word or a number that the reply takes up.
func redirection(d dialog.Dialog, read tagger.Dialog, reply *tagger.Reading, earlier int) float64 {
	if d.Messages[earlier].Role != dialog.Bot {
		return 0
	}
	before, loss := read.Messages[earlier], 0.0
	for _, i := range reply.Turn {
		user := read.Messages[i]
		takenUp := user.Words.Without(before.Words).Shared(reply.Words) + user.Numbers.Without(before.Numbers).Shared(reply.Numbers)
		switch {
		case i < earlier:
		case revises.MatchString(user.Text):
			return 3
		case takenUp > 0 || wantsAnother.MatchString(user.Text):
			loss = 1.5
		}
	}
	return loss
}
