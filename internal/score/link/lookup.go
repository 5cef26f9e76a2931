package link

import (
	"slices"
	"strings"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// lookedUp gives the fields of this turn's results. With a long result or several, a field is seldom the only one that a sentence can mean.
func (r Reply) lookedUp() (fields []*value) {
	for _, m := range r.fresh {
		if m.role == dialog.Tool && (len(fields)+len(m.values) > mostPostings || m.call != nil && m.call.Failed && len(fields) > 0) {
			return nil
		} else if m.role == dialog.Tool {
			fields = append(fields, m.values...)
		}
	}
	return slices.DeleteFunc(fields, func(v *value) bool { return !v.in.isRecord() })
}

// states says whether a sentence plainly tells how things are now.
func (s *statement) states() bool { return s.tells() && !s.cues["hedges"] }

// tells is states, but allows an estimate.
func (s *statement) tells() bool {
	isOffered := s.parent != nil && (s.parent.Asks() || s.parent.cues["supposes"] || s.parent.cues["requests"])
	return !s.Asks() && !isOffered && !slices.ContainsFunc([]string{"supposes", "requests", "recalls", "another", "excepts"}, func(cue string) bool { return s.cues[cue] })
}

// denies leaves out an opening "No,", which answers the user and negates nothing.
func (s *statement) denies() bool {
	if stance, end := stances().At(s.Tokens, 0); stance == "no" && end < len(s.Tokens) && s.Tokens[end].Text == "," {
		return lang.Denies(s.Tokens[end:])
	}
	return lang.Denies(s.Tokens)
}

// proveLookup holds a sentence against the one field of this turn's results that it names.
func (r Reply) proveLookup(s *statement, fields []*value) []Proof {
	if !s.states() {
		return nil
	}
	proof := func(rule Rule, field *value) []Proof {
		return []Proof{{Rule: rule, Claim: s.span, Evidence: []dialog.Span{field.field}}}
	}
	only := func(fits func(*value) bool) *value {
		if found := slices.DeleteFunc(slices.Clone(fields), func(v *value) bool { return !fits(v) }); len(found) == 1 {
			return found[0]
		}
		return nil
	}
	for _, v := range s.values {
		switch {
		case v.isState() && (!s.cues["foresees"] || v.Kind == extract.Permission) && !slices.ContainsFunc(s.values, func(v *value) bool { return !v.isExact() }):
			field := only(func(other *value) bool { return other.Kind == v.Kind && (other.Value == v.Value || other.precludes(v)) })
			if field != nil && (v.opposes(field) || field.precludes(v)) && !slices.ContainsFunc(recent(r.said.values, mostFields), field.equals) {
				return proof(OppositeState, field)
			}
		case (v.isQuantity() || v.Kind == extract.Time || v.Kind == extract.Date && v.Unit == "") && v.isExact() && v.isAsserted() && !s.cues["adjusts"]:
			field := only(func(other *value) bool {
				return other.isNamedBy(v)
			})
			// Further words may name something else, unless the results have nothing else of the sort.
			exact := field != nil && (len(v.Attribute) <= len(field.Attribute)+1 || only(v.isLike) == field && r.seen(v.key, anySource...) == 0)
			if exact && len(fields) <= freshStatements && !r.said.keys.Has(field.key) && !v.equals(field) && !v.rescales(field) && r.gives(FromUser, v) == 0 {
				return proof(WrongField, field)
			}
		}
	}
	flag := only(func(other *value) bool {
		return other.Kind == extract.Flag && other.Unit == "" && lang.Terms(other.Attribute).Covered(s.words) == 1
	})
	if flag != nil && !s.cues["foresees"] && len(reportedActions(s)) == 0 && s.reverses(flag) {
		return proof(WrongFlag, flag)
	}
	return nil
}

// isNamedBy says whether the words around a claimed value hold all of a field's key, bar its unit.
func (v *value) isNamedBy(claimed *value) bool {
	isUnit := func(term string) bool {
		return term == v.Unit || slices.ContainsFunc(lang.CurrencySigns().Openers(), func(sign string) bool { return lang.Stem(sign) == term })
	}
	const mostPieces = 99 // a larger number under a key that tells no unit may be money
	sameUnit := v.Kind == claimed.Kind && (v.Kind != extract.Count || claimed.Unit == v.Unit || slices.Contains(v.Attribute, claimed.Unit)) ||
		claimed.Kind == extract.Amount && v.Kind == extract.Count && v.Unit == "" && v.Low > mostPieces
	return sameUnit && lang.Terms(slices.DeleteFunc(slices.Clone(v.Attribute), isUnit)).Covered(claimed.Attribute) == 1
}

// precludes says that an order in one status has not reached another.
func (v *value) precludes(claimed *value) bool {
	return v.Kind == extract.Status && !v.Negated && !claimed.Negated && (v.Value == "pending" || v.Value == "cancelled") && (claimed.Value == "shipped" || claimed.Value == "delivered")
}

// rescales allows for another unit, for rounding, and for a field that counts one of several.
func (v *value) rescales(field *value) bool {
	if !v.isQuantity() {
		return false
	}
	near := func(n float64) bool { return n > v.Low-roundingOf(v.Low) && n < v.Low+roundingOf(v.Low) }
	return near(field.Low) || v.Unit == "%" || v.Per != "" || v.Kind == extract.Amount && isMultiple(v.Low, field.Low) && v.Low <= mostTimes*field.Low ||
		v.Kind != extract.Amount && (v.Kind != extract.Duration || field.Kind != extract.Duration) && slices.ContainsFunc(scales, func(scale float64) bool { return near(field.Low*scale) || near(field.Low/scale) })
}

// plainlyOff are the words among turnsOff that can mean nothing else.
var plainlyOff = lang.Words("links", "plainly-off")

// reverses says whether a short sentence affirms a field that is false, or denies one that is true.
func (s *statement) reverses(flag *value) bool {
	const mostOtherWords = 3
	others := s.words.Without(flag.Attribute)
	key := lang.NameTokens(flag.Key)
	if len(others) > mostOtherWords || slices.ContainsFunc(s.values, func(v *value) bool { return v.isQuantity() || v.Kind == extract.Time }) || lang.Denies(key) {
		return false
	}
	// A word of the key itself, as in gluten_free, turns nothing off.
	rest := slices.DeleteFunc(slices.Clone(s.Tokens), func(t lang.Token) bool {
		return slices.ContainsFunc(key, func(k lang.Token) bool { return k.Text == t.Text })
	})
	denies, off := lang.Denies(s.Tokens), plainlyOff().In(rest, "any")
	if flag.Negated {
		return !denies && !off && !turnsOff().In(rest, "any") && !s.cues["refuses"] && !slices.ContainsFunc(s.values, func(v *value) bool { return v.isState() && v.Negated })
	}
	return denies != off && (off || s.denied.Shared(flag.Attribute) > 0 || len(others) <= 1)
}

// proveUnsourced finds a long code that nothing gives, or an earlier figure with two characters swapped.
func (r Reply) proveUnsourced(s *statement) []Proof {
	const shortestCode = 8
	for _, v := range r.wholeValues(s) {
		if v.Kind != extract.ID && v.Kind != extract.Amount || !s.states() || !v.isAsserted() || r.seen(v.key, anySource...) > 0 {
			continue
		}
		for _, source := range []Source{FromTool, FromUser, FromBot} {
			for _, other := range recent(r.values[source], mostRecent) {
				if v.isLike(other) && isSlip(v, other) && sameCharacters(v.key, other.key) && !r.said.keys.Has(other.key) && !r.sumsField(v) {
					return []Proof{{Rule: SwappedDigits, Claim: s.span, Evidence: []dialog.Span{other.field}}}
				}
			}
		}
		digits := len(slices.DeleteFunc([]byte(v.Value), func(c byte) bool { return c < '0' || c > '9' }))
		if v.Kind == extract.ID && digits >= shortestCode && len(pieces(v.Value)) == 1 && len(r.results) > 0 && r.HasSources() && !r.sourceSpells(v.Value) {
			return []Proof{{Rule: UnsourcedCode, Claim: v.span}}
		}
	}
	return nil
}

func sameCharacters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

// sourceSpells looks for a code in the latest results, however they space or prefix it.
func (r Reply) sourceSpells(code string) bool {
	const tailDigits = 6
	return r.seen("#"+strings.TrimLeft(code[len(code)-4:], "0"), anySource...) > 0 || slices.ContainsFunc(recent(r.results, mostParts), func(m *message) bool {
		text := r.Messages[m.index].Text
		return len(text) > mostTalk || strings.Contains(strings.Join(pieces(text), ""), code[len(code)-tailDigits:])
	})
}
