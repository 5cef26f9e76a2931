package input

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

// kind says how a piece joins the others that have its id.
type kind byte

const (
	kindWhole kind = iota // a dialog by itself
	kindRow               // one message
	kindTurn              // one turn or model call, which may repeat the history
	kindReply             // a history and the one reply to score
)

// piece is what one record says of one dialog.
type piece struct {
	Kind   kind
	File   string
	Number int
	// Bytes is the piece's share of the raw input.
	Bytes int64 `json:",omitzero"`

	// Dialog has the messages that are new in this record; History, those that others may hold too.
	Dialog  dialog.Dialog
	History []dialog.Message `json:",omitzero"`

	// Started is set for a model call, whose Time is its end.
	Time, Started time.Time `json:",omitzero"`
	Order         *float64  `json:",omitzero"`
	// Source is the id of the row or trace that the piece came from.
	Source string `json:",omitzero"`
	// GuessedID is set when the dialog's id came from a field that may be the message's own.
	GuessedID bool `json:",omitzero"`
}

type parser struct {
	fields
	config          config.Input
	roles, outcomes map[string]string
}

func newParser(c config.Input) *parser {
	return &parser{
		fields: newFields(c.Fields), config: c,
		roles: withMapped(usualRoles, c.Roles), outcomes: withMapped(usualOutcomes, c.Outcomes),
	}
}

// shapeOf picks the reader of a record, or nil.
func (p *parser) shapeOf(o object) func(object) ([]piece, error) {
	mapped := p.config.Fields
	switch {
	case isTracker(o):
		return p.readTracker
	case isSpan(o):
		return p.readSpan
	case o.has("trace") && o.has("observations"):
		return p.readTrace
	case p.messagesOf(o) != nil && (mapped.Messages != "" || mapped.Text == "" || !o.has(p.text[0])):
		return p.readChat
	case o.has(p.history...) && o.has(p.response...):
		return p.readReply
	case p.isMessage(o) && mapped.Question == "":
		return p.readRow
	case o.has(p.question...) && o.has(p.response...):
		return p.readTurn
	case o.has(p.messages...) && o.get(p.messages...) == nil:
		return p.readChat
	}
	return nil
}

func (p *parser) parse(o object) ([]piece, error) {
	read := p.shapeOf(o)
	if read == nil {
		return nil, shapeError{"the record fits no known shape", o}
	}
	return read(o)
}

// unwrap finds the records of an export such as {"data": [...]}.
func (p *parser) unwrap(value any) []any {
	raw, _ := value.(map[string]any)
	var found []any
	for _, key := range slices.Sorted(maps.Keys(raw)) {
		list, _ := raw[key].([]any)
		if len(list) <= len(found) {
			continue
		}
		// A list of messages belongs to its record, unless they name their own dialogs and the record does not.
		first := asObject(list[0])
		if p.isMessage(first) && (!first.has(p.session...) || asObject(raw).has(p.id...)) || p.shapeOf(first) == nil {
			continue
		}
		if p.isMessage(first) || p.shapeOf(asObject(raw)) == nil {
			found = list
		}
	}
	return found
}

// needMapped keeps a misspelt mapping from passing as a log without ids, or without an order.
func needMapped(o object, key, path string) error {
	if path == "" || o.has(fold(path)) {
		return nil
	}
	return shapeError{fmt.Sprintf("input.fields.%s names %q, which the record lacks", key, path), o}
}

// spoiltID matches a long number that a spreadsheet or a float has rounded.
var spoiltID = regexp.MustCompile(`^\d([.,]\d+[eE]\+?|[eE]\+)\d\d$`)

// header reads what a record says of its dialog as a whole.
func (p *parser) header(o object, id field, k kind) (piece, error) {
	if err := needMapped(o, "id", p.config.Fields.ID); err != nil {
		return piece{}, err
	}
	d := dialog.Dialog{ID: o.label(id...), Meta: p.metaOf(o, k == kindWhole)}
	if spoiltID.MatchString(d.ID) {
		return piece{}, errors.New("the id was rounded to a form such as 1.23E+18, so dialogs cannot be told apart; export that column as text")
	}
	if whole, ok := strings.CutSuffix(d.ID, ".0"); ok && strings.Trim(whole, "0123456789") == "" {
		d.ID = whole
	}
	if isBlank(d.ID) {
		d.ID = ""
	}
	err := p.readOutcome(o, &d)
	return piece{Kind: k, Dialog: d}, err
}

func (p *parser) metaOf(o object, nestedToo bool) map[string]string {
	meta := map[string]string{}
	for _, name := range []string{"additionalmetadata", "metadata", "meta"} {
		for key, value := range o.object(name).raw {
			if value != nil && (nestedToo || !isNested(value)) {
				meta[key] = asText(value)
			}
		}
	}
	for _, name := range slices.Concat(carried, p.config.Meta) {
		if value := o.label(fold(name)); value != "" {
			meta[name] = value
		}
	}
	if len(meta) == 0 {
		return nil
	}
	return meta
}

func (p *parser) readOutcome(o object, d *dialog.Dialog) error {
	d.GaveUp = p.outcomeOf(o.label("gaveup")) == "solved" // that is, a word for yes
	word := o.label(p.outcome...)
	switch outcome := p.outcomeOf(word); outcome {
	case "solved", "unsolved", "gave_up":
		d.Solved = new(outcome == "solved")
		d.GaveUp = d.GaveUp || outcome == "gave_up"
	case "":
		if p.config.Fields.Outcome != "" && !isBlank(word) {
			return fmt.Errorf("unknown outcome %s; map it to solved, unsolved, gave_up or unknown under input.outcomes", quoteName(word))
		}
	}
	return nil
}

// outcomeOf takes only a full reward as success, within the tolerance that tau-bench allows.
func (p *parser) outcomeOf(word string) string {
	if outcome, ok := p.outcomes[foldWord(word)]; ok {
		return outcome
	}
	switch n, ok := asNumber(word); {
	case !ok || n < 0 || n > 1+1e-6:
		return ""
	case n >= 1-1e-6:
		return "solved"
	}
	return "unsolved"
}
