package judge

import (
	"regexp"
	"slices"

	"dialogeval/internal/reader"
	"dialogeval/pipeline/dialog"
)

// apart says that neither the reply nor the turn that it answers has a word of an earlier message: a sign of another subject.
func apart(read reader.Dialog, reply *reader.Reading, earlier int) bool {
	shares := func(i int) bool { return read.Messages[i].Words.Shared(read.Messages[earlier].Words) > 0 }
	units := min(1, len(reply.Numbers), len(read.Messages[earlier].Numbers)) // two amounts share their 元
	return reply.Words.Shared(read.Messages[earlier].Words) <= units && !slices.ContainsFunc(reply.Turn, shares)
}

var wantsAnother = regexp.MustCompile(`(?i)\b(another|others?|what else|something else|instead|different|(what|how) about|make (it|that))\b|另一|其[他它]的|别的|换[一个成]|改成`)

// redirected says that the user has since asked for another item, or brought a word or a number that the reply takes up.
// The bot's earlier answer then was to another question.
func redirected(d dialog.Dialog, read reader.Dialog, reply *reader.Reading, earlier int) bool {
	if d.Messages[earlier].Role != dialog.Bot {
		return false
	}
	before := read.Messages[earlier]
	return slices.ContainsFunc(reply.Turn, func(i int) bool {
		user := read.Messages[i]
		takenUp := user.Words.Without(before.Words).Shared(reply.Words) + user.Numbers.Without(before.Numbers).Shared(reply.Numbers)
		return i > earlier && (takenUp > 0 || wantsAnother.MatchString(user.Text))
	})
}
