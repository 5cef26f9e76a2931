package extract

import (
	"dialogeval/internal/lang"
	"dialogeval/internal/lang/fact"
)

// The kinds that Properties gives beside those of Facts.
const (
	// Name is a short string in JSON, or a run of capitalised words.
	Name Kind = "name"
	// Choice is one of a set of alternatives, such as a colour. Its Unit names the set.
	Choice Kind = "choice"
	// Flag is a yes, or with Negated a no. Its Unit is "empty" for a null or an empty list.
	Flag Kind = "flag"
	// Passage is a long string in JSON. Properties reads its Value in turn.
	Passage Kind = "passage"
)

// Property is a triple of an entity, an attribute and a value.
type Property struct {
	Entity *Entity
	// Attribute holds the stems of the JSON key, or else of the words around the value. They are
	// sorted, and common service words are in English for both languages.
	Attribute []string
	// Key is the JSON key as written, or empty in prose.
	Key string
	// Fact is the value.
	Fact
	// Low and High are the ends of a quantity, which are equal unless it is a range. A time counts minutes since midnight.
	Low, High float64
	// Bound is "at most", "at least" or "about", or empty for an exact value.
	Bound string
	// Per is what a rate is counted by, or "each".
	Per string
	// Ago marks a duration that has passed.
	Ago bool
	// From and To give the place of the whole field or clause, in code points.
	From, To int
}

// Entity is what properties belong to: a JSON object or list, or a sentence.
type Entity struct {
	// Parent is the object or list around it, or the sentence that it is listed under.
	Parent *Entity
	// Key is the JSON key under which it stands.
	Key string
	// Length counts the items of a JSON list, and is 0 for any other entity.
	Length int
	// Start and End give its place in code points.
	Start, End int
}

// Properties reads JSON field by field, and any other text sentence by sentence. The attributes
// are the text's own keys and words, so no domain is built in. It loads no model.
func Properties(text string) []Property {
	if properties, ok := readJSON(text); ok {
		return properties
	}
	return readProse(lang.Read(text))
}

func propertyOf(f fact.Fact) Property {
	return Property{Fact: public(f), Low: f.Number, High: f.High, Bound: string(f.Bound), Per: f.Per, Ago: f.Ago}
}

// choices finds the alternatives that tokens name.
func choices(tokens []lang.Token) (found []fact.Fact) {
	lang.EachTerm(tokens, func(term string, from, to int) {
		if set, _, ok := lang.Choice(term); ok {
			found = append(found, fact.Fact{Kind: fact.Kind(Choice), Name: term, Unit: set, From: from, To: to, Start: tokens[from].Start, End: tokens[to-1].End})
		}
	})
	return found
}
