package input

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"dialogeval/internal/run/input/trace"
)

func isObservation(o object) bool {
	return o.has("traceid") && !o.has("role") && (o.has("parentobservationid") || o.has("starttime") && o.has("type") && o.has("input", "level"))
}

// readObservation reads a row of Langfuse's observations, from its API, a table's export or blob storage.
func (p *parser) readObservation(o object) ([]piece, error) {
	if p.skips(o) {
		return nil, nil
	}
	row, err := p.header(o, p.session, kindSpan)
	if err != nil {
		return nil, err
	}
	s := &trace.Span{
		ID: o.label("spanid", "id"), Parent: plainID(o.label("parentobservationid", "parentspanid")), Name: o.label("name"),
		Kind: spanKind(o.label("type")), Session: row.Dialog.ID, Tools: row.Dialog.Tools,
	}
	if err := p.readTimes(s, o.label("starttime"), o.label("endtime")); err != nil {
		return nil, err
	}
	if strings.EqualFold(o.label("level"), "error") {
		s.Error = cmp.Or(plainID(o.label("statusmessage")), "error")
	}
	s.Call.ID = o.label("metadata.attributes.genai.tool.call.id", "metadata.toolcallid")
	row.Problem = p.fillSpan(s, o.get(slices.Concat(p.question, field{"input"})...), o.get(slices.Concat(p.response, field{"output"})...))
	if s.Input != nil {
		s.Input = p.withSystem(o, s.Input)
	}
	row.Extra = map[string]string{}
	for key, value := range o.raw {
		if name := fold(key); slices.Contains(lexicon.AlwaysKept, name) || name == "model" {
			row.Extra[key] = labelOf(value, name == "tags")
		}
	}
	row.Trace, row.Span = plainID(o.label("traceid")), s
	return []piece{row}, nil
}

// readTrace reads one trace with its observations and scores, as Langfuse's API and its download button give it.
func (p *parser) readTrace(o object) ([]piece, error) {
	head := o
	if o.has("trace") {
		head = o.object("trace")
	}
	pieces, err := p.readTurn(head)
	if err != nil || len(pieces) == 0 {
		return nil, err
	}
	for _, entry := range slices.Concat(o.list("observations"), head.list("scores")) {
		read := p.readObservation
		if asObject(entry).raw == nil { // the list of traces has only ids here
			continue
		} else if !asObject(entry).has("starttime", "input") {
			read = p.readScore
		}
		more, err := read(asObject(entry))
		if err != nil {
			return nil, err
		}
		for _, inner := range more {
			inner.Trace = pieces[0].Trace
			pieces = append(pieces, inner)
		}
	}
	return pieces, nil
}

func isScore(o object) bool {
	return o.has("traceid") && o.has("name") && o.has("value") && o.has("datatype", "source") && !o.has("role")
}

var feedbackName = regexp.MustCompile(`(?i)feedback|thumb|rating|csat|satisf|vote|like`)

// readScore keeps a score that a user gave. Those of evaluators and annotators are passed over.
func (p *parser) readScore(o object) ([]piece, error) {
	source, id := fold(o.label("source")), plainID(o.label("traceid"))
	if !feedbackName.MatchString(o.label("name")) || source == "eval" || source == "annotation" || id == "" {
		return nil, nil
	}
	rating := cmp.Or(labelOf(o.get("stringvalue"), false), labelOf(o.get("value"), false))
	return []piece{{Kind: kindSpan, Trace: id, Ratings: map[string]string{"feedback": rating}}}, nil
}
