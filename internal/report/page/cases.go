package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

const (
	// A card quotes at most quoteRunes of a highlight, with up to marginRunes on each side.
	quoteRunes, marginRunes = 420, 160
	longWord                = 24
	maxEvidence             = 3
)

// Case is one incident.
type Case struct {
	ID       string           `json:"id"`
	Incident summary.Incident `json:"-"`
	// Rank orders the cases, the most harmful first.
	Rank int `json:"rank"`
	// Listed puts the case in the main list. A probe's, or a dismissed one, has to be asked for.
	Listed    bool   `json:"listed"`
	Dismissed bool   `json:"dismissed,omitempty"`
	Kind      string `json:"kind"`
	Fault     string `json:"fault,omitempty"`
	Severity  string `json:"severity,omitempty"`
	Anger     *int   `json:"anger"`
	face
	Findings []finding `json:"findings"`
}

// face is what a card shows of one message.
type face struct {
	Message     int      `json:"message"`
	Confidence  float64  `json:"confidence,omitempty"`
	Explanation string   `json:"explanation,omitempty"`
	Score       *float64 `json:"score"`
	// Asked is the user's message before the claim, unless that is the evidence.
	Asked    *quote  `json:"asked"`
	Claim    *quote  `json:"claim"`
	Evidence []quote `json:"evidence"`
}

type finding struct {
	ID       string       `json:"id"`
	Message  int          `json:"message"`
	Incident int          `json:"incident"`
	Claim    store.Span   `json:"claim"`
	Evidence []store.Span `json:"evidence"`
	// Face is for a figure that counts this message and not the incident. It is nil where it would be the case's own.
	Face *face `json:"face,omitempty"`
}

// quote is a part of a message: Marked, and the text on each side of it.
type quote struct {
	Message int    `json:"message"`
	Role    string `json:"role"`
	// Tool names the tool that was called, or that answered.
	Tool   string `json:"tool,omitempty"`
	Before string `json:"before"`
	Marked string `json:"marked"`
	After  string `json:"after"`
}

// caseID is the same in every run of a dialog, so a link to a case lasts.
func caseID(in summary.Incident) string {
	if len(in.Findings) > 0 {
		return in.Findings[0]
	}
	return fmt.Sprintf("%s-%d", in.SessionKey, in.Message)
}

// TypeOf is an incident's fault or, without one, its kind.
func TypeOf(in summary.Incident) string { return cmp.Or(in.Fault, in.Kind) }

func casesOf(e *summary.Entry) []Case {
	findings := map[string]store.Finding{}
	for _, f := range e.Findings {
		findings[f.ID] = f
	}
	within := func(message int) bool { return 0 <= message && message < len(e.Messages) }
	cases := []Case{}
	for i, in := range slices.Concat(e.Incidents, e.Dismissed) {
		if !within(in.Message) {
			continue
		}
		dismissed := i >= len(e.Incidents)
		c := Case{
			ID: caseID(in), Incident: in, Listed: !dismissed && !e.Probe, Dismissed: dismissed,
			Kind: in.Kind, Fault: in.Fault, Severity: in.Severity, Anger: in.Anger, Findings: []finding{},
			face: faceOf(e.Dialog, store.Finding{Message: in.Message, Confidence: in.Confidence, Explanation: in.Explanation}, in.Kind == summary.KindRisk),
		}
		for _, id := range in.Findings {
			f := findings[id]
			if !within(f.Message) {
				continue
			}
			held, shown := finding{f.ID, f.Message, f.Incident, f.Claim, first(f.Evidence, maxEvidence), nil}, faceOf(e.Dialog, f, true)
			if f.Message == in.Message {
				c.face = shown
			} else {
				held.Face = &shown
			}
			c.Findings = append(c.Findings, held)
		}
		cases = append(cases, c)
	}
	slices.SortStableFunc(cases, func(a, b Case) int { return summary.ByHarm(a.Incident, b.Incident) })
	return cases
}

func faceOf(d store.Dialog, f store.Finding, highlight bool) face {
	shown := face{
		Message: f.Message, Confidence: f.Confidence, Explanation: clip(f.Explanation, 2*maxSentence), Score: d.Messages[f.Message].Score,
		Claim: quoteOf(d, store.Span{Message: f.Message, Start: f.Claim.Start, End: f.Claim.End}, highlight), Evidence: []quote{},
	}
	for _, span := range first(f.Evidence, maxEvidence) {
		if q := quoteOf(d, span, true); q != nil {
			shown.Evidence = append(shown.Evidence, *q)
		}
	}
	for i := f.Message; i >= 0; i-- {
		if d.Messages[i].Role != string(dialog.User) {
			continue
		}
		if i != f.Message && !slices.ContainsFunc(shown.Evidence, func(q quote) bool { return q.Message == i }) {
			shown.Asked = quoteOf(d, store.Span{Message: i}, false)
		}
		break
	}
	return shown
}

// quoteOf takes an empty span to mean the whole message, and a message without text to mean its tool call or its error.
func quoteOf(d store.Dialog, span store.Span, highlight bool) *quote {
	if span.Message < 0 || span.Message >= len(d.Messages) {
		return nil
	}
	m := d.Messages[span.Message]
	q, text := &quote{Message: span.Message, Role: m.Role, Tool: clip(answeringTool(d.Messages, span.Message), maxName)}, []rune(m.Text)
	if len(text) == 0 && len(m.ToolCalls) > 0 {
		q.Tool, text = clip(m.ToolCalls[0].Name, maxName), []rune(m.ToolCalls[0].Arguments)
	}
	if len(text) == 0 {
		text = []rune(m.Error)
	}
	if !highlight {
		q.Before = clip(string(text), quoteRunes+marginRunes)
		return q
	}
	if span.Start < 0 || span.Start >= span.End || span.End > len(text) {
		span.Start, span.End = 0, len(text)
	}
	q.Before, q.Marked = string(text[max(0, span.Start-marginRunes):span.Start]), clip(string(text[span.Start:span.End]), quoteRunes)
	if span.Start > marginRunes {
		if cutWord, rest, found := strings.Cut(q.Before, " "); found && len(cutWord) < longWord {
			q.Before = rest
		}
		q.Before = "…" + q.Before
	}
	if span.End-span.Start <= quoteRunes {
		q.After = clip(string(text[span.End:]), marginRunes)
	}
	return q
}

func answeringTool(messages []store.Message, result int) string {
	id := messages[result].ToolCallID
	for i := result - 1; i >= 0 && id != ""; i-- {
		for _, call := range messages[i].ToolCalls {
			if call.ID == id {
				return call.Name
			}
		}
	}
	return ""
}
