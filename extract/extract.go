// Package extract reads typed facts, (entity, attribute, value) properties and subject-verb-object
// triples from English and Chinese text. Its functions are safe for concurrent use.
package extract

import (
	"dialogeval/internal/lang"
	"dialogeval/internal/lang/clause"
	"dialogeval/internal/lang/fact"
)

// Triple is a clause reduced to its subject, verb and object, each one word in lower case.
type Triple struct {
	Subject, Verb, Object string
	Negated               bool
}

// Triples finds the clauses of text that have a subject, a verb and an object.
// It works from part-of-speech tags, not from a parse. The first English text
// loads a tagger and the first Chinese text a dictionary, which takes seconds.
func Triples(text string) []Triple {
	var triples []Triple
	for _, t := range clause.Find(text) {
		triples = append(triples, Triple(t))
	}
	return triples
}

// Kind is the type of a fact. Later versions may add kinds.
type Kind string

// The kinds of facts, with the form of their Value and Unit.
const (
	// Amount is money. Its Unit is an ISO 4217 code; $ is read as USD and ¥ as CNY.
	Amount Kind = "amount"
	// Date is "2024-05-20", with X for each digit not given. With the Unit "weekday"
	// it runs from 1 (Monday) to 7, and with "relative" it counts days from today.
	Date Kind = "date"
	// Time is "15:30". Its Unit is "12h" if the text leaves open which half of the day is meant.
	Time Kind = "time"
	// Duration has the Unit second, minute, hour, day, business day, week, month or year.
	Duration Kind = "duration"
	// Count is any other number. Its Unit is a measure or the thing counted, if one is given.
	Count Kind = "count"
	// ID is an order number or a like code, in lower case.
	ID Kind = "id"
	// Status is a state such as "shipped", named in English for both languages.
	Status Kind = "status"
	// Permission is an action, such as "return", that is said to be possible.
	Permission Kind = "permission"
)

// Fact is one value that a text states.
type Fact struct {
	Kind Kind
	// Value is in a normal form, so that equal values are equal strings. A range is "5..7".
	Value string
	Unit  string
	// Negated marks a status or a permission that the text denies.
	Negated bool
	// Start and End give the place in code points, with End exclusive.
	Start, End int
}

// Facts finds the facts of text in their order. It loads no model.
// A masked value, such as [数字x], is unknown and gives no fact.
func Facts(text string) []Fact {
	var facts []Fact
	for _, f := range fact.Scan(lang.Tokens(text)) {
		facts = append(facts, public(f))
	}
	return facts
}

func public(f fact.Fact) Fact {
	return Fact{Kind(f.Kind), f.Value(), f.Unit, f.Negated, f.Start, f.End}
}
