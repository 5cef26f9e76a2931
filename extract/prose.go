package extract

import (
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/internal/lang/fact"
)

func readProse(text lang.Text) (properties []Property) {
	entities := make([]Entity, len(text.Sentences))
	for i, s := range text.Sentences {
		entities[i] = Entity{Start: s.Start, End: s.End}
		if s.Heading >= 0 {
			entities[i].Parent = &entities[s.Heading]
		}
		if !s.Courtesy {
			properties = append(properties, readSentence(text, s, &entities[i])...)
		}
	}
	return properties
}

// reach is how many tokens on each side of a value can belong to its clause.
const reach = 16

var clauseBreaks = lang.Words("values", "clause-breaks")

func readSentence(text lang.Text, s lang.Sentence, entity *Entity) (properties []Property) {
	facts := slices.DeleteFunc(fact.Scan(s.Tokens), func(f fact.Fact) bool { return inTitle(s.Tokens, f.From) })
	inValue := make([]bool, len(s.Tokens))
	for _, f := range facts {
		for i := f.From; i < f.To && f.Kind != fact.Status && f.Kind != fact.Permission; i++ {
			inValue[i] = true
		}
	}
	facts = slices.Concat(facts, choices(s.Tokens), names(text, s, inValue))
	slices.SortStableFunc(facts, func(a, b fact.Fact) int { return a.From - b.From })
	words := make([]string, len(s.Tokens))
	lang.EachTerm(s.Tokens, func(term string, from, _ int) { words[from] = term })
	breaks := func(i int) bool {
		return !inValue[i] && (s.Tokens[i].Text == "," || clauseBreaks().Has(s.Tokens[i].Text))
	}

	for _, f := range facts {
		around := func(from, to int) (terms []string) {
			for i := from; i < to; i++ {
				counted := i == f.To-1 && f.Kind == fact.Count
				if words[i] != "" && (counted || !inValue[i] && (i < f.From || i >= f.To)) {
					terms = append(terms, words[i])
				}
			}
			return lang.NewTerms(terms)
		}
		low, high := max(0, f.From-reach), min(len(s.Tokens), f.To+reach)
		for _, other := range facts {
			if other.Kind == f.Kind && other.To <= f.From {
				low = max(low, other.To)
			} else if other.Kind == f.Kind && other.From >= f.To {
				high = min(high, other.From)
			}
		}
		from, to := f.From, f.To
		for from > low && !breaks(from-1) {
			from--
		}
		for to < high && !breaks(to) {
			to++
		}
		p := propertyOf(f)
		p.Entity, p.From, p.To = entity, s.Tokens[from].Start, s.Tokens[to-1].End
		if p.Attribute = around(from, to); len(p.Attribute) == 0 {
			p.Attribute = around(low, to)
		}
		properties = append(properties, p)
	}
	return properties
}

// inTitle says whether a token stands between the marks of a Chinese title, whose figures count nothing.
func inTitle(tokens []lang.Token, at int) bool {
	for _, t := range slices.Backward(tokens[max(0, at-reach):at]) {
		if t.Text == "《" || t.Text == "》" {
			return t.Text == "《"
		}
	}
	return false
}

// names finds runs of capitalised words. The first word of a sentence is none by itself, and neither is a label before a colon.
func names(text lang.Text, s lang.Sentence, inValue []bool) (found []fact.Fact) {
	tokens := s.Tokens
	for from, to := 0, 0; from < len(tokens); from = max(to, from+1) {
		for to = from; to < len(tokens) && tokens[to].Class == lang.Word && tokens[to].Capital && !inValue[to]; {
			// A hyphen joins two parts of one name, as in Wi-Fi.
			if to++; to+1 < len(tokens) && tokens[to].Text == "-" && tokens[to-1].End+1 == tokens[to+1].Start && tokens[to+1].Class == lang.Word && tokens[to+1].Capital && !inValue[to+1] {
				to++
			}
		}
		isLabel := to < len(tokens) && tokens[to].Text == ":" && from == 0
		opens := from == 0 && to == 1 && len(tokens) > 1
		if to > from && !isLabel && !opens && len(lang.TermsOf(tokens[from:to])) > 0 {
			start, end := tokens[from].Start, tokens[to-1].End
			found = append(found, fact.Fact{Kind: fact.Kind(Name), Name: lang.Plain(text.Runes[start:end]), From: from, To: to, Start: start, End: end})
		}
	}
	return found
}
