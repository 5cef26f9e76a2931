package consistency

import (
	"slices"
	"strings"

	"dialogeval/internal/fact"
)

// A stance is what a reply says to the key of a yes-or-no field.
type stance int

const (
	neither stance = iota
	affirms
	rejects
)

// ascribing words say of something that it has or is what follows.
var ascribing = fact.NewLexicon(`-: have, has, had, got, includes, include, with, without, no, lack, is, isn't, are, aren't, was, wasn't, were, weren't, been,
	it's, you're, there's, they're, that's, fully, completely, already, still, 有, 已, 是, 仍, 还, 未, 没, 不, 无, 含, 带`)

// standing words say that a thing holds, or with no negation that it is gone, or that it holds only at times.
var standing = fact.NewLexicon(`
	holds: is on, are on, still on, currently on, turned on, switched on, yes, included, includes, enabled, active, activated, available, allowed, permitted, welcome, covered, covers, provided, supported, applies, applied,
		required, needed, valid, free, complimentary, in place, set up, in stock, confirmed, complete, 开启, 开通, 打开, 开着, 包含, 生效, 有效, 有货, 支持, 可以, 免费, 正常;
	gone: off, out of, free of, free from, disabled, deactivated, expired, lapsed, ended, lifted, removed, resolved, cancelled, canceled, declined, failed,
		关闭, 停用, 过期, 过了, 到期, 失效, 取消, 解除, 禁止, 失败, 结清, 待;
	limited: only, until, to be, optional, need, needs, 需要, 只, 仅, 才, 满`)

// stanceOn reads a clause that names a key. A key that is merely named is not affirmed: "breakfast is sold separately".
func stanceOn(clause []fact.Token, key *key) (said stance, plainly bool) {
	at := keyEnd(clause, key)
	rest := clause[at+1:]
	denied, plainly, subject := ascribes(clause, at)
	beside := func(group string) bool { return standing().In(clause, group) && !standing().In(key.tokens, group) }
	lacks := soldOut(clause) && !soldOut(key.tokens)
	switch {
	case beside("gone"), beside("limited"), !subject && isFreeOf(rest):
		return neither, false
	case denied || lacks:
		return rejects, plainly
	case subject && slices.ContainsFunc(rest, isContent) && !standing().In(rest, "holds"):
		return neither, false
	}
	return affirms, plainly
}

// keyEnd finds the token at which a clause has named all of a key.
func keyEnd(clause []fact.Token, key *key) int {
	at := len(clause) - 1
	for at > 0 && termsOf(clause[:at], nil).shared(key.terms) == len(key.terms) {
		at--
	}
	return at
}

// ascribes says whether a clause denies the key that ends at a token, whether it plainly says yes or no, and whether the key is its subject.
func ascribes(clause []fact.Token, at int) (denied, plainly, subject bool) {
	// Chinese pairs of characters end one token after they begin.
	if clause[at].Class == fact.Han && at > 0 {
		at--
	}
	if slices.ContainsFunc(clause[max(0, at-4):at], func(t fact.Token) bool { return ascribing().Has(t.Text) }) {
		return fact.Negated(clause, at), true, false
	}
	// A short ending is plain too: "assembly is included", "Insurance: No".
	rest := clause[at+1:]
	if len(rest) > 1 && len(rest) <= 5 && (ascribing().Has(rest[0].Text) || rest[0].Text == ":" && (rest[1].Text == "yes" || rest[1].Text == "no")) {
		return denies(rest), true, true
	}
	return denies(clause), false, true
}

func isContent(t fact.Token) bool { return t.Class != fact.Mark && !stopWords().Has(t.Text) }

// isFreeOf finds the ending of "gluten-free".
func isFreeOf(rest []fact.Token) bool {
	return slices.ContainsFunc(rest[:min(2, len(rest))], func(t fact.Token) bool { return t.Text == "free" })
}

// soldOut finds a word for "not available", which denies a thing with no word of negation.
func soldOut(tokens []fact.Token) bool {
	return slices.ContainsFunc(fact.Scan(tokens), func(f fact.Fact) bool { return f.Name == "available" && f.Negated })
}

// stateOf reads a sentence that gives a key's state in another word, as "unpaid" does for paid, or denies its first word.
func (s *sentence) stateOf(key *key) stance {
	negatesKey := func(t fact.Token) bool {
		word, ok := strings.CutSuffix(t.Text, key.tokens[len(key.tokens)-1].Text)
		return ok && (word == "un" || word == "in" || word == "non")
	}
	if slices.ContainsFunc(s.tokens, negatesKey) || s.terms.has(key.terms[0]) && denies(s.tokens) {
		return rejects
	}
	for _, m := range s.mentions {
		switch {
		case m.Kind != fact.Status || m.Name != key.state.Name:
		case m.Negated == key.state.Negated:
			return affirms
		default:
			return rejects
		}
	}
	return neither
}

// denies says whether a clause has a denial anywhere in it.
func denies(clause []fact.Token) bool {
	for i := range clause {
		// Looking one token on tells 不 from 不过.
		if fact.Negated(clause, i+1) && (i+1 == len(clause) || clause[i+1].Class != fact.Han || fact.Negated(clause, i+2)) {
			return true
		}
	}
	return false
}
