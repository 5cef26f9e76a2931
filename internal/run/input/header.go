package input

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"dialogeval/pipeline/dialog"
)

// spoiltID matches a long number that a spreadsheet or a float has rounded.
var spoiltID = regexp.MustCompile(`^\d([.,]\d+[eE]\+?|[eE]\+)\d\d$`)

// header reads what a record says of its dialog as a whole.
func (p *parser) header(o object, id field, k kind) (piece, error) {
	if err := needMapped(o, "id", p.mapped.ID); err != nil && k != kindSpan {
		return piece{}, err
	}
	h := piece{Kind: k, Extra: p.extraOf(o)}
	h.Dialog = dialog.Dialog{ID: plainID(o.label(id...)), Meta: p.metaOf(o, k == kindWhole), Tools: toolNames(o.all(p.tools...))}
	if spoiltID.MatchString(h.Dialog.ID) {
		return piece{}, errors.New("the id was rounded to a form such as 1.23E+18, so dialogs cannot be told apart; export that column as text")
	}
	if name, value := p.feedbackOf(o); value != "" {
		h.Ratings = map[string]string{name: value}
	}
	p.readOutcome(o, &h)
	return h, nil
}

// plainID takes the decimals off a whole number.
func plainID(id string) string {
	if whole, zeros, ok := strings.Cut(id, "."); ok && zeros != "" && strings.Trim(zeros, "0")+strings.Trim(whole, "0123456789") == "" {
		return whole
	} else if isBlank(id) {
		return ""
	}
	return id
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
	for _, name := range slices.Concat(lexicon.Carried, p.config.Meta) {
		if value := o.label(fold(name)); value != "" {
			meta[name] = value
		}
	}
	if len(meta) == 0 {
		return nil
	}
	return meta
}

// Past these a field is taken for a text, and a record for more than a dialog's.
const (
	maxLabelRunes = 64
	maxLabelWords = 4
	maxExtra      = 24
)

// extraOf finds the short fields that nothing else reads.
func (p *parser) extraOf(o object) map[string]string {
	var extra map[string]string
	for key, value := range o.raw {
		if !p.mayKeep(key) {
			continue
		}
		if text := labelOf(value, fold(key) == "tags"); text != "" {
			if extra == nil {
				extra = map[string]string{}
			}
			extra[key] = text
		}
	}
	if len(extra) > maxExtra {
		maps.DeleteFunc(extra, func(key, _ string) bool { return !slices.Contains(lexicon.AlwaysKept, fold(key)) })
	}
	return extra
}

func (p *parser) mayKeep(key string) bool {
	keeps, known := p.keeps[key]
	if !known {
		name := fold(key)
		keeps = slices.Contains(lexicon.AlwaysKept, name) || !p.taken[name] && !neverKept.MatchString(name) && !strings.HasPrefix(key, "_") && quoteName(key)[0] == '"'
		if len(p.keeps) < 1000 { // keys may be data
			p.keeps[key] = keeps
		}
	}
	return keeps
}

var instant = regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d`)

// labelOf gives a short value as text, and any other as nothing. Tags may be a list.
func labelOf(value any, tags bool) string {
	if list, ok := embedded(value).([]any); ok && tags {
		var labels []string
		for _, entry := range list {
			if label := labelOf(entry, false); label != "" {
				labels = append(labels, label)
			}
		}
		return strings.Join(labels, ",")
	} else if isNested(value) {
		return ""
	}
	text := strings.TrimSpace(asText(value))
	if isBlank(text) || instant.MatchString(text) || utf8.RuneCountInString(text) > maxLabelRunes || strings.Count(text, " ") >= maxLabelWords || strings.ContainsAny(text, "{[\n，。？！") {
		return ""
	}
	return text
}

// feedbackOf finds the user's thumb or rating, and the name that it has in meta: its column's, or else "feedback".
func (p *parser) feedbackOf(o object) (name, value string) {
	for _, path := range p.feedback {
		if value := labelOf(o.get(path), false); value != "" && value != "unoffered" && value != "offered" { // Zendesk's words for none
			for _, key := range slices.Sorted(maps.Keys(o.raw)) {
				if fold(key) == path {
					return key, value
				}
			}
			return "feedback", value
		}
	}
	switch {
	case isYes(o.get(p.thumbsDown...)):
		value = "dislike"
	case isYes(o.get(p.thumbsUp...)):
		value = "like"
	}
	return "feedback", value
}

// isYes is true for any value but a blank, an empty list or a word for no.
func isYes(value any) bool {
	if value = embedded(value); isNested(value) {
		return isSet(value)
	}
	word := strings.TrimSpace(asText(value))
	return !isBlank(word) && foldWord(word) != "0" && !slices.Contains([]string{"false", "f", "no", "n", "否"}, fold(word))
}

// toolNames reads the declarations of OpenAI, Anthropic, Gemini, Bedrock and Langfuse, or a list of names.
func toolNames(declared []any) []string {
	var found []string
	for _, entry := range declared {
		tool := asObject(embedded(entry))
		if name, ok := entry.(string); ok && tool.raw == nil && !isBlank(name) {
			found = append(found, name)
		} else if inner := tool.list("functiondeclarations"); inner != nil {
			found = append(found, toolNames(inner)...)
		} else if name := tool.label("function.name", "toolspec.name", "custom.name", "name", "type"); name != "" {
			found = append(found, name)
		} else {
			found = append(found, slices.Sorted(maps.Keys(tool.raw))...)
		}
	}
	return found
}

func (p *parser) readOutcome(o object, into *piece) {
	d := &into.Dialog
	d.GaveUp = p.outcomeOf(o.label("gaveup")) == "solved" // that is, a word for yes
	word := o.label(p.outcome...)
	switch outcome := p.outcomeOf(word); {
	case outcome == "solved", outcome == "unsolved", outcome == "gave_up":
		d.Solved = new(outcome == "solved")
		d.GaveUp = d.GaveUp || outcome == "gave_up"
	case outcome == "" && !isBlank(word):
		into.OutcomeUnknown = true
		p.warn(fmt.Sprintf("unknown outcome %s, so the dialog has none; map it to solved, unsolved, gave_up or unknown under input.outcomes", quoteName(word)))
	}
}

// outcomeOf takes only a full reward as success, within the tolerance that tau-bench allows.
func (p *parser) outcomeOf(word string) string {
	if outcome, ok := p.outcomes[foldWord(word)]; ok {
		return outcome
	}
	switch n, ok := asNumber(strings.Replace(word, ",", ".", 1)); {
	case !ok || n < 0 || n > 1+1e-6:
		return ""
	case n >= 1-1e-6:
		return "solved"
	}
	return "unsolved"
}
