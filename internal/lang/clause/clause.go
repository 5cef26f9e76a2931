// Package clause finds subject-verb-object triples from part-of-speech tags.
package clause

import (
	"strings"
	"unicode"

	"dialogeval/internal/lang"
)

// Triple is a clause reduced to its three heads.
type Triple struct {
	Subject, Verb, Object string
	Negated               bool
}

type part uint8

const (
	other part = iota
	noun
	pronoun
	verb
	helper // a verb such as "have" that gives way to a main verb after it
	denial
	boundary
)

type word struct {
	text string
	part part
}

// Find gives the triples of s in their order. Each sentence goes to the tagger of its own language.
func Find(s string) []Triple {
	var triples []Triple
	text := lang.Read(s)
	for _, sentence := range text.Sentences {
		switch said := text.Plain(sentence); {
		case lang.Of(said) == lang.Chinese:
			triples = appendClauses(triples, tagChinese(said))
		case strings.ContainsFunc(said, unicode.IsLetter):
			triples = appendClauses(triples, tagEnglish(said))
		}
	}
	return triples
}

// appendClauses takes the last noun before a verb as its subject, and the end of the first run of nouns after it as its object.
func appendClauses(triples []Triple, words []word) []Triple {
	var t Triple
	for i, w := range words {
		switch w.part {
		case boundary:
			t = Triple{}
		case denial:
			t.Negated = true
		case verb, helper:
			if t.Verb == "" || w.part == verb {
				t.Verb = w.text
			}
		case noun, pronoun:
			switch {
			case w.part == noun && i+1 < len(words) && words[i+1].part == noun:
			case t.Verb == "" || t.Subject == "":
				t = Triple{Subject: w.text}
			default:
				t.Object = w.text
				triples = append(triples, t)
				t = Triple{}
				if w.part == pronoun {
					t.Subject = w.text
				}
			}
		}
	}
	return triples
}
