package fact

import (
	"strings"

	"dialogeval/internal/lang"
)

// A name that starts with ! is the denial of that state, and "-" marks a look-alike.
var states = lang.Words("values", "states")

// Chinese names an act and its result by one word. These are states even with no 已 or 未.
var plainStates = lang.Words("values", "plain-states")

var actions = lang.Words("values", "actions")

var modals = lang.Words("values", "modals")

var permissionWords = lang.Words("values", "permission-words")

func (s scanner) state(i int) (Fact, bool) {
	if s[i].Class != lang.Word && s[i].Class != lang.Han {
		return Fact{}, false
	}
	if f, ok := s.permission(i); ok || f.To > i {
		return f, ok
	}
	name, end := states().At(s, i)
	if name == "" || name == "-" || name == "free" && s.joined(i-1, "-") {
		return Fact{To: end}, false
	}
	negated := lang.Negated(s, i)
	if plain, _ := plainStates().At(s, i); s[i].Class == lang.Han && plain == "" && !s.completed(i, end) {
		return Fact{}, false
	}
	if s.text(end) == "失" && s.text(end+1) == "败" {
		negated = !negated
	}
	if name == "!approved" && negated {
		return Fact{To: end}, false // what was not refused may still be undecided
	}
	name, opposite := strings.CutPrefix(name, "!")
	return Fact{Kind: Status, Name: name, Negated: negated != opposite, To: end}, true
}

// completed says whether the Chinese verb from i to end is said to have happened, or not to have.
func (s scanner) completed(i, end int) bool {
	if next := s.text(end); next == "了" || next == "过" || next == "成" && s.text(end+1) == "功" || next == "失" && s.text(end+1) == "败" {
		return true
	}
	for j := i - 1; j >= i-8 && s.class(j) != lang.Mark; j-- {
		if word := s.text(j); word == "已" || j >= i-3 && (word == "未" || word == "没") {
			return s.text(end) != "后" && s.text(end) != "前"
		}
	}
	return false
}

func (s scanner) permission(i int) (Fact, bool) {
	if name, end := permissionWords().At(s, i); name != "" {
		name, opposite := strings.CutPrefix(name, "!")
		return Fact{Kind: Permission, Name: name, Negated: lang.Negated(s, i) != opposite, To: end}, true
	}
	if name, end := actions().At(s, i); name != "" && s.text(end) == "不" && s.text(end+1) == "了" {
		return Fact{Kind: Permission, Name: name, Negated: true, To: end + 2}, true
	}
	modal, end := modals().At(s, i)
	if modal == "" || modal == "-" {
		return Fact{To: end}, false
	}
	for j := end; j < end+6 && j < len(s) && s[j].Class != lang.Mark && !lang.Conjunctions().Has(s[j].Text); j++ {
		if name, to := actions().At(s, j); name != "" && (s[j].Class == lang.Word || to > j+1 || j == end) {
			negated := (modal == "no") != lang.Negated(s, i) != (s.text(end) == "not" || s.text(end) == "no")
			return Fact{Kind: Permission, Name: name, Negated: negated, To: to}, true
		}
	}
	return Fact{}, false
}
