package link

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"dialogeval/extract"
	"dialogeval/internal/lang"
)

// A binding is an earlier value, with how well its entity and its attribute fit a claimed one's.
type binding struct {
	*value
	entity    float64
	attribute int
}

func (b binding) fit() float64 { return b.entity + float64(b.attribute) }

// better prefers the later of two that fit alike.
func (b binding) better(than binding) bool {
	return than.value == nil || b.fit() > than.fit() || b.fit() == than.fit() && b.in.id > than.in.id
}

// bind says whether a value is given, worked out or new, and whether another value of its entity and attribute is known.
func (r Reply) bind(c *Claim, v *value, near neighbourhood) {
	f := c.Features
	r.describeValue(c, v)
	for _, source := range anySource {
		if at := r.gives(source, v); at > 0 {
			f["given"], f["given_by_"+source.String()] = 1, 1
			f.Flag("given_in_turn", at > r.turnStart() && source != FromBot)
		}
	}
	// "Let me try the 29th" claims nothing, if the reply goes on to look it up.
	f.Flag("in_own_call", slices.ContainsFunc(recent(r.said.arguments, mostParts), func(call *statement) bool { return call.keys.Has(v.key) }))
	if f["given_by_tool"]+f["given_by_user"]+f["given_by_system"] == 0 || v.Kind == extract.Count {
		r.workOut(f, v, near)
	}
	bindingOf := func(other *value) binding {
		return binding{other, near.affinityBeside(other.in, v), lang.Terms(v.Attribute).Shared(other.Attribute)}
	}

	var support binding
	term := v.key
	if v.Kind == extract.Name && len(v.words) > 0 {
		term = slices.MinFunc(v.words, func(a, b string) int { return len(r.postings[a]) - len(r.postings[b]) })
	}
	for _, s := range slices.Concat(recent(r.postings[term], mostRecent), near.statements) {
		if at := slices.IndexFunc(s.values[:min(len(s.values), 4*mostFields)], v.equals); at >= 0 && s.source != FromBot {
			for _, other := range s.values[at:min(len(s.values), at+mostFields)] {
				if v.equals(other) && bindingOf(other).better(support) {
					support = bindingOf(other)
				}
			}
		}
	}
	if support.value != nil {
		f["support_entity"] = support.entity
		f.Count("support_attribute", support.attribute)
		f.Count("support_age", r.turnsSince(support.span.Message)+1)
		f.Flag("support_is_like", v.isLike(support.value))
		f.Flag("support_other_unit", v.Unit != "" && support.Unit != "" && v.Unit != support.Unit)
		f.Flag("support_other_sense", !v.isState() && v.isDenied() != support.isDenied())
	}

	rivals := map[string]binding{}
	for _, s := range near.statements {
		values := s.values[:min(len(s.values), mostFields)]
		agrees := slices.ContainsFunc(values, func(other *value) bool { return v.equals(other) && (support.value == nil || other.Key == support.Key) })
		for _, other := range values {
			if !v.isLike(other) || v.equals(other) || v.Kind == extract.Name && (len(other.words) == 0 || other.words.Covered(v.in.words) == 1) {
				continue
			}
			part := group[s.source]
			switch {
			case v.opposes(other):
				f.Raise("opposed_by_"+part, 1+bindingOf(other).fit())
			case support.value != nil && s == support.in && other.Key != support.Key && s.isRecord():
				part = "field"
			case agrees, v.Kind == extract.Name && lang.Terms(v.Attribute).Shared(other.Attribute) == 0 && (support.value == nil || other.Key != support.Key):
				continue
			case support.value != nil && other.Key != "" && other.Key == support.Key:
				part = "twin"
			}
			b := bindingOf(other)
			if v.opposes(other) {
				b.attribute++
			}
			if b.better(rivals[part]) {
				rivals[part] = b
			}
		}
	}
	strongest, rival := 0.0, (*value)(nil)
	for _, part := range []string{"twin", "record", "field", "user", "bot"} {
		b := rivals[part]
		if b.value == nil {
			continue
		}
		name := "rival_" + part
		f[name] = 1 + b.entity
		f[name+"_lead"] = b.entity - support.entity
		f[name+"_attribute_lead"] = float64(b.attribute - support.attribute)
		f[name+"_attribute"] = share(b.attribute, min(len(b.Attribute), len(v.Attribute)))
		f.Count(name+"_age", r.turnsSince(b.span.Message)+1)
		f.Flag(name+"_later", support.value != nil && b.span.Message > support.span.Message)
		f.Flag(name+"_also_said", r.said.keys.Has(b.key) || b.Kind == extract.Name && b.words.Covered(r.said.words) == 1)
		f.Flag(name+"_same_unit", b.Kind == v.Kind && b.Unit == v.Unit && b.Per == v.Per)
		f.Flag(name+"_inexact", !b.isExact())
		f.Flag(name+"_wished", !b.in.isRecord() && (b.in.Asks() || b.in.cues["requests"]))
		f.Flag(name+"_acted_on", b.in.source == FromCall)
		f.Flag(name+"_chosen", r.gives(FromUser, b.value) > r.gives(FromUser, v))
		f.Flag("rival_slip", isSlip(v, b.value))
		if !b.in.isRecord() {
			f[name+"_wording"] = v.in.words.Covered(b.in.words)
		}
		if fit := b.fit() + 1 - f[name+"_also_said"] - 0.1*f[name+"_age"]; fit > strongest {
			strongest, rival = fit, b.value
		}
	}
	r.comparePayments(f, v)
	expected, overtaking := r.anchor(f, v, support.value, near), r.compareLatest(f, v)
	if support.value == nil && (rival == nil || rivals["record"].attribute == 0) {
		rival = cmp.Or(overtaking, rival)
	}
	if rival = cmp.Or(expected, rival, support.value); rival != nil {
		c.Evidence = evidenceOf(rival.in, rival, v.in)
	}
	// The verifier must see what bears the value out as well as what tells against it.
	if support.value != nil && support.in != rival.in {
		against := c.Evidence.Spell
		c.Evidence.Spell = func() string { return against() + "; " + support.in.spell(v.in, support.value) }
	}
}

// gives is 1 more than the latest message in which a source has the value, or 0.
func (k *memory) gives(source Source, v *value) int {
	const fewestOwnDigits = 6
	if v.Kind != extract.Name {
		keys := v.keys()
		if v.Kind == extract.ID && len(keys) > 1 && len(keys[1]) > fewestOwnDigits {
			return max(k.seen(v.key, source), k.seen(keys[1], source)) // a long number is the same id under any prefix
		}
		return min(k.seen(v.key, source), k.seen(keys[count(v.isQuantity())], source))
	}
	at := 0
	for i, word := range v.words {
		if seen := k.seen(word, source); i == 0 || seen < at {
			at = seen
		}
	}
	return at
}

func (r Reply) describeValue(c *Claim, v *value) {
	f := c.Features
	f["is_value"], f["is_"+string(v.Kind)] = 1, 1
	clause, _ := v.clause()
	for cue := range cueWords().Groups(clause) {
		f["clause_"+cue] = 1
	}
	f.Count("value_length", len(strings.Trim(v.key, "#0")))
	f.Count("attribute_words", len(v.Attribute))
	f.Flag("value_inexact", !v.isExact())
	f.Flag("value_has_cents", v.Kind == extract.Amount && int(math.Round(v.Low*100))%10 != 0)
	f.Flag("value_rate", v.Per != "")
	f.Flag("value_has_unit", v.Unit != "")
	f.Flag("value_denied", v.Negated || v.isDenied())
	_, end := v.in.tokensIn(v.Start, v.End)
	f.Flag("value_in_label", slices.ContainsFunc(v.in.Tokens[end:min(len(v.in.Tokens), end+2)], func(t lang.Token) bool { return t.Text == ":" }))
	f.Flag("value_is_one", v.isQuantity() && v.Low <= 1)
	f["name_known"] = share(len(v.words)-len(r.unseen(v.words, anySource)), len(v.words))
	f.Count("name_words", len(v.words))
	switch year, _, _ := v.date(); v.Kind {
	case extract.Name:
		r.describeName(f, v)
	case extract.Date:
		f["date_"+cmp.Or(v.Unit, "calendar")] = 1
		f.Flag("year_new", year > 0 && r.seen(numberKey(float64(year)), grounds...) == 0)
	}
	for _, other := range recent(v.in.values, mostFields) {
		if other != v && other.Kind == v.Kind {
			f["alike_in_sentence"]++
			f["alike_given"] += float64(count(r.gives(FromTool, other) > 0))
		}
	}
	novelty := "given "
	if r.gives(FromTool, v)+r.gives(FromUser, v)+r.gives(FromSystem, v) == 0 {
		novelty = "novel "
	}
	for _, term := range v.Attribute {
		c.Words = append(c.Words, novelty+string(v.Kind)+" "+term)
	}
	if v.isState() || v.Kind == extract.Choice {
		c.Words = append(c.Words, novelty+v.key)
	}
	c.Words = append(c.Words, novelty+string(v.Kind)+" in "+v.Unit)
}

// describeName tells a name that is new from a heading in capitals, and from the long form of a code, as in "ORD (Chicago)".
func (r Reply) describeName(f Features, v *value) {
	tokens := v.in.Tokens
	from, to := v.in.tokensIn(v.Start, v.End)
	f.Count("name_new_words", len(r.unseen(v.words, grounds)))
	f.Flag("name_opens", from == 0)
	f.Flag("name_in_capitals", from < len(tokens) && tokens[from].Capitals)
	f.Flag("name_by_brackets", from > 0 && tokens[from-1].Text == "(" || to < len(tokens) && tokens[to].Text == "(")
}

// isSlip finds a long number or id with one character changed, or two swapped.
func isSlip(v, other *value) bool {
	a, b := v.key, other.key
	if len(a) != len(b) || len(a) < 5 || a[0] != '#' {
		return false
	}
	var differ []int
	for i := range len(a) {
		if a[i] != b[i] {
			differ = append(differ, i)
		}
	}
	return len(differ) == 1 || len(differ) == 2 && a[differ[0]] == b[differ[1]] && a[differ[1]] == b[differ[0]]
}
