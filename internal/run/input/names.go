package input

import (
	"bytes"
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

// Roles that a log can name and a dialog cannot have.
const (
	// roleIgnored marks what a log holds beside the dialog, such as internal notes.
	roleIgnored dialog.Role = "ignore"
	// roleCall marks a message whose text is a tool call.
	roleCall dialog.Role = "call"
	// roleUnsure is a person or the bot, which the rest of its dialog has to show.
	roleUnsure dialog.Role = "unsure"
)

//go:embed names.yaml
var namesFile []byte

// vocabulary is the content of names.yaml.
type vocabulary struct {
	Date, Wrappers, Events, Captions, Failures field

	Carried       []string
	PassageText   field    `yaml:"passage_text"`
	UnspokenParts field    `yaml:"unspoken_parts"`
	MediaParts    field    `yaml:"media_parts"`
	AlwaysKept    field    `yaml:"always_kept"`
	NeverKept     []string `yaml:"never_kept"`

	BareMessage field `yaml:"bare_message"`

	Roles, Outcomes, Attributes map[string]field
	SpanKinds                   map[string]field `yaml:"span_kinds"`
	AttributeMeta               map[string]field `yaml:"attribute_meta"`
	// Fields are the lists that a mapping can replace.
	Fields map[string]field `yaml:",inline"`
}

var (
	lexicon       = mustDecode[vocabulary](namesFile)
	neverKept     = regexp.MustCompile(strings.Join(lexicon.NeverKept, "|"))
	usualRoles    = byWord(lexicon.Roles)
	usualOutcomes = byWord(lexicon.Outcomes)
)

// mustDecode reads a file that is built into the binary.
func mustDecode[T any](text []byte) (value T) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&value); err != nil {
		panic(err)
	}
	return value
}

// UnmarshalYAML folds the names.
func (f *field) UnmarshalYAML(node *yaml.Node) error {
	var list []string
	err := node.Decode(&list)
	*f = names(list...)
	return err
}

// fields are the usual names of each value, or the config's.
type fields struct {
	session, id, messages, role, text, time, order field
	history, question, response                    field
	latency, outcome                               field
	intent, intentConfidence, expectedIntent       field
	messageID, system, sources, tools, calls       field
	failure, buttons, media, handoff               field
	feedback, thumbsUp, thumbsDown                 field
	// taken has the first step of each of these paths.
	taken map[string]bool
}

func newFields(c config.Fields) fields {
	taken := map[string]bool{}
	or := func(mapped []string, usual ...string) field {
		f := names(mapped...)
		if len(f) == 0 {
			for _, list := range usual {
				f = append(f, lexicon.Fields[list]...)
			}
		}
		for _, path := range f {
			first, _, _ := strings.Cut(path, ".")
			taken[first] = true
		}
		return f
	}
	// Messages inside a standard shape keep their usual names whatever the config maps.
	before := func(mapped []string, usual string) field { return slices.Concat(or(mapped), or(nil, usual)) }
	return fields{
		session: or(c.ID, "session", "bare_session"), id: or(c.ID, "session", "record_id"),
		messages: before(c.Messages, "messages"), role: before(c.Role, "role"), text: before(c.Text, "text"),
		time: or(c.Time, "time"), order: or(c.Order, "order"),
		history: or(c.History, "history"), question: or(c.Question, "question"), response: or(c.Response, "response"),
		latency: or(c.Latency, "latency"), outcome: or(c.Outcome, "outcome"),
		intent: or(c.Intent, "intent"), intentConfidence: or(c.IntentConfidence, "intent_confidence"), expectedIntent: or(c.ExpectedIntent, "expected_intent"),
		messageID: or(c.MessageID, "message_id"), system: or(c.System, "system"), sources: or(c.Sources, "sources"),
		tools: or(c.Tools, "tools"), calls: or(c.Calls, "calls"), failure: or(c.Error, "error"),
		buttons: or(c.Buttons, "buttons"), media: or(c.Media, "media"), handoff: or(c.Handoff),
		feedback: or(c.Feedback, "feedback"), thumbsUp: or(nil, "thumbs_up"), thumbsDown: or(nil, "thumbs_down"),
		taken: taken,
	}
}

func byWord(lists map[string]field) map[string]string {
	meaning := map[string]string{}
	for value, words := range lists {
		for _, word := range words {
			meaning[word] = value
		}
	}
	return meaning
}

// withMapped lays the config's words over the usual ones.
func withMapped(usual, mapped map[string]string) map[string]string {
	if len(mapped) == 0 {
		return usual
	}
	all := maps.Clone(usual)
	for _, word := range slices.Sorted(maps.Keys(mapped)) {
		all[foldWord(word)] = mapped[word]
	}
	return all
}

// foldWord folds a value as fold does a name, but keeps -1 apart from 1.
func foldWord(word string) string {
	if n, ok := asNumber(strings.TrimSpace(word)); ok && len(word) < 16 { // a longer number is an id, which a float would round
		return asText(n)
	}
	return fold(word)
}
