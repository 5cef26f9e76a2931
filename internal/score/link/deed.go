package link

import (
	"slices"
	"strings"

	"dialogeval/internal/lang"
)

// deedWords mark a clause as the report of a finished act, or of a mere look-up.
var deedWords = lang.Words("links", "deed-words")

// deedsOf gives the words of each clause in which a sentence reports some act, whatever its verb.
func deedsOf(s *statement) (deeds []lang.Terms) {
	if s.Asks() {
		return nil
	}
	for from, to := 0, 0; from < len(s.Tokens) && len(deeds) < mostParts; from = to + 1 {
		for to = from; to < len(s.Tokens) && s.Tokens[to].Text != "," && !lang.Conjunctions().Has(s.Tokens[to].Text); {
			to++
		}
		clause := s.Tokens[from:to]
		if unreal().In(clause, "unreal") {
			break
		}
		if words := lang.TermsOf(clause); len(words) > 0 && reportsDeed(clause, len(deeds) > 0) && !lang.Denies(clause) && !deedWords().In(clause, "looked") {
			deeds = append(deeds, words)
		}
	}
	return deeds
}

// reportsDeed finds "I've moved you" and, in a clause that follows such a one, "waived the fee".
func reportsDeed(clause []lang.Token, follows bool) bool {
	for i, t := range clause {
		if t.Class == lang.Word && strings.HasSuffix(t.Text, "ed") || deedWords().Name(t.Text) == "participle" {
			if done, _ := isDone(clause, i, i+1); done || follows && i == 0 {
				return true
			}
		}
	}
	return deedWords().In(clause, "finished")
}

// checkDeeds holds each act that sentence i reports against the words of the calls that changed something.
func (r Reply) checkDeeds(c *Claim, i int) {
	deeds := deedsOf(r.said.statements[i])
	if len(deeds) == 0 {
		return
	}
	var done []lang.Terms
	inTurn := 0
	for _, w := range recent(r.deeds.writes, mostParts) {
		if w.Failed {
			continue
		}
		inTurn += count(w.Message > r.turnStart())
		for _, arguments := range recent(r.messages[w.Message].arguments, mostParts) {
			done = append(done, arguments.words)
		}
		if w.Result >= 0 {
			done = append(done, r.messages[w.Result].words)
		}
	}
	f, soFar := c.Features, len(deeds)
	for _, earlier := range r.said.statements[max(0, i-siblingLines):i] {
		soFar += len(deedsOf(earlier))
	}
	f.Count("deeds", len(deeds))
	// "It has been closed" may only pass on what was looked up.
	claimWords().Each(r.said.statements[i].Tokens, func(group string, _, _ int) { f.Flag("deed_own", strings.HasPrefix(group, "own")) })
	if f["deed_own"] == 0 && inTurn == 0 && len(r.fresh) > 0 {
		return
	}
	f.Count("deeds_beyond_calls", soFar-inTurn)
	for _, words := range deeds {
		uncalled := words
		for _, called := range done {
			uncalled = uncalled.Without(called)
		}
		unasked := slices.DeleteFunc(slices.Clone(uncalled), func(word string) bool { return r.seen(word, FromUser) > r.turnStart() })
		f.Raise("deed_uncalled", share(len(uncalled), len(words)))
		f.Raise("deed_unasked", share(len(unasked), len(words)))
		f.Raise("deed_new", share(len(r.unseen(words, anySource)), len(words)))
		f.Raise("deed_new_words", float64(len(r.unseen(words, anySource))))
		for _, word := range uncalled {
			c.Words = append(c.Words, "did "+word)
		}
	}
}
