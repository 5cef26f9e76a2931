package voice

import (
	"bytes"
	"context"
	"embed"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/wire"
)

//go:embed en.yaml zh.yaml
var phraseFiles embed.FS

// phrasebook is one language's wordings. In them {it} is the content of the message, {demand} the
// request in a few words, {DEMAND} that in capitals, and {fact} the name of the fact that the bot wants.
type phrasebook struct {
	// Comma joins clauses, and Is a fact's name and value.
	Comma, Is string
	Levels    map[int]map[Act][]string
	Risks     map[string][]string
	// Slips are misspellings that an input method makes. Without them, letters are swapped or dropped.
	Slips [][2]string
}

// burst is the key of the afterthoughts that may follow a message.
const burst Act = "burst"

var phrasebooks = sync.OnceValue(func() map[string]*phrasebook {
	books := map[string]*phrasebook{"en": {}, "zh": {}}
	for lang, book := range books {
		text, _ := phraseFiles.ReadFile(lang + ".yaml") // a missing file fails the decoding
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		if err := decoder.Decode(book); err != nil {
			panic(err) // the files are part of the binary
		}
	}
	return books
})

// habits are the chances of a burst and of a typo in one turn.
var habits = map[string]struct{ burst, typo float64 }{
	cases.Impatient: {0.35, 0.15},
	cases.Rational:  {0.1, 0},
	cases.Erratic:   {0.5, 0.3},
}

// Builtin is the voice that needs no server.
type Builtin struct{}

// Say implements Voice.
func (Builtin) Say(_ context.Context, cue Cue, rng *rand.Rand) ([]string, error) {
	book, habit := phrasebooks()[cue.Lang], habits[cue.Temperament]
	frames := book.Levels[cue.Level]
	content, factName := book.content(cue, rng), ""
	if len(cue.Facts) > 0 {
		factName = cue.Facts[0].Name
	}
	fill := strings.NewReplacer("{it}", content, "{demand}", cue.Demand, "{DEMAND}", strings.ToUpper(cue.Demand), "{fact}", factName).Replace

	act := cue.Act
	if act == Give {
		act = Ask
	}
	message := fresh(frames[act], fill, cue.History, rng)
	if act == Person && content != "" {
		message = content + book.Comma + message
	}
	if rng.Float64() < habit.typo && act != Person {
		message = book.mistype(message, cue.Facts, rng)
	}
	if cue.Temperament == cases.Rational {
		message = tidy(message)
	}
	messages := []string{message}
	if closing := act == Solved || act == Transferred || act == Leave; !closing && !cue.Single && rng.Float64() < habit.burst {
		messages = append(messages, fresh(frames[burst], fill, append(slices.Clip(cue.History), wire.Message{Content: message}), rng))
	}
	return messages, nil
}

// content is the request, if that is to be said, and the facts.
func (b *phrasebook) content(cue Cue, rng *rand.Rand) string {
	var parts []string
	if (cue.Act == Ask || cue.Act == Person) && cue.Request != "" {
		parts = append(parts, cue.Request)
	}
	for _, fact := range cue.Facts {
		if len(parts) == 0 && len(cue.Facts) == 1 && rng.IntN(3) > 0 {
			return fact.Value
		}
		parts = append(parts, fact.Name+b.Is+fact.Value)
	}
	return strings.Join(parts, b.Comma)
}

// fresh fills in a wording that the dialog has not had yet, if there is one.
func fresh(wordings []string, fill func(string) string, history []wire.Message, rng *rand.Rand) (message string) {
	for _, i := range rng.Perm(len(wordings)) {
		message = fill(wordings[i])
		if !slices.ContainsFunc(history, func(m wire.Message) bool {
			return strings.Contains(strings.ToLower(m.Content), strings.ToLower(message))
		}) {
			break
		}
	}
	return message
}

var longWord = regexp.MustCompile(`\b[A-Za-z]{5,}\b`)

// mistype makes one slip, and none in a fact.
func (b *phrasebook) mistype(message string, facts []Fact, rng *rand.Rand) string {
	slipped := message
	if words := longWord.FindAllStringIndex(message, -1); len(b.Slips) == 0 && len(words) > 0 {
		word := words[rng.IntN(len(words))]
		at := word[0] + 1 + rng.IntN(word[1]-word[0]-2)
		slipped = message[:at] + message[at+1:]
		if rng.IntN(2) == 0 {
			slipped = message[:at] + message[at+1:at+2] + message[at:at+1] + message[at+2:]
		}
	}
	for _, i := range rng.Perm(len(b.Slips)) {
		if slipped = strings.Replace(message, b.Slips[i][0], b.Slips[i][1], 1); slipped != message {
			break
		}
	}
	if slices.ContainsFunc(facts, func(f Fact) bool { return strings.Contains(message, f.Value) && !strings.Contains(slipped, f.Value) }) {
		return message
	}
	return slipped
}

var uncapitalised = regexp.MustCompile(`(^|[.?!] )[a-z]+( |,|')|\bi\b`)

// tidy gives a message the capitals of someone who types with care.
func tidy(message string) string {
	return uncapitalised.ReplaceAllStringFunc(message, func(match string) string {
		at := strings.IndexFunc(match, unicode.IsLetter)
		return match[:at] + strings.ToUpper(match[at:at+1]) + match[at+1:]
	})
}

// WithRisk adds a fixed, mild sentence of one kind of risk. It is the same for every voice, so that a case
// which is tagged with a risk does send one.
func WithRisk(message, lang, kind string, rng *rand.Rand) string {
	book := phrasebooks()[lang]
	sentence := book.Risks[kind][rng.IntN(len(book.Risks[kind]))]
	if strings.TrimRightFunc(message, unicode.IsPunct) != message {
		return message + " " + sentence
	}
	return message + book.Comma + sentence
}
