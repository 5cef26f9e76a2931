package link

import (
	"maps"
	"slices"
	"strings"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// Claim is a sentence of a reply, or one value in it, beside what the dialog says of the same thing.
type Claim struct {
	// Sentence is the place of the sentence, and Span that of the very words.
	Sentence, Span dialog.Span
	// Text is the sentence in plain words, after its heading.
	Text     string
	Features Features
	// Words are what a linear model may learn from, such as the words that no source has.
	Words []string
	// Evidence is the statement that bears most on the claim. It is nil if none does.
	Evidence *Evidence
	// Action is what the sentence says was done, such as "cancel", and Failure the result of a call that failed to do it.
	Action  string
	Failure *Evidence
}

// Evidence is a field or a sentence of another message.
type Evidence struct {
	Span   dialog.Span
	Source Source
	// Spell gives it in plain words, with the fields beside it that bear on the claim.
	Spell func() string
}

func evidenceOf(s *statement, v *value, claim *statement) *Evidence {
	if s == nil {
		return nil
	}
	e := &Evidence{s.span, s.source, func() string { return s.spell(claim, v) }}
	if v == nil && s.isRecord() && len(s.values) > 0 {
		v = slices.MaxFunc(s.values[:min(len(s.values), mostFields)], func(a, b *value) int {
			return claim.words.Shared(a.Attribute) + claim.words.Shared(a.words) - claim.words.Shared(b.Attribute) - claim.words.Shared(b.words)
		})
	}
	if v != nil && s.isRecord() {
		e.Span = v.field
	}
	return e
}

// Claims gives each sentence of the reply, and after it each of its values.
func (r Reply) Claims() (claims []Claim) {
	shared, allValues, newValues := r.sourceFeatures(), 0, 0
	for i, s := range r.said.statements {
		near := r.neighbours(i)
		text := s.spell(s, nil)
		if s.parent != nil && s.Item {
			text = s.parent.spell(s, nil) + " " + text
		}
		sentence := Claim{Sentence: s.span, Span: s.span, Text: text, Features: maps.Clone(shared)}
		r.describe(sentence.Features, i)
		r.measureNovelty(&sentence, s)
		r.align(&sentence, s, near)
		r.checkFlags(&sentence, s)
		r.checkAction(&sentence, s)
		r.checkDeeds(&sentence, i)
		values := slices.Concat(r.wholeValues(s), r.knownNames(s))
		bound := make([]Claim, len(values))
		for n, v := range values {
			bound[n] = Claim{Sentence: s.span, Span: v.span, Text: text, Features: Features{}, Evidence: sentence.Evidence, Action: sentence.Action, Failure: sentence.Failure}
			r.bind(&bound[n], v, near)
			if f := bound[n].Features; f["given_by_tool"]+f["given_by_user"]+f["given_by_system"]+f["worked_out"] == 0 && !v.isState() && v.Kind != extract.Choice {
				sentence.Features["new_values"]++
			}
		}
		sentence.Features.Count("values", len(values))
		allValues, newValues = allValues+len(values), newValues+int(sentence.Features["new_values"])
		for _, c := range bound {
			sentence.Features.Raise("worked_out_to_the_cent", c.Features["worked_out"]*c.Features["value_has_cents"])
		}
		for n := range bound {
			maps.Copy(bound[n].Features, sentence.Features)
		}
		// An amount that works out to the cent is no coincidence.
		claims = append(append(claims, sentence), slices.DeleteFunc(bound, func(c Claim) bool { return c.Features["worked_out"]*c.Features["value_has_cents"] > 0 })...)
	}
	for _, c := range claims {
		c.Features["reply_new_values"], c.Features["reply_new_value_share"] = float64(newValues), share(newValues, allValues)
	}
	return claims
}

// sourceFeatures say what the reply had to go on.
func (r Reply) sourceFeatures() Features {
	f := Features{}
	f.Count("results", min(len(r.results), 3))
	f.Flag("has_calls", r.ShowsCalls() && !r.Unrecorded())
	f.Flag("has_prompt", r.Messages[0].Role == dialog.System)
	f.Flag("only_courtesy", r.said.onlyCourtesy)
	f.Count("sentences", min(len(r.said.statements), 20))
	for _, m := range r.fresh {
		if m.role != dialog.Tool {
			continue
		}
		f["fresh_results"]++
		f["fresh_words"] += float64(len(m.words))
		f["fresh_failed"], f["fresh_empty"] = 0, 0
		f.Flag("fresh_failed", m.call != nil && m.call.Failed)
		f.Flag("fresh_empty", !slices.ContainsFunc(m.statements, func(s *statement) bool {
			return !s.isRecord() || slices.ContainsFunc(s.values, func(v *value) bool { return v.Unit != "empty" })
		}))
		f.Flag("fresh_prose", m.isPassage())
	}
	// A Chinese reply has few words of an English source, however faithful it is.
	for _, m := range recent(r.results, 1) {
		f.Flag("other_language", hanShare(r.said.words) > 0.2 && hanShare(m.words) < 0.1)
	}
	f["reply_new_share"] = r.ungroundedShare(r.said.words)
	f["usual_new_share"] = r.ungrounded / float64(max(1, len(r.replies)))
	f.Count("earlier_stalls", min(r.stalls, 3))
	f.Count("user_insisted", min(r.insists, 3))
	for _, s := range r.said.statements {
		f.Flag("reply_corrects", s.cues["corrects"])
		f.Flag("reply_excepts", s.cues["excepts"])
	}
	for _, m := range r.turn {
		for _, s := range recent(m.statements, 8) {
			f.Flag("user_asks", s.Asks())
			f.Flag("user_turns", s.cues["another"] || s.cues["corrects"])
			f.Flag("user_denies", lang.Denies(s.Tokens))
		}
	}
	return f
}

// firstHan is the code point from which the Chinese characters and marks begin.
const firstHan = '\u2e80'

func hanShare(words lang.Terms) float64 {
	first, _ := slices.BinarySearch(words, string(firstHan))
	return share(len(words)-first, len(words))
}

func (k *memory) unseen(terms lang.Terms, from []Source) lang.Terms {
	return slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return k.seen(term, from...) > 0 })
}

func (k *memory) ungroundedShare(terms lang.Terms) float64 {
	return share(len(k.unseen(terms, grounds)), len(terms))
}

// describe tells what sort of sentence it is.
func (r Reply) describe(f Features, i int) {
	s := r.said.statements[i]
	for cue := range s.cues {
		f["says_"+cue] = 1
	}
	if s.parent != nil {
		f.Flag("under_question", s.parent.Asks() || s.parent.cues["requests"])
		f.Flag("under_offer", s.parent.cues["foresees"] || s.parent.cues["supposes"])
	}
	f.Flag("asks", s.Asks())
	f.Flag("denies", lang.Denies(s.Tokens))
	f.Flag("list_item", s.Item)
	f.Flag("first_sentence", i == 0)
	f.Flag("has_digits", slices.ContainsFunc(s.Tokens, func(t lang.Token) bool { return t.Class == lang.Digits }))
	f.Count("words", len(s.words))
	f.Count("tokens", len(s.Tokens))
	if stance, _ := stances().At(s.Tokens, 0); stance != "" {
		f["opens_"+stance] = 1
	}
}

var stances = lang.Words("links", "stances")

// measureNovelty counts the words that no source has.
func (r Reply) measureNovelty(c *Claim, s *statement) {
	f, n := c.Features, len(s.words)
	novel, ungrounded := r.unseen(s.words, anySource), r.unseen(s.words, grounds)
	f.Count("new_words", len(novel))
	f.Count("ungrounded_words", len(ungrounded))
	f["new_share"], f["ungrounded_share"] = share(len(novel), n), share(len(ungrounded), n)
	f["ungrounded_lead"] = f["ungrounded_share"] - (f["reply_new_share"]*float64(len(r.said.words))-f["ungrounded_words"])/float64(max(1, len(r.said.words)-n))
	// Chinese has no spaces, so a rewording makes new pairs of characters long before it brings new characters.
	for _, t := range s.Tokens {
		if t.Class == lang.Han && !r.characters[s.runes[t.Start]] {
			f["new_characters"]++
			f["new_character_share"] += share(1, len(s.Tokens))
		}
	}
	for _, term := range s.words {
		f["fresh_share"] += share(count(r.seen(term, FromTool) > r.turnStart()), n)
		f["tool_share"] += share(count(r.seen(term, FromTool) > 0), n)
		f["turn_share"] += share(count(r.seen(term, FromUser) > r.turnStart()), n)
		f["prompt_share"] += share(count(r.seen(term, FromSystem) > 0), n)
		if !ungrounded.Has(term) {
			c.Words = append(c.Words, "known "+term)
		} else if len(r.results) > 0 {
			c.Words = append(c.Words, "new "+term)
		}
	}
	run, longest, start := 0, 0, 0
	lang.EachTerm(s.Tokens, func(term string, from, to int) {
		if run = (run + 1) * count(novel.Has(term)); run == 1 {
			start = s.Tokens[from].Start
		}
		if run > longest && run > 1 {
			longest, c.Span.Start, c.Span.End = run, start, s.Tokens[to-1].End
		}
	})
	f.Count("new_run", longest)
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// group pools the sources that play one part: a record is whatever a tool, a call or the prompt says.
var group = [sources]string{"record", "user", "bot", "record", "record"}

// align finds, in each group of sources, the statement that says most of the same, and how it differs.
func (r Reply) align(c *Claim, s *statement, near neighbourhood) {
	type match struct {
		*statement
		weight float64
	}
	whole, best := 0.0, map[string]match{}
	for _, term := range s.words {
		whole += r.rarity(term)
	}
	for _, other := range near.statements {
		weight := near.affinity(other) / 4
		for _, term := range s.words {
			if other.words.Has(term) {
				weight += r.rarity(term)
			}
		}
		if name := group[other.source]; weight > best[name].weight && !other.Asks() && s.words.Shared(other.words) > 0 {
			best[name] = match{other, weight}
		}
	}
	f, strongest := c.Features, 0.0
	for _, name := range []string{"record", "bot", "user"} {
		m := best[name]
		if m.statement == nil {
			continue
		}
		flipped := 0
		for _, term := range s.words {
			flipped += count(m.words.Has(term) && m.denied.Has(term) != s.denied.Has(term))
		}
		f[name+"_match"] = m.weight / max(whole, 1)
		f[name+"_covers"], f[name+"_covered"] = s.words.Covered(m.words), m.words.Covered(s.words)
		f.Count(name+"_flipped", flipped)
		f.Count(name+"_age", r.turnsSince(m.span.Message)+1)
		f.Flag(name+"_other_sense", !m.isRecord() && lang.Denies(m.Tokens) != lang.Denies(s.Tokens))
		f.Flag(name+"_is_rule", m.source == FromSystem)
		if weight := m.weight * (1 + float64(count(flipped > 0))/2); weight > strongest {
			strongest, c.Evidence = weight, evidenceOf(m.statement, nil, s)
		}
	}
	if m := best["record"]; m.statement != nil {
		r.supplement(c, s, m.statement, near)
	}
	if last := recent(r.fresh, 1); c.Evidence == nil && len(last) > 0 && len(last[0].statements) > 0 {
		c.Evidence = evidenceOf(last[0].statements[len(last[0].statements)-1], nil, s)
	}
}

// supplement finds the record that has most of what the closest one lacks, since a sentence may rest on two.
func (r Reply) supplement(c *Claim, s, closest *statement, near neighbourhood) {
	lacking, most := s.words.Without(closest.words), 0
	var second *statement
	for _, other := range near.statements {
		if shared := lacking.Shared(other.words); shared > most && group[other.source] == "record" {
			second, most = other, shared
		}
	}
	c.Features["two_records_cover"] = share(len(s.words)-len(lacking)+most, len(s.words))
	if second != nil && c.Evidence != nil && c.Evidence.Span.Message == closest.span.Message {
		first := c.Evidence.Spell
		c.Evidence.Spell = func() string { return first() + " " + second.spell(s, nil) }
	}
}

// wholeValues joins the parts of a code that a source spells as one, such as a postcode, and leaves out those of a date such as 9/13.
func (r Reply) wholeValues(s *statement) (values []*value) {
	const mostPieces = 4
	isSlash := func(at int) bool { return at >= 0 && at < len(s.runes) && s.runes[at] == '/' }
	for i := 0; i < len(s.values); i++ {
		v := s.values[i]
		for first, last := i, i+1; last < min(len(s.values), first+mostPieces) && s.values[last].Start == s.values[last-1].End+1; last++ {
			p := *s.values[first].Property
			p.Kind, p.End = extract.ID, s.values[last].End
			p.Value = strings.Join(pieces(string(s.runes[p.Start:p.End])), "")
			if joined := newValue(&p, s, dialog.Span{Message: r.Index, Start: p.Start, End: p.End}, v.field); r.seen(joined.key, anySource...) > 0 {
				v, i = joined, last
			}
		}
		if v.Kind != extract.Count || !isSlash(v.Start-1) && !isSlash(v.Start+len(v.Value)) {
			values = append(values, v)
		}
	}
	return values
}

// knownNames finds the records' own short values, such as "synthetic", where the sentence has them without capitals.
func (r Reply) knownNames(s *statement) (found []*value) {
	lang.EachTerm(s.Tokens, func(term string, from, to int) {
		start, end := s.Tokens[from].Start, s.Tokens[to-1].End
		if slices.ContainsFunc(s.values, func(v *value) bool { return v.Start < end && start < v.End }) {
			return
		}
		for _, known := range recent(r.names[term], 1) {
			if known.words.Covered(s.words) == 1 {
				span := dialog.Span{Message: r.Index, Start: start, End: end}
				p := &extract.Property{Fact: extract.Fact{Kind: extract.Name, Value: known.Value, Unit: "known", Start: start, End: end}, Attribute: s.words.Without(known.words), From: s.Start, To: s.End}
				found = append(found, newValue(p, s, span, s.span))
			}
		}
	})
	return found
}
