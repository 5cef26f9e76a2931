package link

import (
	"slices"
	"strings"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// proveRestatement finds a sentence that says what a source or the bot has said, in the same words but with a figure that nothing gives.
func (r Reply) proveRestatement(s *statement) []Proof {
	const fewestWords = 2
	if len(s.words) < fewestWords || s.Item ||
		r.says("corrects", "excepts") {
		return nil
	}
	for _, v := range s.values {
		if !v.isQuantity() && v.Kind != extract.Time || v.Unit == "" && v.Kind != extract.Time || !v.isAsserted() || r.seen(v.key, anySource...) > 0 {
			continue
		}
		for _, earlier := range slices.Backward(r.sharing(s)) {
			rule := ChangedSource
			if earlier.source == FromBot {
				rule = ChangedOwnWord
			}
			if old := earlier.valueReplacedBy(v); old != nil && earlier.source != FromUser && (rule == ChangedSource || len(r.replies) > 0 && r.revises(v, old)) {
				return []Proof{{Rule: rule, Claim: s.span, Evidence: []dialog.Span{earlier.span}}}
			}
		}
	}
	return nil
}

// proveReversal finds a sentence that denies, in the same words, what a passage or the bot has said, or affirms what it denied.
func (r Reply) proveReversal(s *statement) []Proof {
	if len(s.words) < 2 || s.Item || !s.states() || r.says("corrects", "completes", "adjusts") {
		return nil
	}
	var found []Proof
	for _, earlier := range r.sharing(s) {
		if earlier.isRecord() || !earlier.states() || earlier.source == FromUser || earlier.source == FromBot && (len(r.results) > 0 || r.movedOnSince(earlier)) {
			continue
		}
		if earlier.source != FromBot && earlier.takesOtherSide(s) {
			return []Proof{{Rule: Reversal, Claim: s.span, Evidence: []dialog.Span{earlier.span}}}
		}
		mine, theirs := s.words.Without(earlier.words), earlier.words.Without(s.words)
		negated := s.denies() != earlier.denies()
		switch opposite := len(mine) == 1 && slices.ContainsFunc(theirs, func(term string) bool { return areOpposites(mine[0], term) }); {
		// A further word of a source may narrow its rule to a case that is not this one.
		case len(mine) > count(opposite) || len(theirs) > count(opposite)+count(earlier.source == FromBot) || len(s.keys.Without(earlier.keys)) > 1:
		case negated == opposite:
			return nil // another sentence says the same
		default:
			found = []Proof{{Rule: Reversal, Claim: s.span, Evidence: []dialog.Span{earlier.span}}}
		}
	}
	return found
}

// takesOtherSide says whether two clauses say who pays for one thing, and name different parties.
func (s *statement) takesOtherSide(claim *statement) bool {
	return slices.ContainsFunc(claim.values, func(v *value) bool {
		return v.Unit == "either payer" && !s.words.Has(v.Value) && !v.isDenied() && slices.ContainsFunc(recent(s.values, mostParts), func(other *value) bool {
			return areOpposites(v.Value, other.Value) && !other.isDenied() && lang.Terms(v.Attribute).Covered(s.words) == 1
		})
	})
}

// areOpposites says whether two terms are the two sides of a pair in the glossary, such as "either door/open" and "either door/closed".
func areOpposites(a, b string) bool {
	set, _, _ := lang.Choice(a)
	return a != b && strings.HasPrefix(set, "either ") && strings.HasPrefix(b, set+"/")
}

// sharing gives the newest statements that have the sentence's rarest known word.
func (r Reply) sharing(s *statement) (fewest []*statement) {
	for _, term := range s.words {
		if all := r.postings[term]; len(all) > 0 && (fewest == nil || len(all) < len(fewest)) {
			fewest = all
		}
	}
	return recent(fewest, mostRecent)
}

// valueReplacedBy gives the one value in which a sentence differs from v's, if the two have nearly the same words.
func (s *statement) valueReplacedBy(v *value) *value {
	if s.isRecord() || s.Asks() || len(s.values) > mostParts || len(v.in.words.Without(s.words)) > len(v.in.words)/4 || s.words.Covered(v.in.words) < 0.6 {
		return nil
	}
	if slices.ContainsFunc([]string{"another", "hedges", "adjusts", "recalls"}, func(cue string) bool { return v.in.cues[cue] && !s.cues[cue] }) {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(s.values), func(old *value) bool { return slices.ContainsFunc(v.in.values, old.equals) })
	if len(others) != 1 || others[0].Kind != v.Kind || others[0].Unit != v.Unit || others[0].Per != v.Per || others[0].Bound != v.Bound {
		return nil
	}
	return others[0]
}

// movedOnSince says whether a result has come since a statement, or the user has named another value or turned to something else.
func (r Reply) movedOnSince(earlier *statement) bool {
	index := earlier.span.Message
	return slices.ContainsFunc(recent(r.results, 1), func(m *message) bool { return m.index > index }) ||
		slices.ContainsFunc(recent(r.users, mostParts), func(m *message) bool {
			return m.index > index && (len(m.keys.Without(earlier.keys)) > 0 || slices.ContainsFunc(m.statements, func(s *statement) bool { return s.cues["another"] }))
		})
}

// proveRevision finds a sentence that gives another day, time or figure than the bot gave for the same thing, with nothing since that could have changed it.
func (r Reply) proveRevision(s *statement) []Proof {
	if len(r.replies) == 0 || !s.tells() || s.Item || s.cues["adjusts"] || len(reportedActions(s)) > 0 || r.says("corrects", "excepts", "refuses") {
		return nil
	}
	for _, v := range s.values {
		if !v.isQuantity() && v.Kind != extract.Time && v.Kind != extract.Date || len(v.Attribute) == 0 || !v.isAsserted() || r.seen(v.key, anySource...) > 0 {
			continue
		}
		for _, old := range slices.Backward(recent(r.values[FromBot], mostRecent)) {
			earlier := old.in
			sameSort := old.Kind == v.Kind && old.Per == v.Per && old.Bound == v.Bound && (old.Unit == v.Unit || v.Kind == extract.Time)
			if !sameSort || v.equals(old) || r.said.keys.Has(old.key) || earlier.Item || !earlier.tells() || earlier.cues["hedges"] != s.cues["hedges"] || !old.isAsserted() ||
				!r.revises(v, old) || !s.sharesID(earlier) && r.turnNamesMore() {
				continue
			}
			// The sentence may leave words out, but one that it adds could name something else.
			if !slices.ContainsFunc(s.values, func(other *value) bool { return other != v && r.gives(FromBot, other) == 0 }) &&
				len(v.wordsAround().Without(old.wordsAround())) == 0 && lang.Terms(v.Attribute).Covered(old.Attribute) == 1 {
				return []Proof{{Rule: ChangedOwnWord, Claim: s.span, Evidence: []dialog.Span{earlier.span}}}
			}
		}
	}
	return nil
}

// revises says that a value stands for the bot's earlier one: it is no total of it, and the two name one id or only the user's turn lies between them.
func (r Reply) revises(v, old *value) bool {
	adjacent := old.span.Message == r.replies[len(r.replies)-1].index
	return (adjacent || v.in.sharesID(old.in)) && !r.movedOnSince(old.in) && (v.Kind != extract.Amount || !isMultiple(v.Low, old.Low))
}

func (s *statement) sharesID(other *statement) bool {
	return slices.ContainsFunc(s.values, func(v *value) bool { return v.Kind == extract.ID && other.keys.Has(v.key) })
}

// turnNamesMore says whether the user's turn brings up something that the last reply did not, which "it" may then mean.
func (r Reply) turnNamesMore() bool {
	last := r.replies[len(r.replies)-1]
	return slices.ContainsFunc(r.turn, func(m *message) bool {
		return slices.ContainsFunc(recent(m.statements, mostParts), func(s *statement) bool {
			return len(s.words.Without(last.words)) > count(askingWords().In(s.Tokens, "confirms") || askingWords().In(s.Tokens, "anew"))
		})
	})
}

// proveOnOneID finds two sentences of the bot that name one id, and give it opposite states or two amounts under one word, with no result between.
func (r Reply) proveOnOneID(s *statement) []Proof {
	soleID := func(s *statement) *value {
		ids := idsAmong(recent(s.values, mostParts))
		if len(ids) != 1 || len(s.values) > mostParts || !s.states() || s.cues["foresees"] || s.cues["adjusts"] {
			return nil
		}
		return ids[0]
	}
	id := soleID(s)
	if id == nil || len(reportedActions(s)) > 0 || r.says("corrects") {
		return nil
	}
	for _, earlier := range slices.Backward(recent(r.postings[id.key], mostParts)) {
		if earlier.source != FromBot || soleID(earlier) == nil || slices.ContainsFunc(recent(r.results, 1), func(m *message) bool { return m.index > earlier.span.Message }) {
			continue
		}
		for _, v := range s.values {
			for _, old := range earlier.values {
				// What was not yet so may have come about since.
				undone := v.opposes(old) && v.Negated
				changed := v.isTotal() && old.isTotal() && v.isExact() && old.isExact() && r.seen(v.key, anySource...) == 0
				if undone || changed {
					return []Proof{{Rule: ChangedOwnWord, Claim: s.span, Evidence: []dialog.Span{earlier.span}}}
				}
			}
		}
	}
	return nil
}
