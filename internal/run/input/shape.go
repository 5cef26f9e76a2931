package input

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"dialogeval/internal/config"
	"dialogeval/internal/run/input/trace"
	"dialogeval/pipeline/dialog"
)

// kind says how a piece joins the others that have its id.
type kind byte

const (
	kindWhole kind = iota // a dialog by itself
	kindRow               // one message
	kindTurn              // one turn or model call, which may repeat the history
	kindReply             // a history and the one reply to score
	kindSpan              // a part of a trace
	kindGap               // the place of a rejected record
)

// piece is what one record says of one dialog.
type piece struct {
	Kind   kind
	Shape  string
	File   string
	Number int
	// Seq is the piece's place in the whole input.
	Seq int

	// Dialog has the messages that are new in this record; History, those that others may hold too.
	Dialog         dialog.Dialog     `json:",omitzero"`
	History        []dialog.Message  `json:",omitzero"`
	Extra, Ratings map[string]string `json:",omitzero"`
	OutcomeUnknown bool              `json:",omitzero"`

	// Started is set for a turn of a trace, whose Time is its end.
	Time, Started time.Time `json:",omitzero"`
	Order         *float64  `json:",omitzero"`
	// Source is the id of the row or trace that the piece came from.
	Source string `json:",omitzero"`
	// GuessedID is set when the dialog's id came from a field that may be the message's own.
	GuessedID bool `json:",omitzero"`

	// Trace is the id of a span's trace, or one that spans may have for this turn.
	Trace string      `json:",omitzero"`
	Span  *trace.Span `json:",omitzero"`
	// Problem is why the piece gave no messages. It counts unless the rest of its trace makes up for them.
	Problem string `json:",omitzero"`
	// Cues count the signs that a turn is a helper's call, which the customer never saw.
	Cues int `json:",omitzero"`
}

// parser reads records by one mapping: the user's, or a platform's with the user's over it.
type parser struct {
	fields
	config config.Input
	// mapped are the fields that the user named.
	mapped          config.Fields
	roles, outcomes map[string]string
	only            condition
	skip            []condition
	speakers        []condition
	warn            func(reason string)

	// platform is the name of a platform's parser. The user's keeps those that it has needed in dialects.
	platform string
	dialects map[string]*parser

	// record is the one at hand.
	record object
	// keeps remembers which names of fields may go into meta unasked.
	keeps map[string]bool
}

func newParser(c config.Input, warn func(string)) *parser {
	p := &parser{
		fields: newFields(c.Fields), config: c, mapped: c.Fields, warn: warn, keeps: map[string]bool{}, dialects: map[string]*parser{},
		roles: withMapped(usualRoles, c.Roles), outcomes: withMapped(usualOutcomes, c.Outcomes),
		only: newCondition(c.Only), skip: newConditions(c.Skip),
	}
	for _, speaker := range c.Speakers {
		p.speakers = append(p.speakers, newCondition(speaker.When))
	}
	return p
}

// shape is a kind of record, with its reader.
type shape struct {
	name string
	read func(object) ([]piece, error)
}

const chatShape = "whole dialogs"

// shapeOf gives the zero shape for a record that has none.
func (p *parser) shapeOf(o object) shape {
	mapped := p.config.Fields
	switch {
	case p.platform == "":
	case len(mapped.Messages) > 0:
		return shape{p.platform, p.readChat}
	case len(mapped.Question) > 0:
		return shape{p.platform, p.readTurn}
	default:
		return shape{p.platform, p.readRow}
	}
	switch {
	case isTracker(o):
		return shape{"Rasa trackers", p.readTracker}
	case isSpan(o):
		return shape{"OpenTelemetry or OpenInference spans", p.readSpan}
	case o.has("observations") && o.has("trace", "input"):
		return shape{"Langfuse traces", p.readTrace}
	case isObservation(o):
		return shape{"Langfuse observations", p.readObservation}
	case isScore(o):
		return shape{"Langfuse observations", p.readScore}
	case p.messagesOf(o) != nil && (len(mapped.Messages) > 0 || len(mapped.Text) == 0 || !o.has(names(mapped.Text...)...)):
		return shape{chatShape, p.readChat}
	case o.mayHave(p.history...) && o.mayHave(p.response...):
		return shape{"histories with a reply to score", p.readReply}
	case (p.isMessage(o) || o.mayHave(names(mapped.Text...)...) && o.mayHave(p.role...)) && len(mapped.Question) == 0:
		return shape{"one message a record", p.readRow}
	case o.mayHave(p.question...) && o.mayHave(p.response...), o.list("userinput") != nil: // Ragas has whole dialogs there
		return shape{"one turn a record", p.readTurn}
	case o.mayHave(p.messages...) && o.get(p.messages...) == nil:
		return shape{chatShape, p.readChat}
	}
	return shape{}
}

func (p *parser) parse(o object) ([]piece, error) {
	q := p.dialect(o)
	q.record = o
	s := q.shapeOf(o)
	if s.read == nil && q.isEvent(o) {
		// An event may tell how its dialog ended, or was rated.
		if row, err := q.header(o, q.session, kindRow); err == nil && row.Dialog.ID != "" && (row.Ratings != nil || row.Dialog.Solved != nil) {
			row.Time, _ = q.timeOf(o)
			return []piece{row}, nil
		}
	}
	if s.read == nil {
		return nil, shapeError{"the record fits no known shape", o}
	}
	pieces, err := s.read(o)
	for i := range pieces {
		pieces[i].Shape = s.name
	}
	return pieces, err
}

// unwrap finds the records of an export such as {"data": [...]}, and the id that it gives their dialog.
func (p *parser) unwrap(value any) (records []any, id string) {
	raw, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(raw)) {
		if inner, ok := raw[key].(map[string]any); ok && key == "data" && p.wrappingOf(raw) == "" {
			if records, id := p.unwrap(inner); records != nil {
				return records, id
			}
		}
		list, _ := raw[key].([]any)
		if len(list) <= len(records) {
			continue
		}
		first := asObject(list[0])
		switch q := p.dialect(first); {
		case q != p:
			if outer := p.wrappingOf(raw); outer == "" || outer == chatShape {
				records, id = list, ""
				if key == "interactions" { // Dialogflow's
					id = asObject(raw).label("name")
				}
				id = plainID(cmp.Or(asObject(raw).label(p.id...), id))
			}
		case p.isMessage(first) && !isObservation(first):
			// A list of messages belongs to its record, unless they name their own dialogs and the record does not.
			if first.has(p.session...) && !asObject(raw).has(p.id...) && p.dialect(asObject(raw)) == p {
				records = list
			}
		case p.shapeOf(first).read != nil && p.wrappingOf(raw) == "":
			records = list
		}
	}
	return records, id
}

// wrappingOf names the shape of what may be only a wrapping.
func (p *parser) wrappingOf(raw map[string]any) string {
	o := asObject(raw)
	return p.dialect(o).shapeOf(o).name
}

// needMapped keeps a misspelt mapping from passing as a log without ids, or without an order.
func needMapped(o object, key string, paths []string) error {
	if len(paths) == 0 || o.has(names(paths...)...) {
		return nil
	}
	return shapeError{fmt.Sprintf("input.fields.%s names %q, which the record lacks", key, paths[0]), o}
}
