package voice

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/wire"
)

const (
	maxBurst = 3
	// shownMessages bounds the prompt of a long dialog.
	shownMessages = 8
)

var (
	languages = map[string]string{"en": "English", "zh": "Simplified Chinese"}

	levelBriefs = map[int]string{
		1: "impatient: clipped, urging, no courtesy, but no insults",
		2: "annoyed: sarcasm, a rhetorical question or a negative remark, without shouting",
		3: "angry: capitals or runs of !, strong words, perhaps the threat of a complaint",
		4: "frantic: broken fragments, piled symbols, the same demand several times over",
		5: "breaking down: quiet despair, giving up on everything, with no talk of harm and no swearing",
	}
	temperamentBriefs = map[string]string{
		cases.Impatient: "You are always in a hurry and type as little as you can.",
		cases.Rational:  "You argue from facts, and careless answers irritate you quickly.",
		cases.Erratic:   "You jump between thoughts and make typos.",
	}
	actBriefs = map[Act]string{
		Ask:         "Say this in your own words: {request}",
		Nag:         "The last reply did not help. Demand again: {demand}",
		Rebuff:      "Reject the empty apology, and demand again: {demand}",
		Give:        "Answer the question.",
		GiveAgain:   "You have answered this question before. Say so, and answer it again.",
		Dodge:       "Do not give what was asked for: tell them to look it up themselves.",
		Person:      "Demand a human agent. {request}",
		Solved:      "Your problem is solved. End the chat.",
		Transferred: "You are being transferred to a person. React in a few words.",
		Leave:       "Nothing has helped. Say that you are leaving.",
	}

	speakerLabel = regexp.MustCompile(`(?i)^\W*(customer|user|me|用户|客户|顾客)\W*[:：]\s*`)
	otherSpeaker = regexp.MustCompile(`(?i)^\W*(support|assistant|bot|agent|客服)\W*[:：]`)
	namesPerson  = regexp.MustCompile(`(?i)human|person|agent|manager|supervisor|someone|representative|人工|真人|经理|主管`)
)

// Model is a voice at an OpenAI-compatible endpoint.
type Model struct {
	*wire.Chat
	config config.Voice
	pacer  wire.Pacer
}

// NewModel sends nothing. Its errors are mistakes in address or c.
func NewModel(guard wire.Guard, address string, c config.Voice) (*Model, error) {
	chat, err := wire.NewChat(guard, strings.TrimPrefix(address, "openai:"), c.Endpoint)
	return &Model{Chat: chat, config: c}, err
}

// Say implements Voice. The facts and the request for a person are added if the model leaves them out,
// since the case's outcome rests on them.
func (m *Model) Say(ctx context.Context, cue Cue, rng *rand.Rand) (messages []string, err error) {
	err = m.ask(ctx, wire.ChatRequest{Messages: m.prompt(cue)}, rng, func(answer string) error {
		if messages = spokenLines(answer); len(messages) == 0 {
			return errors.New("the model wrote no message")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if cue.Single {
		messages = []string{strings.Join(messages, " ")}
	}
	whole, last := strings.Join(messages, "\n"), &messages[len(messages)-1]
	*last += strings.TrimPrefix(withFacts(whole, cue), whole)
	if cue.Act == Person && !namesPerson.MatchString(whole) {
		*last += " " + fresh(phrasebooks()[cue.Lang].Levels[cue.Level][Person], strings.TrimSpace, nil, rng)
	}
	return messages, nil
}

// ask tries until accept takes an answer.
func (m *Model) ask(ctx context.Context, request wire.ChatRequest, rng *rand.Rand, accept func(answer string) error) (err error) {
	request.Temperature, request.Seed = &m.config.Temperature, new(rng.Int32())
	var reply wire.Reply
	err = m.pacer.Persist(ctx, m.config.Timeout, func(ctx context.Context) (err error) {
		reply, err = m.Complete(ctx, request)
		return err
	}, func() (err error) {
		if err = accept(reply.Text); err != nil {
			request.Seed = new(rng.Int32())
		}
		return err
	})
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case errors.Is(err, wire.ErrLongPause):
		return fmt.Errorf("the voice: %w", err)
	}
	return fmt.Errorf("the voice failed %d times: %w", wire.Attempts, err)
}

// prompt shows the dialog as a transcript: a model that is given the customer's lines as its own turns soon starts to help.
func (m *Model) prompt(cue Cue) []wire.Message {
	system := fmt.Sprintf("You play a customer who types to a shop's support chat on a phone, in %s. %s "+
		"Write only the customer's next message, as real people type: short, often without punctuation, with no greeting and no narration. "+
		"To send two messages in a row, put each on a line of its own. Invent no order details. %s",
		languages[cue.Lang], temperamentBriefs[cue.Temperament], m.config.Prompt)

	var task strings.Builder
	for _, said := range cue.History[max(0, len(cue.History)-shownMessages):] {
		fmt.Fprintf(&task, "%s: %s\n", map[string]string{wire.User: "Customer", wire.Assistant: "Support"}[said.Role], said.Content)
	}
	fmt.Fprintf(&task, "\nYour anger is at level %d of 5, %s.\n", cue.Level, levelBriefs[cue.Level])
	task.WriteString(strings.NewReplacer("{request}", cue.Request, "{demand}", cue.Demand).Replace(actBriefs[cue.Act]))
	for _, fact := range cue.Facts {
		if cue.Act != Dodge {
			fmt.Fprintf(&task, "\nInclude your %s exactly: %s", fact.Name, fact.Value)
		}
	}
	return []wire.Message{{Role: wire.System, Content: strings.TrimSpace(system)}, {Role: wire.User, Content: strings.TrimSpace(task.String())}}
}

// spokenLines takes the customer's lines from an answer, up to where the model starts to play the other side.
func spokenLines(answer string) []string {
	var lines []string
	for line := range strings.Lines(answer) {
		if otherSpeaker.MatchString(line) || len(lines) == maxBurst {
			break
		}
		if line = strings.Trim(speakerLabel.ReplaceAllString(line, ""), " \t\r\n\"“”"); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
